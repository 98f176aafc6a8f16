// The upper panel: a reading's records or suggested schemas, its summary and its problems.
import { button, byId, hint, make, redraw } from "./dom.js";
import { factsTable, MOST_ROWS, percent, recordsTable, tone } from "./table.js";
import { counted, leaves, placeOf } from "./values.js";

const MOST_PLACES = 5;
const SOURCES = { "structured-data": "from the page’s own data", cache: "with saved selectors", llm: "with a model’s help" };

const chip = (text, className = "") => make("span", { className }, text);

/** The server's messages put names in backticks. */
function problem(message, className = "") {
  return make("p", { className }, ...message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? make("code", {}, part) : part)));
}

function show({ title = "Records", summary = [], problems = [], content = [], hasRecords = false }) {
  byId("title").textContent = title;
  byId("tools").hidden = !hasRecords;
  byId("summary").replaceChildren(...summary);
  byId("problems").replaceChildren(...problems);
  redraw(byId("records"), ...content);
}

export const showBusy = () => byId("summary").replaceChildren(chip("Reading the page…"));

export const showStale = () => byId("summary").replaceChildren(chip("Changed since: press Extract", "unsure"));

export const showError = (message) => show({ problems: [problem(message, "error")] });

export function showWelcome() {
  show({ content: [hint("Give a URL, paste HTML or open a file, and press Extract. Leave the schema empty to be offered some.")] });
}

export function showReading(reading, actions) {
  show(reading.result ? records(reading, actions) : suggestions(reading, actions));
}

function records(reading, actions) {
  const { data, confidence, source, profile } = reading.result;
  const count = [data].flat().length;
  const summary = [chip(counted(count, "record"))];
  if (Object.keys(reading.facts).length) summary.push(chip(`confidence ${percent(confidence)}`, tone(confidence)));
  if (SOURCES[source]) summary.push(chip(SOURCES[source]));
  if (profile === "render") summary.push(chip("rendered"));

  const view = document.querySelector("[name=view]:checked").value;
  const content = [view === "table" ? recordsTable(reading, actions) : make("pre", {}, reading[view])];
  if (view === "table" && count > MOST_ROWS) content.push(hint(`These are the first ${MOST_ROWS}. A download has them all.`));
  return { summary, problems: problemsOf(reading).map((each) => problem(each)), content, hasRecords: true };
}

/** One line for each field and kind of issue, with rows counted as the table counts them. */
function problemsOf({ result, fields }) {
  const { data, issues, missingFields } = result;
  const isEmpty = Array.isArray(data) && !data.length;
  const kinds = Map.groupBy(
    issues.map(({ path, message }) => ({ message, ...placeOf(path, fields, Array.isArray(data)) })),
    ({ field, message }) => `${field} ${message}`,
  );
  const lines = [...kinds.values()].flatMap((alike) => {
    const [{ field, message }] = alike;
    if (message.startsWith("Required") && (isEmpty || missingFields.includes(field))) return [];
    const places = alike.map(({ place }) => place).filter(Boolean);
    const listed = places.slice(0, MOST_PLACES).join("; ") + (places.length > MOST_PLACES ? " and more" : "");
    return field ? `\`${field}\`${listed && ` (${listed})`}: ${message}` : message;
  });
  if (isEmpty) return ["No records were found. Click a value in the page to show where they are.", ...lines];
  const names = missingFields.map((path) => `\`${path}\``).join(", ");
  return names ? [`Missing or mostly empty: ${names}. If the page has it, click it there.`, ...lines] : lines;
}

function suggestions(reading, actions) {
  const offers = reading.suggestions.map(({ schema, count, sample }) => {
    const values = leaves(sample[0] ?? {}, "", false).map(([path, value]) =>
      make("span", {}, make("b", {}, path), " ", leaves(value, "", true).map(([, leaf]) => leaf ?? "–").join(", ")),
    );
    const label = Array.isArray(schema) ? `Use this list of ${count}` : "Use this record";
    return make("li", {}, button(label, () => actions.onSchema(schema)), make("div", {}, ...values));
  });
  const content = [offers.length ? make("ul", { id: "offers" }, ...offers) : hint("Nothing here looks like a list or a record. Write a schema, and teach its fields.")];
  content.push(make("h3", {}, "Facts that the page declares"));
  content.push(Object.keys(reading.facts).length ? factsTable(reading, actions) : hint("None: it has no structured data about its subject."));
  return { title: "Suggested schemas", content };
}
