// Cookie banners and their backdrops, which no script is left to dismiss.

const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const NEARLY_ALL = 0.9;

function isOverlay(element, view, pageText) {
  const { position } = view.getComputedStyle(element);
  if ((position !== "fixed" && position !== "absolute") || !element.checkVisibility()) return false;
  if (element.matches("[data-pagefacts-value], :has([data-pagefacts-value], main, h1)")) return false;
  if (element.matches(DIALOGS)) return true;
  const text = element.innerText?.trim() ?? "";
  // Some sites fix their whole layout in place.
  if (position === "fixed") return text.length < NEARLY_ALL * pageText.length;
  const { width, height } = element.getBoundingClientRect();
  return !text && !element.matches("img, :has(img)") && width >= NEARLY_ALL * view.innerWidth && height >= NEARLY_ALL * view.innerHeight;
}

/** A set of the elements that lie over a page. */
export class Overlays {
  #found = new Map();

  get count() {
    return this.#found.size;
  }

  /** Call again whenever more of the page's styles have come. */
  find(view, elements) {
    const pageText = elements[0]?.parentElement.innerText ?? "";
    const found = elements.filter((element) => !this.#found.has(element) && isOverlay(element, view, pageText));
    for (const element of found) this.#found.set(element, element.style.cssText);
  }

  setHidden(isHidden) {
    for (const [element, style] of this.#found) {
      element.style.cssText = style;
      if (isHidden) element.style.setProperty("display", "none", "important");
    }
  }
}
