import { type Signal, signal } from "@preact/signals";
import {
  aimed,
  between,
  type Camera,
  clamp,
  panned,
  rowAt,
  scaled,
  shiftBetween,
  xOfTime,
  yOfRow,
} from "./camera.ts";
import { distanceToInk, distanceToPlentyOfInk, inkStart } from "./diagonal.ts";
import type { Box, Point, Size } from "./scene.ts";

const FLIGHT_MILLISECONDS = 220;
const TALLEST_ROW = 96;
const FIT_PADDING = 16;
/** To keep the shape of cells, one axis may shrink so much further than the whole trace needs. */
const BEYOND_FIT = 3;

/** A span of time and of rows. */
export interface Region {
  first: bigint;
  end: bigint;
  firstRow: number;
  endRow: number;
}

/** What a Navigator moves over. */
export interface Terrain {
  whole(): Region;
  /** A cell at 100%. */
  cell(): Size;
  /** The part of the canvas that no ruler or label covers, at this height of rows. */
  area(yScale: number): Box;
  selected(): { time: bigint; row: number } | null;
  /** How far down, from 0 to 1, a place is clear of panels. */
  clearDepth(): number;
  /** By a panel, at the right of the area. */
  coveredWidth(): number;
  /** Of the newest scene, as `camera` would see them. */
  guides(camera: Camera): Box[];
}

export function middleOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function isInside({ x, y }: Point, box: Box): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/** How far to move so that some of `start` to `end` is between `low` and `high`. */
function wayBack(start: number, end: number, low: number, high: number): number {
  const kept = Math.min(end - start, (high - low) / 4);
  return Math.min(end - kept - low, 0) + Math.max(start + kept - high, 0);
}

/** Moves a camera as users expect: within limits, along the diagonal, and never into the void. */
export class Navigator {
  readonly camera: Signal<Camera>;
  /** While scrolling, the x at which the ink is held. */
  private heldInk: number | null = null;
  /** A pan meets the last ink as a wall, but a zoom can land anywhere. */
  private hasZoomed = false;
  private flight: { frame: number; target: Camera } | null = null;

  constructor(
    protected readonly terrain: Terrain,
    camera: Camera,
  ) {
    this.camera = signal(camera);
  }

  /** Where the camera is, or is about to come to rest. */
  get destination(): Camera {
    return this.flight?.target ?? this.camera.value;
  }

  get area(): Box {
    return this.terrain.area(this.camera.value.yScale);
  }

  /** Goes there at once, ending any flight. */
  moveTo(camera: Camera): void {
    cancelAnimationFrame(this.flight?.frame ?? 0);
    this.flight = null;
    this.heldInk = null;
    this.hasZoomed = false;
    this.camera.value = camera;
  }

  pan(x: number, y: number): void {
    this.moveTo(this.withinBounds(panned(this.destination, x, y)));
    this.keepOnInk();
  }

  /** Up or down the diagonal. */
  scroll(y: number): void {
    const camera = this.destination;
    const { area } = this;
    const heldInk = this.heldInk ?? inkStart(this.terrain.guides(camera), area);
    const toTop = yOfRow(camera, 0) - area.y;
    const toEnd = yOfRow(camera, this.terrain.whole().endRow) - area.y - area.height / 2;
    this.moveTo(panned(camera, 0, clamp(y, Math.min(toTop, 0), Math.max(toEnd, 0))));
    this.heldInk = heldInk;
    this.keepOnInk();
  }

  /**
   * Makes the move that `leader` has made since `before`. Two runs take different times, so it is
   * the ink, and not the cycle, that stays in the same place in both.
   */
  follow(leader: Navigator, before: Camera, rowsApart: number): void {
    const now = leader.camera.value;
    const own = this.camera.value;
    // A shorter trace waits at its end.
    const middle = (this.area.y + this.area.height / 2) / now.yScale;
    const row = clamp(
      now.row + rowsApart,
      Math.min(now.row, -middle),
      Math.max(this.terrain.whole().endRow - middle, -this.area.y / now.yScale),
    );
    const moved = {
      ...now,
      time: own.time + now.time - before.time,
      row,
    };
    const { heldInk } = this;
    this.moveTo(panned(moved, (own.fraction - before.fraction) * now.xScale, 0));
    this.heldInk = leader.heldInk ?? inkStart(leader.terrain.guides(now), leader.area) ?? heldInk;
    this.keepOnInk();
  }

  /** With both factors the same, the cells keep their shape, also at the limits. */
  zoom(xFactor: number, yFactor: number, fixed: Point = this.focus()): void {
    const camera = this.destination;
    const fitted = this.fitted(this.terrain.whole());
    const xLimits = [fitted.xScale / camera.xScale, this.area.width / camera.xScale] as const;
    const yLimits = [fitted.yScale / camera.yScale, TALLEST_ROW / camera.yScale] as const;
    const limit = (factor: number, ...limits: (readonly [number, number])[]): number =>
      clamp(
        factor,
        Math.min(1, ...limits.map(([low]) => low)),
        Math.max(1, Math.min(...limits.map(([, high]) => high))),
      );
    const isUniform = xFactor === yFactor;
    const x = isUniform ? limit(xFactor, xLimits, yLimits) : limit(xFactor, xLimits);
    const y = isUniform ? x : limit(yFactor, yLimits);
    const xScale = Math.max(camera.xScale * x, Math.min(camera.xScale, fitted.xScale / BEYOND_FIT));
    const yScale = Math.max(camera.yScale * y, Math.min(camera.yScale, fitted.yScale / BEYOND_FIT));
    this.moveTo(this.withinBounds(scaled(camera, xScale, yScale, fixed)));
    this.hasZoomed = true;
  }

  resetZoom(axis: "x" | "y"): void {
    const camera = this.destination;
    const cell = this.terrain.cell();
    const xScale = axis === "x" ? cell.width : camera.xScale;
    const yScale = axis === "y" ? cell.height : camera.yScale;
    this.flyTo(this.withinBounds(scaled(camera, xScale, yScale, this.focus())));
  }

  /** The camera that shows all of `region`, at no more than 100%. */
  fitted(region: Region): Camera {
    const cell = this.terrain.cell();
    const rows = Math.max(region.endRow - region.firstRow, 1);
    const times = Math.max(Number(region.end - region.first), 1);
    const yScale = Math.min(Math.max(this.area.height - FIT_PADDING, 1) / rows, cell.height);
    const area = this.terrain.area(yScale);
    const xScale = Math.min(Math.max(area.width - 2 * FIT_PADDING, 1) / times, cell.width);
    const corner = { x: area.x + FIT_PADDING, y: area.y };
    return aimed({ ...this.camera.value, xScale, yScale }, region.first, region.firstRow, corner);
  }

  /** The camera that has a place `depth` of the way down, with room for what follows it. */
  showing(
    time: bigint,
    row: number,
    depth = this.terrain.clearDepth(),
    camera = this.destination,
  ): Camera {
    const area = this.terrain.area(camera.yScale);
    const { first, end, endRow } = this.terrain.whole();
    const fromTop = (row + 0.5) * camera.yScale;
    const allRowsFit = endRow * camera.yScale <= area.height;
    const above = allRowsFit ? fromTop : Math.min(area.height * depth, fromTop);
    const clear = Math.max(area.width - this.terrain.coveredWidth(), FIT_PADDING);
    const fromLeft = Number(time - first) * camera.xScale + FIT_PADDING;
    const allTimesFit = Number(end - first) * camera.xScale <= area.width && fromLeft <= clear;
    const before = allTimesFit ? fromLeft : Math.min(clear / 4, fromLeft);
    return aimed(camera, time, row + 0.5, { x: area.x + before, y: area.y + above });
  }

  flyTo(target: Camera): void {
    const start = this.departureFor(target);
    const began = performance.now();
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches
      ? 0
      : FLIGHT_MILLISECONDS;
    const step = (): void => {
      const progress = (performance.now() - began) / duration;
      if (progress < 1) {
        this.flight = { frame: requestAnimationFrame(step), target };
        this.camera.value = between(start, target, 1 - (1 - progress) ** 3);
      } else {
        this.moveTo(target);
      }
    };
    cancelAnimationFrame(this.flight?.frame ?? 0);
    step();
  }

  /** Also to be called when a scene arrives: only then is it known where far rows have their ink. */
  keepOnInk(): void {
    if (this.flight) return;
    const camera = this.camera.value;
    const guides = this.terrain.guides(camera);
    const start = inkStart(guides, this.area);
    const isHeld = this.heldInk !== null && start !== null;
    const held = panned(camera, isHeld ? start - (this.heldInk ?? 0) : 0, 0);
    const distance = this.hasZoomed ? distanceToPlentyOfInk : distanceToInk;
    const moved = panned(held, distance(this.terrain.guides(held), this.area), 0);
    if (Math.abs(shiftBetween(camera, moved).x) >= 0.5) this.camera.value = moved;
  }

  /** The point to zoom about when there is no pointer: the selection, or else the ink halfway down. */
  private focus(): Point {
    const camera = this.destination;
    const { area } = this;
    const selected = this.terrain.selected();
    const point = selected && {
      x: xOfTime(camera, selected.time),
      y: yOfRow(camera, selected.row),
    };
    if (point && isInside(point, area)) return point;
    const bottom = Math.min(area.y + area.height, yOfRow(camera, this.terrain.whole().endRow));
    const isAtTop =
      rowAt(camera, area.y) <= 0.01 && camera.yScale >= this.terrain.cell().height / 2;
    const y = isAtTop ? yOfRow(camera, 0) : (area.y + bottom) / 2;
    const x = inkStart(this.terrain.guides(camera), { ...area, y, height: 2 }) ?? middleOf(area).x;
    return { x: clamp(x, area.x, area.x + area.width), y };
  }

  /** A far jump would be a blur, so it shows only its arrival, from the right side. */
  private departureFor(target: Camera): Camera {
    const camera = this.camera.value;
    const shift = shiftBetween(camera, target);
    const screens = Math.hypot(shift.x / this.area.width, shift.y / this.area.height);
    if (shift.scaleX !== 1 || shift.scaleY !== 1 || !(screens > 1)) return camera;
    return panned(target, shift.x / screens / 4, shift.y / screens / 4);
  }

  protected withinBounds(camera: Camera): Camera {
    const { first, end, endRow } = this.terrain.whole();
    const { x, y, width, height } = this.terrain.area(camera.yScale);
    return panned(
      camera,
      wayBack(xOfTime(camera, first), xOfTime(camera, end), x, x + width),
      wayBack(yOfRow(camera, 0), yOfRow(camera, endRow), y, y + height),
    );
  }
}
