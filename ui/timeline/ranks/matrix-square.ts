// Which part of the matrix is in sight. These are pure.

import { clamp } from "../../canvas/camera.ts";
import type { Box, Point } from "../../canvas/scene.ts";
import type { Params } from "../../engine/engine.ts";

/** The square that is in sight: its first sender and receiver, and how many of each it has. */
export interface Square extends Point {
  side: number;
}

export function within({ x, y, side }: Square, whole: number): Square {
  return { x: clamp(x, 0, whole - side), y: clamp(y, 0, whole - side), side };
}

/** `fixed` stays where it is. Both of its parts run from 0 to 1. */
export function zoomed(square: Square, factor: number, fixed: Point, whole: number): Square {
  const side = clamp(square.side / factor, Math.min(2, whole), whole);
  const shrinkage = square.side - side;
  return within(
    { x: square.x + shrinkage * fixed.x, y: square.y + shrinkage * fixed.y, side },
    whole,
  );
}

export function squareParams({ x, y, side }: Square): Params {
  const range = (first: number): string =>
    `${Math.round(first)}:${Math.round(first) + Math.round(side)}`;
  return { senders: range(x), receivers: range(y) };
}

/** Moved no further than it takes to have a cell in it. */
export function holding(square: Square, cell: Point): Square {
  const side = Math.round(square.side);
  const start = (first: number, wanted: number): number =>
    clamp(Math.round(first), wanted + 1 - side, wanted);
  return { x: start(square.x, cell.x), y: start(square.y, cell.y), side };
}

/** Where a cell is drawn, if the square fills `box`. Receivers count upwards. */
export function boxOfCell(square: Square, cell: Point, box: Box): Box {
  const [width, height] = [box.width / square.side, box.height / square.side];
  return {
    x: box.x + (cell.x - square.x) * width,
    y: box.y + box.height - (cell.y - square.y + 1) * height,
    width,
    height,
  };
}
