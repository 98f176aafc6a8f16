// What was last done, and the way back from it.
import { byId } from "./dom.js";

let steps = [];

/** Without a text, it says what Undo would undo. */
export function showNotice(text = "", { isError = false } = {}) {
  const last = steps.at(-1)?.text ?? "";
  Object.assign(byId("notice"), { textContent: text || (last && `Last change: ${last}`), className: isError ? "error" : "" });
  Object.assign(byId("undo"), { hidden: !last, title: `Undo: ${last}` });
}

export function didUndoably(text, undo, page = null) {
  steps.push({ text, undo, page });
  showNotice(text);
}

export function dropStepsOf(page) {
  steps = steps.filter((step) => step.page !== page);
}

export async function undoLast() {
  const step = steps.pop();
  if (!step) return;
  try {
    await step.undo();
    showNotice(`Undone: ${step.text}`);
  } catch (error) {
    steps.push(step);
    throw error;
  }
}
