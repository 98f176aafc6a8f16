// The form: which page is open, and what it holds.
import { button, byId, redraw } from "./dom.js";
import { allPages, nameOf } from "./pages.js";

export const form = byId("request");
const inputs = form.elements;

export function fillForm(page) {
  for (const name of ["mode", "url", "schema"]) inputs[name].value = page[name];
  // A text box takes seconds to lay out a whole site's page, so a file's markup stays out of it.
  const isFile = Boolean(page.name) && !page.isSample;
  inputs.html.value = isFile ? "" : page.html;
  inputs.html.placeholder = isFile ? `${page.name} is open.\nPaste here to replace it.` : "<html>…";
  inputs.render.checked = page.render;
}

export function readForm() {
  const { mode, url, html, schema, render } = inputs;
  return { mode: mode.value, url: url.value, html: html.value, schema: schema.value, render: render.checked };
}

export function showPages(current, onOpen) {
  const isPasted = current.mode === "html";
  inputs.html.hidden = !isPasted;
  inputs.url.placeholder = isPasted ? "Its URL, for links and lessons" : "https://…";
  byId("render").hidden = isPasted;
  byId("remove").textContent = current.isSample ? "Reset sample" : "Remove page";
  const chip = (page) => button(nameOf(page), () => onOpen(page), { ariaPressed: String(page.id === current.id), title: page.url });
  redraw(byId("samples"), ...allPages().filter((page) => page.isSample).map(chip));
  redraw(byId("pages"), ...allPages().filter((page) => !page.isSample).map(chip));
}

/** The keys of a request that say which page is meant. */
export function sourceOf({ mode, url, html, render }) {
  const typed = url.trim();
  const address = !typed || /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`;
  if (mode === "html") return { url: address, html };
  return render ? { url: address, profile: "render" } : { url: address };
}

export const isBlank = (page) => !page[page.mode].trim();
