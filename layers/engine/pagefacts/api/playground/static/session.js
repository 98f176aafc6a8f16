// The open page and its reading: asking the server, and drawing every panel from the answer.
import { byId } from "./dom.js";
import { fillForm, isBlank, showPages, sourceOf } from "./form.js";
import { savedLessons } from "./lessons.js";
import { dropStepsOf, showNotice } from "./notice.js";
import { rememberAsLast, savePage } from "./pages.js";
import { clearPreview, highlight, loadPreview } from "./preview.js";
import { showBusy, showError, showReading, showStale, showWelcome } from "./results.js";
import { showSaved } from "./saved.js";
import { post } from "./server.js";
import { askForField, askForValue } from "./teach.js";
import { parseExactly, placeOf } from "./values.js";

export class Session {
  page = null;
  reading = null;
  #documents = [];
  #latest = 0;

  /** `actions` has `teach`, `changeTaught` and `useSchema`, each of which takes the session first. */
  constructor(actions) {
    this.actions = Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, (...given) => this.attempt(action, ...given)]));
  }

  /** Runs something that the user did, and says so if it fails. */
  async attempt(action, ...given) {
    try {
      await action(this, ...given);
    } catch (error) {
      showNotice(error.message, { isError: true });
    }
  }

  /** Makes a page the one that the form edits. */
  hold(page) {
    this.page = page;
    rememberAsLast(page);
    showPages(page, (other) => {
      showNotice();
      this.open(other);
    });
  }

  open(page, options = {}) {
    const keepPlace = page.id === this.page?.id;
    fillForm(page);
    this.hold(page);
    return this.read({ keepPlace, ...options });
  }

  /** The examples that a page holds become its site's lessons as soon as it has a site. */
  async ask({ page = this.page, examples = page.examples, schema = page.schema, ...more } = {}) {
    const reading = await post("/playground/readings", { ...sourceOf(page), schema, examples, cache: !page.isSample, ...more });
    const moved = reading.saved?.filter((path) => Object.hasOwn(page.examples, path)) ?? [];
    if (moved.length) {
      page.examples = Object.fromEntries(Object.entries(page.examples).filter(([path]) => !moved.includes(path)));
      savePage(page);
      // Those steps would bring examples back that are lessons now.
      dropStepsOf(page);
      showNotice(`Saved what you taught for ${reading.site}.`);
    }
    return { ...reading, source: sourceOf(page), result: reading.response && parseExactly(reading.response) };
  }

  async read({ keepPlace = false, ...request } = {}) {
    try {
      await this.whileBusy(async () => (isBlank(this.page) ? null : this.ask(request)), { keepPlace });
    } catch (error) {
      this.#draw(null);
      showError(error.message);
    }
  }

  /** Draws the reading that `work` gives, or the last one again if it throws. Later work takes the screen over. */
  async whileBusy(work, { keepPlace = true } = {}) {
    const turn = ++this.#latest;
    document.body.ariaBusy = "true";
    showBusy();
    const [outcome] = await Promise.allSettled([work()]);
    const documents = await savedLessons().catch(() => this.#documents);
    if (turn !== this.#latest) return;
    this.#documents = documents;
    document.body.ariaBusy = "false";
    this.#draw(outcome.status === "fulfilled" ? outcome.value : this.reading, keepPlace);
    if (outcome.status === "rejected") throw outcome.reason;
  }

  /** Whether the preview is of the page that the form names. A pasted page's URL only says whose page it is. */
  get canTeach() {
    const [shown, named] = [this.reading?.source, sourceOf(this.page)];
    return document.body.ariaBusy !== "true" && shown?.html === named.html && (named.html !== undefined || shown?.url === named.url);
  }

  edited() {
    if (this.reading && document.body.ariaBusy !== "true") showStale();
  }

  showResults() {
    const { facts, places, fields, result } = this.reading;
    const onPick = (path, cell) => {
      document.querySelector("[aria-current]")?.removeAttribute("aria-current");
      cell.ariaCurrent = "true";
      const { field, place } = placeOf(path, fields, Array.isArray(result?.data));
      highlight(place ? `${field} in ${place}` : field, facts[path], places[path]);
    };
    const onTeach = (slot, heading) => {
      const { left, bottom } = heading.getBoundingClientRect();
      askForValue(slot, { x: left + 16, y: bottom - 8 }, fields, this.actions.teach);
    };
    showReading(this.reading, { onPick, onTeach, onSchema: this.actions.useSchema });
  }

  #draw(reading, keepPlace) {
    const isNew = reading !== this.reading;
    this.reading = reading;
    byId("teach").close();
    showSaved(this.page, reading, this.#documents, this.actions.changeTaught);
    if (!reading) {
      showWelcome();
      clearPreview();
      return;
    }
    this.showResults();
    const onPick = (...picked) => askForField(...picked, reading.fields, this.actions.teach);
    if (isNew) loadPreview(reading.preview, { keepPlace, onPick: reading.result && onPick });
  }
}
