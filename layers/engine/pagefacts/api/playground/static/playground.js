// Wires the controls to what they do, and opens the page that was last open.
import { addPage, changeTaught, dropPage, editPage, openFile, teach, useSchema } from "./changes.js";
import { byId } from "./dom.js";
import { curlFor, download } from "./files.js";
import { fillForm, form, isBlank, readForm } from "./form.js";
import { showNotice, undoLast } from "./notice.js";
import { followOtherTabs, lastPage } from "./pages.js";
import { showError } from "./results.js";
import { Session } from "./session.js";

const session = new Session({ teach, changeTaught, useSchema });
const on = (id, type, action) => byId(id).addEventListener(type, (event) => session.attempt(action, event));

/** On a narrow screen the results lie below the form. */
const revealResults = () => document.querySelector("main").scrollIntoView();

async function extract(request) {
  revealResults();
  showNotice();
  await session.read(request);
  if (isBlank(session.page)) showError(session.page.mode === "html" ? "Paste the page’s HTML, or open a file." : "Give the page’s URL.");
}

function open(file) {
  revealResults();
  return file && openFile(session, file);
}

on("request", "submit", (_, event) => {
  event.preventDefault();
  return extract({ fresh: true });
});
on("request", "keydown", (_, { key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && form.requestSubmit());
on("request", "input", (_, { target }) => target.name && editPage(session, readForm(), target.name) && fillForm(session.page));
on("suggest", "click", () => extract({ schema: "" }));
for (const id of ["samples", "pages"]) on(id, "click", (_, { target }) => target.matches("button") && revealResults());
on("new", "click", () => addPage(session).then(() => form.elements.url.focus()));
on("remove", "click", dropPage);
on("open", "click", () => byId("file").click());
on("file", "change", (_, { target }) => Promise.resolve(open(target.files[0])).finally(() => (target.value = "")));
on("undo", "click", undoLast);
on("views", "change", () => session.showResults());
for (const format of ["csv", "json"]) on(format, "click", () => download(session.reading, format));
on("copy", "click", async () => {
  await navigator.clipboard.writeText(curlFor(session.reading));
  showNotice("Copied the request as a curl command.");
});
followOtherTabs((page) => {
  if (page !== session.page) return;
  fillForm(page);
  session.hold(page);
  session.edited();
});

await session.open(lastPage());
