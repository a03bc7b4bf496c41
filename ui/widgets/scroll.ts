/** How far to scroll so that `low` to `high` is in sight; its start, if not all of it fits. */
function shortfall(low: number, high: number, first: number, size: number): number {
  return low < first ? low - first : Math.min(Math.max(high - first - size, 0), low - first);
}

/** As scrollIntoView to the nearest edge, except that a page around the viewer stays put. */
export function scrollIntoSight(element: Element | null | undefined): void {
  if (!element) return;
  const root = element.closest(".fermata");
  for (let box = element.parentElement; box && box !== root; box = box.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
    const covered = Number.parseFloat(getComputedStyle(element).scrollMarginTop);
    box.scrollLeft += shortfall(inner.left, inner.right, outer.left, box.clientWidth);
    box.scrollTop += shortfall(inner.top - covered, inner.bottom, outer.top, box.clientHeight);
  }
}
