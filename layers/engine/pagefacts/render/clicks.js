// What it takes to click through a list: marks on the controls that can be seen, and a bar on submitting forms.
({ step, mark, controls, number }) => {
  const marked = (root) => [...root.querySelectorAll(`[${mark}]`)];
  const roots = [document];
  for (const root of roots) for (const each of root.querySelectorAll("*")) if (each.shadowRoot) roots.push(each.shadowRoot);
  const previous = roots.flatMap(marked);

  if (step === "click") {
    if (!("__pagefactsSubmits" in window)) {
      const bar = () => void (window.__pagefactsSubmits += 1);
      HTMLFormElement.prototype.submit = HTMLFormElement.prototype.requestSubmit = bar;
      addEventListener("submit", (event) => (event.preventDefault(), event.stopImmediatePropagation(), bar()), true);
    }
    window.__pagefactsSubmits = 0;
    const control = previous.find((each) => each.getAttribute(mark) === number);
    for (const each of previous) each.removeAttribute(mark);
    window.__pagefactsClicked = control;
    control?.scrollIntoView({ block: "center", behavior: "instant" });
    // Not the mouse, which would land on whatever covers the control, such as a consent dialog.
    control?.click();
  } else if (step === "give up") {
    (window.__pagefactsDead ??= new WeakSet()).add(window.__pagefactsClicked ?? {});
  } else {
    for (const each of previous) each.removeAttribute(mark);
    roots
      .flatMap((root) => [...root.querySelectorAll(controls)])
      .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !window.__pagefactsDead?.has(each))
      .forEach((each, index) => each.setAttribute(mark, index));
  }
  return window.__pagefactsSubmits ?? 0;
};
