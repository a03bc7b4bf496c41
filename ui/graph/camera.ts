// Which part of a drawing is in sight. These are pure.
import { clamp } from "../canvas/camera.ts";
import type { Box, Point, Shift, Size } from "../canvas/scene.ts";

/** (x, y) of the drawing is at the top left, as in src/graph/draw/draw.h. */
export interface Camera extends Point {
  scale: number;
}

export const SMALLEST_SCALE = 1e-4;
export const LARGEST_SCALE = 4;
const PADDING = 24;

function centredOn(box: Box, scale: number, size: Size): Camera {
  return {
    x: box.x + (box.width - size.width / scale) / 2,
    y: box.y + (box.height - size.height / scale) / 2,
    scale,
  };
}

/** Centres a box, or shows the start of one that is larger than the window. */
export function aimedAt(box: Box, scale: number, size: Size): Camera {
  const { x, y } = centredOn(box, scale, size);
  return {
    x: Math.min(x, box.x - PADDING / scale),
    y: Math.min(y, box.y - PADDING / scale),
    scale,
  };
}

/** Moved so that no more empty space is in sight than has to be. */
export function filledBy(bounds: Box, camera: Camera, size: Size): Camera {
  const along = (place: number, start: number, length: number, room: number): number => {
    const [spare, padding] = [room / camera.scale - length, PADDING / camera.scale];
    return spare > 0 ? start - spare / 2 : clamp(place, start - padding, start - spare + padding);
  };
  return {
    x: along(camera.x, bounds.x, bounds.width, size.width),
    y: along(camera.y, bounds.y, bounds.height, size.height),
    scale: camera.scale,
  };
}

/** Never larger than life. */
export function fitted(box: Box, size: Size): Camera {
  const across = (size.width - 2 * PADDING) / box.width;
  const down = (size.height - 2 * PADDING) / box.height;
  return centredOn(box, clamp(Math.min(across, down) || 1, SMALLEST_SCALE, 1), size);
}

export function onScreen({ x, y }: Point, camera: Camera): Point {
  return { x: (x - camera.x) * camera.scale, y: (y - camera.y) * camera.scale };
}

export function isInSight(box: Box, camera: Camera, size: Size): boolean {
  const { x, y } = onScreen(box, camera);
  const width = Math.min(box.width * camera.scale, size.width / 2);
  const height = Math.min(box.height * camera.scale, size.height / 2);
  return x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height;
}

export function zoomed(camera: Camera, factor: number, fixed: Point): Camera {
  const scale = clamp(camera.scale * factor, SMALLEST_SCALE, LARGEST_SCALE);
  const change = 1 / camera.scale - 1 / scale;
  return { x: camera.x + fixed.x * change, y: camera.y + fixed.y * change, scale };
}

/** Some of the drawing always stays in the middle half of the window. */
export function heldTo(bounds: Box, camera: Camera, size: Size): Camera {
  const [width, height] = [size.width / camera.scale, size.height / camera.scale];
  return {
    x: clamp(camera.x, bounds.x - width * 0.75, bounds.x + bounds.width - width * 0.25),
    y: clamp(camera.y, bounds.y - height * 0.75, bounds.y + bounds.height - height * 0.25),
    scale: camera.scale,
  };
}

export function shiftBetween(from: Camera, to: Camera): Shift {
  const scale = to.scale / from.scale;
  return { ...onScreen(from, to), scaleX: scale, scaleY: scale };
}
