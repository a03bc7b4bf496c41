// Which part of a chart of time against rows is seen: src/scene/viewport.h, as plain values.
import type { Params } from "../engine/engine.ts";
import type { Point, Shift } from "./scene.ts";

/** The left edge is an exact time plus a fraction, so that any 64-bit time can be zoomed in on. */
export interface Camera {
  readonly time: bigint;
  readonly fraction: number;
  readonly row: number;
  readonly xScale: number;
  readonly yScale: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function xOfTime(camera: Camera, time: bigint): number {
  return (Number(time - camera.time) - camera.fraction) * camera.xScale;
}

export function yOfRow(camera: Camera, row: number): number {
  return (row - camera.row) * camera.yScale;
}

export function timeAt(camera: Camera, x: number): bigint {
  return camera.time + BigInt(Math.floor(camera.fraction + x / camera.xScale));
}

export function rowAt(camera: Camera, y: number): number {
  return camera.row + y / camera.yScale;
}

/** Moves the camera, and so the picture the other way. */
export function panned(camera: Camera, x: number, y: number): Camera {
  const offset = camera.fraction + x / camera.xScale;
  const whole = Math.floor(offset);
  return {
    ...camera,
    time: camera.time + BigInt(whole),
    fraction: offset - whole,
    row: rowAt(camera, y),
  };
}

/** What is at `fixed` stays there. */
export function scaled(camera: Camera, xScale: number, yScale: number, fixed: Point): Camera {
  return panned({ ...panned(camera, fixed.x, fixed.y), xScale, yScale }, -fixed.x, -fixed.y);
}

/** The camera that has a time and a row at `point`. */
export function aimed(camera: Camera, time: bigint, row: number, point: Point): Camera {
  return panned({ ...camera, time, fraction: 0, row }, -point.x, -point.y);
}

/** How a picture taken by `from` must move to be what `to` sees. */
export function shiftBetween(from: Camera, to: Camera): Shift {
  return {
    scaleX: to.xScale / from.xScale,
    scaleY: to.yScale / from.yScale,
    x: xOfTime(to, from.time) + from.fraction * to.xScale,
    y: yOfRow(to, from.row),
  };
}

/** Zooms at an even rate, about the one point that both cameras have in the same place. */
export function between(from: Camera, to: Camera, progress: number): Camera {
  const shift = shiftBetween(from, to);
  // The edge moves in step with the width of the view, or evenly when that stays the same.
  const wayLeft = (zoom: number): number =>
    Math.abs(zoom - 1) < 1e-6 ? 1 - progress : (zoom ** (1 - progress) - 1) / (zoom - 1);
  return {
    ...panned(to, shift.x * wayLeft(shift.scaleX), shift.y * wayLeft(shift.scaleY)),
    xScale: to.xScale * shift.scaleX ** (progress - 1),
    yScale: to.yScale * shift.scaleY ** (progress - 1),
  };
}

export function cameraParams(camera: Camera): Params {
  // The margin beside a trace can lie beyond what 64 bits hold.
  const last = (1n << 63n) - 1n;
  const time = camera.time > last ? last : camera.time < -last ? -last : camera.time;
  return {
    time: time.toString(),
    time_offset: Number(camera.time - time) + camera.fraction,
    row: camera.row,
    x_scale: camera.xScale,
    y_scale: camera.yScale,
  };
}

export function cameraToText({ time, fraction, row, xScale, yScale }: Camera): string {
  const scales = [xScale, yScale].map((scale) => Number(scale.toPrecision(7)));
  return [time, Number(fraction.toFixed(3)), Number(row.toFixed(3)), ...scales].join("_");
}

/** Null for text that is not cameraToText's: an address can be edited or cut. */
export function cameraFromText(text: string): Camera | null {
  const [time = "", ...rest] = text.split("_");
  const [fraction = NaN, row = NaN, xScale = NaN, yScale = NaN] = rest.map(Number);
  const isScale = (scale: number): boolean => scale >= 1e-19 && scale <= 1e5;
  if (!/^-?\d{1,19}$/.test(time) || !isScale(xScale) || !isScale(yScale)) return null;
  if (!(Math.abs(fraction) <= 1 && Math.abs(row) < 1e19)) return null;
  return { time: BigInt(time), fraction, row, xScale, yScale };
}
