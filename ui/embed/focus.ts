const SCROLLING_KEY = /^( |Arrow.*|Page.*|Home|End)$/;

/** Keys belong to an embedded viewer while it has the focus, and then to it alone. */
export function keepFocus(root: HTMLElement, element: HTMLElement, signal: AbortSignal): void {
  const take = (): void => root.focus({ preventScroll: true });
  let isInUse = false;
  root.tabIndex = -1;
  for (const type of ["keydown", "keyup", "keypress", "beforeinput", "input"])
    root.addEventListener(type, (event) => event.stopPropagation());
  root.addEventListener("keydown", (event) => {
    const wouldScrollPage = event.target === root && !event.altKey && SCROLLING_KEY.test(event.key);
    if (wouldScrollPage) event.preventDefault();
  });
  for (const type of ["pointerdown", "focusin"]) {
    const note = (event: Event): void => {
      isInUse = event.composedPath().includes(root);
    };
    document.addEventListener(type, note, { capture: true, signal });
  }
  // The chart takes presses for itself, and so keeps the browser from moving the focus.
  const takeUnlessWithin = (): void => {
    if (!root.matches(":focus-within")) take();
  };
  root.addEventListener("pointerdown", takeUnlessWithin, { capture: true });
  element.addEventListener("focus", (event) => event.composedPath()[0] === element && take(), {
    signal,
  });

  // When a panel closes with the focus in it, the browser gives that to the page.
  const observer = new MutationObserver(() => {
    if (isInUse && document.activeElement === document.body) take();
  });
  observer.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}
