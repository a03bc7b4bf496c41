import type { Signal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import type { Navigator } from "./navigator.ts";
import type { Point, Size } from "./scene.ts";

/** A press that moves less than this is a click. */
const CLICK_SLOP = 4;
const LINE_HEIGHT = 24;
const ZOOM_PER_PIXEL = 0.01;
// A mouse's notch is some 100 pixels and a pinch sends a few, and both should feel right.
const LARGEST_ZOOM_DELTA = 30;

/** What a gesture moves. */
export type Movable = Pick<Navigator, "zoom" | "pan" | "scroll"> & { area: Size };

/** Takes over one drag from panning. */
export interface Drag {
  move(point: Point): void;
  end(point: Point): void;
}

export interface GestureHandlers {
  hover(point: Point | null): void;
  click(point: Point, event: PointerEvent): void;
  /** Asked once a press at `start` has begun to move. */
  beginDrag(start: Point): Drag | null;
}

export function pointIn(element: HTMLElement, event: MouseEvent): Point {
  const { left, top, width } = element.getBoundingClientRect();
  // A page that embeds the viewer may have scaled it. The width in layout is rounded.
  const scale = Math.abs(width - element.offsetWidth) < 1 ? 1 : width / element.offsetWidth;
  return { x: (event.clientX - left) / scale, y: (event.clientY - top) / scale };
}

/** An element's handlers that keep `pointer` at the pointer's place in it. */
export function tracking(pointer: Signal<Point | null>) {
  return {
    onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
      pointer.value = pointIn(event.currentTarget, event);
    },
    onPointerLeave(): void {
      pointer.value = null;
    },
  };
}

export function turnWheel(navigator: Movable, element: HTMLElement, event: WheelEvent): void {
  event.preventDefault();
  const unit = [1, LINE_HEIGHT, navigator.area.height][event.deltaMode] ?? 1;
  const [x, y] = [event.deltaX * unit, event.deltaY * unit];
  if (event.ctrlKey || event.metaKey) {
    const factor = Math.exp(
      -Math.sign(y) * Math.min(Math.abs(y), LARGEST_ZOOM_DELTA) * ZOOM_PER_PIXEL,
    );
    navigator.zoom(factor, factor, pointIn(element, event));
  } else if (event.shiftKey || Math.abs(x) > Math.abs(y)) {
    navigator.pan(x || y, 0);
  } else {
    navigator.scroll(y);
  }
}

function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** One pointer drags or clicks, and two pinch. */
export class PointerGestures {
  private readonly pointers = new Map<number, Point>();
  private hasMoved = false;
  private drag: Drag | null = null;

  constructor(
    private readonly navigator: Movable,
    private readonly handlers: GestureHandlers,
  ) {}

  /** Returns how to stop listening. */
  listenTo(element: HTMLElement): () => void {
    const listening = new AbortController();
    const on = (
      type: `pointer${"down" | "move" | "up" | "cancel" | "leave"}`,
      handle: (point: Point, event: PointerEvent) => void,
    ): void =>
      element.addEventListener(type, (event) => handle(pointIn(element, event), event), listening);
    on("pointerdown", (point, event) => {
      if (event.button > 1) return;
      element.setPointerCapture(event.pointerId);
      this.hasMoved = this.pointers.size > 0;
      this.pointers.set(event.pointerId, point);
    });
    on("pointermove", (point, event) => this.move(point, event.pointerId));
    on("pointerup", (point, event) => this.release(point, event));
    on("pointercancel", (point, event) => this.release(point, event));
    on("pointerleave", () => this.handlers.hover(null));
    return () => listening.abort();
  }

  private move(point: Point, id: number): void {
    const last = this.pointers.get(id);
    if (!last) {
      this.handlers.hover(point);
      return;
    }
    if (!this.hasMoved) {
      if (distance(last, point) < CLICK_SLOP) return;
      this.hasMoved = true;
      this.drag = this.handlers.beginDrag(last);
      this.handlers.hover(null);
    }
    this.pointers.set(id, point);
    const other = [...this.pointers].find(([otherId]) => otherId !== id)?.[1];
    if (this.drag) {
      this.drag.move(point);
    } else if (other) {
      const factor = Math.max(distance(other, point), 1) / Math.max(distance(other, last), 1);
      this.navigator.zoom(factor, factor, other);
    } else {
      this.navigator.pan(last.x - point.x, last.y - point.y);
    }
  }

  private release(point: Point, event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId)) return;
    this.drag?.end(point);
    this.drag = null;
    if (!this.hasMoved && event.type === "pointerup") this.handlers.click(point, event);
  }
}
