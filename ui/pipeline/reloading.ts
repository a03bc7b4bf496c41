// Finding the place again in a trace that has been read anew.
import type { Camera } from "../canvas/camera.ts";
import { aimed, rowAt, xOfTime, yOfRow } from "../canvas/camera.ts";
import type { Place } from "../engine/replies.ts";
import type { ChartState } from "./chart-state.ts";
import { placeOfRow, reveal } from "./moves.ts";

/** The place that a link or a reload has kept may lie beyond a trace that has become shorter. */
export async function returnFromBeyondEnd(chart: ChartState): Promise<void> {
  if (rowAt(chart.navigator.destination, chart.navigator.area.y) < chart.extent.value.rows) return;
  const place = await placeOfRow(chart, Infinity);
  if (place) reveal(chart, place);
}

/**
 * A run that is made anew has its ops at other cycles. The view that was `before` goes with the
 * selected op, or else with the rows in sight if all of their ops have left it.
 */
export async function followMovedOps(chart: ChartState, before: Camera): Promise<void> {
  const { navigator } = chart;
  const { x, y, width, height } = navigator.area;
  const [top, bottom] = await Promise.all(
    [y, y + height].map((edge) => placeOfRow(chart, rowAt(before, edge))),
  );
  const moved = await renewSelection(chart);
  if (!top || !bottom || chart.camera.row !== before.row) return;
  const xOf = (time: string): number => xOfTime(before, BigInt(time));
  const moveBy = (place: Place, left: number): void => {
    const point = { x: left, y: yOfRow(before, place.row) };
    navigator.moveTo(aimed(before, BigInt(place.time), place.row, point));
  };
  if (moved && moved.now.row >= top.row && moved.now.row <= bottom.row)
    moveBy(moved.now, xOf(moved.old.time));
  else if (xOf(top.start) > x + width || xOf(bottom.end) < x) moveBy(top, x);
}

/** Undefined unless the selected op has left the cycle that it was selected in. */
async function renewSelection(chart: ChartState): Promise<{ old: Place; now: Place } | undefined> {
  const { tab } = chart;
  const anchor = tab.selection.value;
  const old = anchor && (await tab.locateIfThere({ anchor }));
  if (!old) return;
  const time = BigInt(old.time);
  if (time >= BigInt(old.start) && time <= BigInt(old.end)) return;
  const now = await tab.locate({ anchor: { ...anchor, cycle: old.start } });
  tab.selection.value = now.anchor;
  return { old, now };
}
