// A pipeline's ink runs down a diagonal, with nothing on either side. A scene's guides say where.
import { clamp } from "./camera.ts";
import type { Box } from "./scene.ts";

/** So much ink always stays in sight. */
const KEPT_IN_SIGHT = 48;
const EDGE_SHARE = 0.2;

function guidesIn(guides: Box[], area: Box): Box[] {
  return guides.filter(({ y, height }) => y + height > area.y && y < area.y + area.height);
}

function leftmost(guides: Box[]): number {
  return guides.reduce((left, guide) => Math.min(left, guide.x), Infinity);
}

/**
 * Where the ink in `area` starts, or null if it has no rows. The top row counts only as far as it
 * is seen, so the answer changes smoothly while rows scroll by.
 */
export function inkStart(guides: Box[], area: Box): number | null {
  const [top, ...rest] = guidesIn(guides, area);
  if (!top) return null;
  if (rest.length === 0) return top.x;
  const hidden = clamp((area.y - top.y) / top.height, 0, 1);
  const without = leftmost(rest);
  return Math.min(top.x, without) * (1 - hidden) + without * hidden;
}

/** Ink that only touches an edge is as good as none; unless the trace begins or ends there. */
function guidesWellIn(guides: Box[], area: Box): Box[] {
  const inset = area.height * EDGE_SHARE;
  const top = (guides[0]?.y ?? 0) < area.y - 1 ? inset : 0;
  const inner = guidesIn(guides, { ...area, y: area.y + top, height: area.height - top - inset });
  return inner.length > 0 ? inner : guidesIn(guides, area);
}

/** How far the view must move sideways for some ink to be well inside `area`. */
export function distanceToInk(guides: Box[], area: Box): number {
  const kept = Math.min(KEPT_IN_SIGHT, area.width / 4);
  let nearest = 0;
  for (const guide of guidesWellIn(guides, area)) {
    const isCut = guide.x < area.x;
    const toTheLeft = isCut ? Math.min(guide.x + guide.width - (area.x + kept), 0) : 0;
    const toTheRight = Math.max(guide.x + kept - (area.x + area.width), 0);
    const distance = toTheLeft + toTheRight;
    if (Math.abs(distance) < 1) return 0;
    if (nearest === 0 || Math.abs(distance) < Math.abs(nearest)) nearest = distance;
  }
  return nearest;
}
