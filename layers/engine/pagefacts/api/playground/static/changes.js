// What a user does that changes their work. Each can be undone.
import { markupOf } from "./files.js";
import { isBlank } from "./form.js";
import { changeLesson, restorer, savedLessons } from "./lessons.js";
import { didUndoably, showNotice } from "./notice.js";
import { allPages, nameOf, newPage, removePage, savePage } from "./pages.js";
import { quoted } from "./values.js";

/** Changes a page, and offers to change it back. `undoMore` undoes what was done on the server. */
function change(session, page, text, changed, undoMore = async () => {}) {
  const before = Object.fromEntries(Object.keys(changed).map((key) => [key, page[key]]));
  savePage(Object.assign(page, changed));
  const undo = async () => {
    await undoMore();
    savePage(Object.assign(page, before));
    await session.open(page);
  };
  didUndoably(text, undo, page);
}

export async function teach(session, field, value) {
  if (!session.canTeach) throw new Error("This is not the page that the form names. Press Extract, and then teach it.");
  const { page, reading: shown } = session;
  await session.whileBusy(async () => {
    const documents = await savedLessons().catch(() => []);
    const profile = shown.profile === "render" ? { profile: "render" } : {};
    const reading = await session.ask({ page, examples: { ...page.examples, [field.path]: value }, ...profile });
    if (!reading.fields.some(({ path }) => path === field.path)) return reading;
    if (Object.hasOwn(reading.refused, field.path)) throw new Error(`${quoted(value)} was not taught as ${field.path}. ${reading.refused[field.path]}`);
    const text = value === null ? `Taught that this page has no ${field.path}.` : `Taught ${field.path} from ${quoted(value)}.`;
    if (reading.saved.includes(field.path)) change(session, page, text, {}, restorer(documents, reading.site, [field.slot]));
    else change(session, page, text, { examples: { ...page.examples, [field.path]: value } });
    return reading;
  });
}

/** Forgets a lesson or an example or, with `other`, hands it to that field. */
export async function changeTaught(session, { field, example, site, lesson }, other) {
  const { page } = session;
  const text = other === null ? `Forgot what was taught for ${field}.` : `What was taught for ${field} now fills ${other}.`;
  if (lesson) {
    change(session, page, text, {}, await changeLesson(site, lesson, other));
  } else {
    const { [field]: _, ...rest } = page.examples;
    change(session, page, text, { examples: other === null ? rest : { ...rest, [other]: example } });
  }
  await session.read({ keepPlace: true });
}

export async function useSchema(session, schema, text = "Took the suggested schema.") {
  change(session, session.page, text, { schema: typeof schema === "string" ? schema : JSON.stringify(schema, null, 2) });
  await session.open(session.page);
}

export async function addPage(session, given = {}) {
  const { page: last } = session;
  const isUnused = !last.isSample && !last.url && !last.html && (given.html !== undefined || !last.schema);
  if (isUnused) removePage(last);
  const page = newPage({ schema: isUnused ? last.schema : "", ...given });
  savePage(page);
  showNotice();
  await session.open(page);
}

/** A .json file is a schema, and any other a saved page. A page of the user's own lends it its schema. */
export async function openFile(session, file) {
  if (/\.json$/i.test(file.name)) return useSchema(session, await file.text(), `Took the schema of ${file.name}.`);
  const html = await markupOf(file).catch((error) => Promise.reject(new Error(`${file.name}: ${error.message}`)));
  if (isBlank({ mode: "html", html })) throw new Error(`${file.name} is empty.`);
  await addPage(session, { name: file.name, mode: "html", html, schema: session.page.isSample ? "" : session.page.schema });
}

export async function dropPage(session) {
  const { page } = session;
  const next = removePage(page) ?? allPages().findLast((each) => !each.isSample) ?? allPages()[0];
  didUndoably(page.isSample ? `Reset ${nameOf(page)}.` : `Removed ${nameOf(page)}.`, async () => {
    savePage(page);
    await session.open(page);
  });
  await session.open(next);
}

/** Editing a sample's page starts one of the user's own. A sample's address and markup belong to no other. */
export function editPage(session, edited, name) {
  let { page } = session;
  const isFork = page.isSample && name !== "schema";
  if (isFork) {
    const cleared = { mode: { url: "", html: "" }, html: { url: "" }, url: { examples: page.examples } }[name];
    page = newPage({ ...edited, ...cleared });
  } else {
    Object.assign(page, { [name]: edited[name] }, name === "html" ? { name: "" } : {});
  }
  savePage(page);
  session.hold(page);
  session.edited();
  return isFork;
}
