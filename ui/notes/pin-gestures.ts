// Placing, moving and opening markers and comments, on any canvas.
import type { Drag } from "../canvas/gestures.ts";
import type { Point } from "../canvas/scene.ts";
import { latestOnly } from "../engine/latest.ts";
import type { Note } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { Draft } from "./draft.ts";
import type { GridPoint } from "./notes.ts";

/** Between a canvas's pixels and the places that notes can have. */
export interface Grid {
  nearest(point: Point): Promise<GridPoint>;
  /** Resolves to a function that reads signals, so that it follows the view. */
  pointOf(place: GridPoint): Promise<() => Point>;
}

export function gridPointOf({ anchor = {}, time, place }: Note): GridPoint {
  return { anchor, time: place?.time ?? time ?? "0" };
}

export function openNote(tab: Tab, note: Note, point?: Point): void {
  if (note.type === "comment")
    new Draft(tab.notes, Promise.resolve(gridPointOf(note)), point, note).open();
  else tab.inspection.value = "markers";
}

/** False for a click that has nothing to do with notes. */
export function clickForNotes(
  tab: Tab,
  grid: Pick<Grid, "nearest">,
  point: Point,
  hit: bigint | undefined,
  event: MouseEvent,
): boolean {
  const { notes, app } = tab;
  const note = notes.withHit(hit);
  async function placeComment(): Promise<void> {
    notes.isPlacingComment.value = false;
    await new Draft(notes, grid.nearest(point), point).open();
  }
  async function placeMarker(): Promise<void> {
    await notes.change({ put: [{ type: "marker", ...(await grid.nearest(point)) }] });
  }
  if (notes.isPlacingComment.value) app.attempt(placeComment());
  else if (note) openNote(tab, note, point);
  else if (event.shiftKey) app.attempt(placeMarker());
  else return false;
  return true;
}

export function dragNote(tab: Tab, grid: Grid, note: Note, start: Point): Drag {
  const { notes, app } = tab;
  const origin = grid.pointOf(gridPointOf(note)).then((pointNow) => pointNow());
  const run = latestOnly((error) => app.attempt(Promise.reject(error)));
  async function placeFor(point: Point): Promise<GridPoint> {
    const { x, y } = await origin;
    return grid.nearest({ x: x + point.x - start.x, y: y + point.y - start.y });
  }
  return {
    move: (point) =>
      run(async () => {
        notes.moving.value = { id: note.id, ...(await placeFor(point)) };
      }),
    end: (point) =>
      run(async () => {
        try {
          await notes.change({ put: [{ ...note, ...(await placeFor(point)) }] });
        } finally {
          notes.moving.value = null;
        }
      }),
  };
}
