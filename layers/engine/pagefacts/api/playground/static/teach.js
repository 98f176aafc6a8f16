// The dialog that pairs a value with a field.
import { button, byId } from "./dom.js";

const dialog = byId("teach");
const box = byId("value");

/** Raised cents get their decimal mark back. */
function textOf(element) {
  const text = (element.innerText || element.getAttribute("alt") || element.textContent).replace(/\s+/g, " ").trim();
  const cents = element.querySelector("sup")?.textContent.trim() ?? "";
  return /^\d\d$/.test(cents) ? text.replace(new RegExp(`(?<=\\d)${cents}(?=\\D*$)`), `${/\d\.\d/.test(text) ? "," : "."}${cents}`) : text;
}

function holdingsOf(element, selected) {
  const near = (name) => (element.closest(`[${name}]`) ?? element.querySelector(`[${name}]`))?.getAttribute(name);
  const text = selected.replace(/\s+/g, " ").trim() || textOf(element);
  return { text, link: near("data-pagefacts-link"), image: near("data-pagefacts-image"), date: near("datetime") };
}

function suitedTo(takes, { text, link, image, date }) {
  return { link: link || image, image: image || link, date, "date-time": date }[takes] || text || link || image;
}

function open(question, { kinds = [], answers, point, isTyped }) {
  byId("question").textContent = question;
  byId("kinds").replaceChildren(...kinds);
  byId("fields").replaceChildren(...answers);
  box.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    answers[0][isTyped ? "click" : "focus"]();
  };
  dialog.showModal();
  const below = point.y + 14;
  dialog.style.left = `${Math.max(8, Math.min(point.x - 20, innerWidth - dialog.offsetWidth - 16))}px`;
  dialog.style.top = `${below + dialog.offsetHeight < innerHeight ? below : Math.max(8, below - dialog.offsetHeight - 40)}px`;
  (isTyped ? box : answers[0]).focus({ preventScroll: true });
}

function answer(label, field, valueOf, onTeach) {
  const onclick = () => {
    const value = valueOf();
    if (value !== null && !value) return box.focus();
    dialog.close();
    onTeach(field, value);
  };
  return button(label, onclick, field.isPinned ? { disabled: true, title: "The schema gives this field’s selector." } : {});
}

/** Each field takes what suits it of the element, unless the user has chosen or typed something. */
export function askForField(element, selected, point, fields, onTeach) {
  const holdings = holdingsOf(element, selected);
  const offered = ["text", "link", "image"].filter((kind) => holdings[kind]);
  let isChosen = false;
  box.value = holdings[offered[0]] ?? "";
  box.oninput = () => (isChosen = true);
  const kinds = offered.map((kind) =>
    button(`its ${kind}`, () => {
      [box.value, isChosen] = [holdings[kind], true];
      for (const each of kinds) each.ariaPressed = String(each.textContent === `its ${kind}`);
    }),
  );
  const answers = fields.map((field) => answer(field.path, field, () => (isChosen ? box.value.trim() : suitedTo(field.takes, holdings)), onTeach));
  open("Which field is this?", { kinds: kinds.length > 1 ? kinds : [], answers, point });
}

/** For one column, which may be an array of several fields. */
export function askForValue(slot, point, fields, onTeach) {
  const own = fields.filter((field) => field.slot === slot);
  const answers = own.map((field) => answer(`Teach ${field.path}`, field, () => box.value.trim(), onTeach));
  if (own[0].path === slot) answers.push(answer("This page has none", own[0], () => null, onTeach));
  box.value = "";
  open(`Type one value of ${slot}, as the page shows it.`, { answers, point, isTyped: true });
}

dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
