export const byId = (id) => document.getElementById(id);

/** An element. String children become text nodes, so nothing that a page said is ever read as markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick, properties = {}) => make("button", { type: "button", onclick, ...properties }, label);

export const hint = (...children) => make("p", { className: "hint" }, ...children);

/** Redraws a container, and keeps the keyboard's place in it. */
export function redraw(container, ...children) {
  const place = [...container.querySelectorAll("button")].indexOf(document.activeElement);
  container.replaceChildren(...children);
  if (place < 0) return;
  const buttons = container.querySelectorAll("button");
  (buttons[Math.min(place, buttons.length - 1)] ?? container).focus({ preventScroll: true });
}
