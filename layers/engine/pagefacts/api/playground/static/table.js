// Values as a table, which is one stop for Tab: the arrow keys move within it.
import { button, make } from "./dom.js";
import { columnsOf, leaves, rowsOf } from "./values.js";

export const MOST_ROWS = 500;
const SURE = 0.7;

export const percent = (share) => `${Math.round(share * 100)}%`;
export const tone = (confidence) => (confidence >= SURE ? "good" : "unsure");

function cell(key, value, facts, onPick) {
  const values = leaves(value, key, true).filter(([, leaf]) => leaf !== null);
  const picker = ([path, leaf]) => {
    const title = facts[path] ? `${leaf}\nconfidence ${percent(facts[path].confidence)}` : String(leaf);
    return button(String(leaf), ({ target }) => onPick(path, target), { title });
  };
  // An array has a line for each item, in which an object's values follow their names.
  const line = (item, at) => {
    const named = leaves(item, "", true).filter(([, leaf]) => leaf !== null);
    const parts = ([name, leaf]) => (name ? [make("small", {}, name), picker([`${key}.${at}.${name}`, leaf])] : [picker([`${key}.${at}`, leaf])]);
    return make("div", {}, ...named.flatMap(parts));
  };
  const content = () => (Array.isArray(value) ? make("div", { className: "items" }, ...value.map(line)) : picker(values[0]));
  const element = values.length ? make("td", {}, content()) : make("td", { className: "null" }, JSON.stringify(value));
  element.confidences = values.flatMap(([path]) => facts[path]?.confidence ?? []);
  return element;
}

function heading(path, cells, { result }, onTeach) {
  const name = button(path, ({ target }) => onTeach(path, target), { title: `Teach ${path} by typing a value` });
  const confidences = cells.flatMap((element) => element.confidences);
  if (result.taughtFields.includes(path)) return make("th", {}, name, make("small", {}, "taught"));
  if (!confidences.length) return make("th", {}, name);
  const mean = confidences.reduce((sum, confidence) => sum + confidence) / confidences.length;
  return make("th", {}, name, make("small", { className: tone(mean), title: "Confidence" }, percent(mean)));
}

export function recordsTable(reading, { onPick, onTeach }) {
  const { result, facts, fields } = reading;
  const [rows, paths] = [rowsOf(result.data).slice(0, MOST_ROWS), columnsOf(fields)];
  if (!Array.isArray(result.data)) {
    const cells = paths.map((path) => cell(path, rows[0].get(path) ?? null, facts, onPick));
    return grid([], paths.map((path, at) => [heading(path, [cells[at]], reading, onTeach), cells[at]]));
  }
  const cells = rows.map((row, index) => paths.map((path) => cell(`${index}.${path}`, row.get(path) ?? null, facts, onPick)));
  const headings = paths.map((path, column) => {
    const ofColumn = cells.map((row) => row[column]);
    const element = heading(path, ofColumn, reading, onTeach);
    if (rows.some((row) => typeof row.get(path) === "number")) {
      for (const member of [element, ...ofColumn]) member.classList.add("number");
    }
    return element;
  });
  const number = (text) => make("th", { className: "row" }, text);
  return grid([number("#"), ...headings], cells.map((row, index) => [number(String(index + 1)), ...row]));
}

export function factsTable({ facts }, { onPick }) {
  return grid([], Object.entries(facts).map(([path, { value }]) => [make("th", {}, path), cell(path, value, facts, onPick)]));
}

function grid(headings, rows) {
  const head = headings.length ? [make("thead", {}, make("tr", {}, ...headings))] : [];
  const table = make("table", {}, ...head, make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells))));
  const buttons = [...table.querySelectorAll("button")];
  buttons.forEach((each, at) => (each.tabIndex = at ? -1 : 0));
  table.addEventListener("focusin", ({ target }) => {
    for (const stop of table.querySelectorAll("[tabindex='0']")) stop.tabIndex = -1;
    target.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const column = (each) => each.closest("th, td").cellIndex;
    const isAcross = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const line = isAcross ? buttons : buttons.filter((each) => column(each) === column(event.target));
    line[line.indexOf(event.target) + step]?.focus();
  });
  return table;
}
