// What has been taught: sites' lessons on the server, and the examples of a page that has no site.
import { get, post } from "./server.js";

/** Every site's, as [{version, site, lessons}]. */
export const savedLessons = () => get("/playground/lessons");

const forget = (site, { id }) => post("/api/lessons/forget", { site, field: id });

const lessonsFor = (documents, site, fields) =>
  documents.find((each) => each.site === site)?.lessons.filter(({ field }) => fields.includes(field)) ?? [];

/** A function that puts a site's lessons for these fields back as they are in `documents`. */
export function restorer(documents, site, fields) {
  const before = lessonsFor(documents, site, fields);
  return async () => {
    const added = lessonsFor(await savedLessons(), site, fields).filter(({ id }) => !before.some((old) => old.id === id));
    if (before.length) await post("/api/lessons", { ...documents.find((each) => each.site === site), lessons: before });
    for (const lesson of added) await forget(site, lesson);
  };
}

/** Forgets a lesson or, with `field`, hands it to that field. Gives a function that undoes this. */
export async function changeLesson(site, lesson, field = null) {
  const documents = await savedLessons();
  const document = documents.find((each) => each.site === site);
  if (field !== null) {
    // What the old name was taken to mean says nothing of the new one.
    const fields = Object.fromEntries(Object.values(lesson.plan.fields).map(({ sense, ...planned }) => [field, planned]));
    await post("/api/lessons", { ...document, lessons: [{ ...lesson, field, plan: { ...lesson.plan, fields } }] });
  }
  await forget(site, lesson);
  return restorer(documents, site, [lesson.field, field]);
}
