import { type Box, type Point, type Scene, Shape, type Shift } from "./scene.ts";

/** How far off a thin thing may be and still be meant. */
const REACH = 4;

export interface Hit {
  id: bigint;
  /** Otherwise only the row was met, somewhere beside its ink. */
  isOnInk: boolean;
}

export function distanceTo(box: Box, point: Point): number {
  const across = Math.max(box.x - point.x, point.x - box.x - box.width, 0);
  const down = Math.max(box.y - point.y, point.y - box.y - box.height, 0);
  return Math.hypot(across, down);
}

/** What is painted topmost at the point; else the nearest within reach; else the row there. */
export function hitTest(scene: Scene, shift: Shift, point: Point): Hit | null {
  let found: Hit | null = null;
  let nearest = REACH;
  scene.forEach(shift, (item) => {
    const isInRow = point.y >= item.y && point.y < item.y + item.height;
    if (item.shape === Shape.guide && isInRow && !found) {
      found = { id: scene.hit(item), isOnInk: false };
    } else if (item.shape === Shape.rectangle) {
      const distance = distanceTo(item, point);
      if (distance > nearest || !scene.hit(item)) return;
      found = { id: scene.hit(item), isOnInk: true };
      nearest = distance;
    }
  });
  return found;
}
