// The strip that shows what has been taught, and where it is kept.
import { button, byId, hint, make, redraw } from "./dom.js";
import { counted, quoted } from "./values.js";

/** An entry is {field, example}, with `site` and `lesson` where the server has it. */
function chip(entry, targets, onChange) {
  const { field, example, lesson } = entry;
  const parts = [make("span", { title: lesson ? `Taught on ${lesson.url}` : "" }, make("b", {}, field), ` ${quoted(example)}`)];
  if (targets) parts.push(mover(entry, targets, onChange));
  parts.push(button("×", () => onChange(entry, null), { ariaLabel: `Forget ${field}`, title: "Forget" }));
  return make("span", { className: targets ? "lesson unused" : "lesson" }, ...parts);
}

/** Only the user knows whether a field was renamed or replaced. */
function mover(entry, targets, onChange) {
  const options = [new Option(targets.length ? "not in the schema: use for…" : "not in the schema", ""), ...targets.map((path) => new Option(path))];
  const onchange = ({ target }) => onChange(entry, target.value);
  return make("select", { ariaLabel: `Use the lesson of ${entry.field} for another field`, disabled: !targets.length, onchange }, ...options);
}

const group = (title, chips) => (chips.length ? [make("div", { className: "chips" }, make("h3", {}, title), ...chips)] : []);

const entriesOf = ({ site, lessons }) => lessons.map((lesson) => ({ field: lesson.field, example: lesson.example, site, lesson }));

export function showSaved(page, reading, documents, onChange) {
  const fields = reading?.fields ?? [];
  const site = page.isSample ? null : reading?.site;
  const saved = documents.filter((each) => each.site === site).flatMap(entriesOf);
  const held = Object.entries(page.examples).map(([field, example]) => ({ field, example }));
  const taught = [...saved, ...held].map(({ field }) => field);
  const untaught = fields.filter(({ path, slot, isPinned }) => path === slot && !isPinned && !taught.includes(path));
  const chipOf = (entry) => {
    const isUsed = !fields.length || fields.some(({ path, slot }) => [path, slot].includes(entry.field));
    const targets = entry.lesson?.type.startsWith("object") ? [] : untaught.map(({ path }) => path);
    return chip(entry, isUsed ? null : targets, onChange);
  };
  const groups = [...group(`Saved for ${site}`, saved.map(chipOf)), ...group("Kept in this browser", held.map(chipOf))];
  if (held.length && !page.isSample && !site) groups.push(hint("Give the page’s URL, and these are saved for its whole site."));
  if (!groups.length && fields.length) groups.push(hint("Nothing is taught here yet. Where a value is wrong or missing, click the right one below."));
  redraw(byId("lessons"), ...groups);

  const others = documents.filter((each) => each.site !== site);
  byId("elsewhere").hidden = !others.length;
  byId("elsewhere").firstElementChild.textContent = `Lessons saved for ${counted(others.length, site ? "other site" : "site")}`;
  redraw(byId("sites"), ...others.flatMap((each) => group(each.site, entriesOf(each).map((entry) => chip(entry, null, onChange)))));
}
