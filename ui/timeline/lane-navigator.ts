import { aimed, type Camera, clamp, panned, scaled, xOfTime } from "../canvas/camera.ts";
import { Navigator, type Region } from "../canvas/navigator.ts";
import type { Point } from "../canvas/scene.ts";

export const LOWEST_ROW = 2;
export const TALLEST_ROW = 48;
/** Pixels for a nanosecond. */
export const LARGEST_SCALE = 16;
const FIT_PADDING = 12;

/** Lanes have no diagonal to follow: time zooms and pans, and the rows scroll like a list. */
export class LaneNavigator extends Navigator {
  override pan(x: number, y: number): void {
    this.moveTo(this.withinBounds(panned(this.destination, x, y)));
  }

  override scroll(y: number): void {
    this.pan(0, y);
  }

  override follow(leader: Navigator, before: Camera): void {
    const now = leader.camera.value;
    const own = this.camera.value;
    const time = own.time + now.time - before.time;
    const moved = { ...now, time, row: own.row + now.row - before.row };
    this.moveTo(
      this.withRowsInBounds(panned(moved, (own.fraction - before.fraction) * now.xScale, 0)),
    );
  }

  /** A zoom of both axes, as by the wheel, is one of time. */
  override zoom(xFactor: number, yFactor: number, fixed: Point = this.middle()): void {
    const camera = this.destination;
    const least = Math.min(this.fitted(this.terrain.whole()).xScale, camera.xScale);
    const xScale = clamp(camera.xScale * xFactor, least, LARGEST_SCALE);
    const yScale =
      xFactor === yFactor ? camera.yScale : clamp(camera.yScale * yFactor, LOWEST_ROW, TALLEST_ROW);
    this.moveTo(this.withinBounds(scaled(camera, xScale, yScale, { ...fixed, y: this.area.y })));
  }

  override resetZoom(axis: "x" | "y"): void {
    if (axis === "x") this.flyTo(this.fitted(this.terrain.whole()));
    else this.zoom(1, this.terrain.cell().height / this.destination.yScale);
  }

  /** Only its times count. The rows stay as they are. */
  override fitted({ first, end }: Pick<Region, "first" | "end">, covered = 0): Camera {
    const camera = this.destination;
    const area = this.terrain.area(camera.yScale);
    const width = Math.max(area.width - covered - 2 * FIT_PADDING, 1);
    const xScale = Math.min(width / Math.max(Number(end - first), 1), LARGEST_SCALE);
    const left = area.x + FIT_PADDING + (width - Number(end - first) * xScale) / 2;
    return this.withRowsInBounds(
      aimed({ ...camera, xScale }, first, camera.row, { x: left, y: 0 }),
    );
  }

  /** With a row some way down, unless it is in sight already. */
  showingRow(camera: Camera, row: number, clearTop = 0): Camera {
    const { y, height } = this.terrain.area(camera.yScale);
    const top = (row - camera.row) * camera.yScale;
    if (top >= y + clearTop && top + camera.yScale <= y + height) return camera;
    return this.withRowsInBounds(panned(camera, 0, top - y - height * this.terrain.clearDepth()));
  }

  /** For when the rows or the window have changed. */
  settle(): void {
    const bounded = this.withRowsInBounds(this.destination);
    if (bounded.row !== this.destination.row) this.moveTo(bounded);
  }

  /** The start of the selection if that is in sight, and else the middle. */
  private middle(): Point {
    const { x, y, width } = this.area;
    const selected = this.terrain.selected();
    const at = selected ? xOfTime(this.destination, selected.time) : -1;
    return { x: at >= x && at <= x + width ? at : x + width / 2, y };
  }

  private withRowsInBounds(camera: Camera): Camera {
    const { y, height } = this.terrain.area(camera.yScale);
    const top = -y / camera.yScale;
    const hiddenRows = this.terrain.whole().endRow + 1 - height / camera.yScale;
    return { ...camera, row: clamp(camera.row, top, top + Math.max(hiddenRows, 0)) };
  }

  protected override withinBounds(camera: Camera): Camera {
    return this.withRowsInBounds({ ...super.withinBounds(camera), row: camera.row });
  }
}
