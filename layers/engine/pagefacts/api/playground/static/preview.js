// The sandboxed copy of the page: showing where a value is, and picking an element by pointer or by keyboard.
import { byId } from "./dom.js";
import { Overlays } from "./overlays.js";

const frame = byId("preview");
const banners = byId("banners");
const HELP = "Click anything to teach it, or use the arrow keys and Enter.";
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const PAYLOADS = { "json-ld": "JSON-LD", microdata: "microdata", rdfa: "RDFa", "open-graph": "meta tags" };
let watch = null;

// A page's form or image can shadow its document's methods by name.
const select = (selector) => [...Document.prototype.querySelectorAll.call(frame.contentDocument, selector)];
const isVisible = (element) => element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().width > 1;

/** Puts a marking attribute on one element, and takes it off the last. */
function mark(name, element) {
  for (const marked of select(`[${name}]`)) marked.removeAttribute(name);
  element?.setAttribute(name, "");
}

/** Within the frame only: `scrollIntoView` alone would move the playground too. */
function reveal(element, block) {
  const { scrollX, scrollY } = window;
  mark("data-pagefacts-shown", element);
  element?.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  window.scrollTo(scrollX, scrollY);
}

export function clearPreview() {
  clearInterval(watch);
  delete frame.dataset.shows;
  byId("origin").textContent = "";
  banners.parentElement.hidden = true;
  frame.contentWindow.location.replace("about:blank");
}

/** `onPick` gets an element, the text selected in the page, and a point of the playground's window. */
export function loadPreview(address, { keepPlace, onPick }) {
  const top = keepPlace ? frame.contentWindow.scrollY : 0;
  const place = keepPlace ? select("body *").findIndex((element) => element.hasAttribute("data-pagefacts-shown")) : -1;
  byId("origin").textContent = onPick ? HELP : "Choose a schema, and then click here to teach its fields.";
  frame.contentWindow.location.replace(address);
  clearInterval(watch);
  // The frame's load event would wait for every image, so the new document is watched for.
  watch = setInterval(() => {
    const view = frame.contentWindow;
    if (view.location.pathname !== address || view.document.readyState === "loading") return;
    clearInterval(watch);
    mark("data-pagefacts-shown", select("body *")[place]);
    onceStyled(view, uncover(view), () => top && view.scrollTo({ top, behavior: "instant" }));
    listen(view, onPick ?? (() => {}));
    if (place >= 0 && [frame, document.body].includes(document.activeElement)) view.focus();
    frame.dataset.shows = address;
  }, 20);
}

/** Now, and after each stylesheet that arrives later. */
function onceStyled(view, ...actions) {
  const act = () => actions.forEach((action) => action());
  for (const style of select("style")) if (style.textContent.includes("@import")) style.onload = style.onerror = act;
  act();
}

function uncover(view) {
  const overlays = new Overlays();
  banners.onchange = () => overlays.setHidden(banners.checked);
  return () => {
    overlays.find(view, select("body *"));
    overlays.setHidden(banners.checked);
    banners.parentElement.hidden = !overlays.count;
  };
}

function listen(view, onPick) {
  const pick = (element, x, y) => {
    const { left, top } = frame.getBoundingClientRect();
    mark("data-pagefacts-shown", element);
    onPick(element, view.getSelection().toString(), { x: left + x, y: top + y });
  };
  const onClick = (event) => {
    event.preventDefault();
    pick(event.target, event.clientX, event.clientY);
  };
  const onKey = (event) => {
    const [current] = select("[data-pagefacts-shown]");
    if (event.key in STEPS) {
      event.preventDefault();
      moveFrom(current, STEPS[event.key]);
    } else if (event.key === "Enter") {
      event.preventDefault();
      const box = current?.getBoundingClientRect();
      if (box) pick(current, box.left + 20, box.bottom - 8);
    }
  };
  view.addEventListener("mouseover", (event) => mark("data-pagefacts-hover", event.target));
  view.addEventListener("mouseout", () => mark("data-pagefacts-hover", null));
  view.addEventListener("click", onClick, true);
  view.addEventListener("keydown", onKey, true);
  for (const type of ["focus", "blur"]) view.addEventListener(type, () => frame.classList.toggle("focused", type === "focus"));
}

/** To the next text or image. From nowhere, to the first value that was found, which skips the menus. */
function moveFrom(current, step) {
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const isStop = (element) => (element.localName === "img" || hasText(element)) && isVisible(element);
  const elements = step > 0 ? select("body *") : select("body *").reverse();
  const start = current ? elements.indexOf(current) + 1 : Math.max(0, elements.indexOf(select("[data-pagefacts-value]")[0]));
  const next = elements.slice(start).find(isStop);
  if (!next) return;
  reveal(next, "nearest");
  byId("origin").textContent = `Enter teaches: ${(next.innerText || next.getAttribute("alt") || "an image").slice(0, 120)}`;
}

/** `name` says which value this is, and `places` are the numbers of the elements that may show it. */
export function highlight(name, fact, places = []) {
  const element = places.flatMap((number) => select(`[data-pagefacts-place="${number}"]`)).find(isVisible);
  reveal(element, "center");
  const payload = fact?.modality === "dom-json" && (PAYLOADS[fact.source.split(":")[0]] ?? "script data");
  const origin = payload ? `the page’s ${payload}` : fact?.source === "llm" ? "the model" : fact?.source_xpath || "the page";
  const sight = !element ? ", and is not shown in the page" : payload ? ", and is also shown here" : "";
  byId("origin").textContent = `${name} is from ${origin}${sight}`;
}
