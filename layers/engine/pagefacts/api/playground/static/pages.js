// The user's pages and the samples, each with its schema, kept in the browser as they change.
import { showNotice } from "./notice.js";
import { get, getText } from "./server.js";

const LAST = "pagefacts.page";

const outcome = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

function warn(error) {
  showNotice(`This browser would not store your page, so a reload will lose it: ${error?.message}`, { isError: true });
}

// IndexedDB, since one page can be larger than all of localStorage.
async function openDatabase() {
  const opening = indexedDB.open("pagefacts", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("pages", { keyPath: "id" });
  return outcome(opening);
}

const database = await openDatabase().catch(warn);

function write(change) {
  if (!database) return;
  const transaction = database.transaction("pages", "readwrite");
  transaction.onabort = () => warn(transaction.error);
  change(transaction.objectStore("pages"));
  transaction.commit();
}

/** `examples` holds what was taught while there was no site to save it for, by field. */
export function newPage(given = {}) {
  const blank = { mode: "url", url: "", html: "", schema: "", render: false, examples: {} };
  return { ...blank, ...given, id: `${Date.now()}-${crypto.randomUUID()}`, isSample: false };
}

async function sampleOf({ name, file, url, schema }) {
  const html = await getText(`/playground/static/${file}`);
  return { ...newPage({ name, mode: "html", url, html, schema: JSON.stringify(schema, null, 2) }), id: file, isSample: true };
}

const samples = await Promise.all((await get("/playground/static/samples.json")).map(sampleOf));
const stored = database ? await outcome(database.transaction("pages").objectStore("pages").getAll()) : [];
const pages = new Map([...structuredClone(samples), ...stored].map((page) => [page.id, page]));

export const allPages = () => [...pages.values()];

const otherTabs = new BroadcastChannel("pagefacts");

export function savePage(page) {
  pages.set(page.id, page);
  write((store) => store.put(page));
  otherTabs.postMessage(page);
}

/** A tab that kept its own copy would write it over what another had saved. */
export function followOtherTabs(onChange) {
  otherTabs.onmessage = ({ data }) => {
    pages.set(data.id, Object.assign(pages.get(data.id) ?? {}, data));
    onChange(pages.get(data.id));
  };
}

/** A sample goes back to how it began, and is returned. */
export function removePage({ id }) {
  write((store) => store.delete(id));
  const sample = samples.find((each) => each.id === id);
  if (sample) pages.set(id, structuredClone(sample));
  else pages.delete(id);
  return pages.get(id);
}

/** Each tab comes back to its own page, and a new tab to the latest. */
export function rememberAsLast({ id }) {
  if (database) for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST, id);
}

export function lastPage() {
  return (database && pages.get(sessionStorage.getItem(LAST) ?? localStorage.getItem(LAST))) ?? pages.get(samples[0].id);
}

export function nameOf({ name, mode, url, html }) {
  if (name && mode === "html") return name;
  if (url.trim()) return url.trim().replace(/^https?:\/\/(www\.)?|\/$/g, "");
  return mode === "html" && html ? /<title>\s*([^<]{1,60})/i.exec(html)?.[1] || "Pasted page" : "Empty page";
}
