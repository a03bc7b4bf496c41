// A pipeline's ink runs down a diagonal, with nothing on either side. A scene's guides say where.
import { clamp } from "./camera.ts";
import type { Box } from "./scene.ts";

/** So much ink always stays in sight. */
const KEPT_IN_SIGHT = 48;
const EDGE_SHARE = 0.3;
const PLENTY_OF_INK = 1000;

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

/** How many square pixels of `area` the guides cover. */
function inkIn(guides: Box[], area: Box): number {
  const overlap = (start: number, size: number, low: number, room: number): number =>
    Math.max(Math.min(start + size, low + room) - Math.max(start, low), 0);
  return guides.reduce(
    (sum, { x, y, width, height }) =>
      sum +
      overlap(x, Math.max(width, 2), area.x, area.width) * overlap(y, height, area.y, area.height),
    0,
  );
}

/** As distanceToInk, where a mere sliver along an edge counts for nothing. */
export function distanceToPlentyOfInk(guides: Box[], area: Box): number {
  const inset = area.height * EDGE_SHARE;
  const middle = { ...area, y: area.y + inset, height: area.height - 2 * inset };
  const isPlenty = inkIn(guides, area) >= PLENTY_OF_INK || guidesIn(guides, middle).length === 0;
  return distanceToInk(guides, isPlenty ? area : middle);
}

/** How far the view must move sideways for some ink to be in `area`. */
export function distanceToInk(guides: Box[], area: Box): number {
  const kept = Math.min(KEPT_IN_SIGHT, area.width / 4);
  let nearest = 0;
  for (const guide of guidesIn(guides, area)) {
    const isCut = guide.x < area.x;
    const toTheLeft = isCut ? Math.min(guide.x + guide.width - (area.x + kept), 0) : 0;
    const toTheRight = Math.max(guide.x + kept - (area.x + area.width), 0);
    const distance = toTheLeft + toTheRight;
    if (Math.abs(distance) < 1) return 0;
    if (nearest === 0 || Math.abs(distance) < Math.abs(nearest)) nearest = distance;
  }
  return nearest;
}
