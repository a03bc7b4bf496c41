// The moves that depend on what a pipeline is: to a row, to the selection, and to the whole.
import { aimed, rowAt, scaled, xOfTime, yOfRow } from "../canvas/camera.ts";
import type { Params } from "../engine/engine.ts";
import type { Anchor, Place } from "../engine/replies.ts";
import type { ChartState, Extent, Look } from "./chart-state.ts";

const ROWS_AROUND_SELECTION = 12;
const SMALLEST_ROOM = 200;
/** A place is shown a quarter of the way across, and what follows it should end before the edge. */
const ROOM_SHARE = 0.7;

export function showStart(chart: ChartState): void {
  chart.navigator.moveTo(chart.navigator.showing(chart.whole().first, 0));
}

/** Of the nearest cycle that the trace has. */
function placeOfCycle(chart: ChartState, cycle: bigint): Promise<Place> {
  const { first, end } = chart.whole();
  return chart.tab.locate({ cycle: `${cycle < first ? first : cycle >= end ? end - 1n : cycle}` });
}

export async function jumpToCycle(chart: ChartState, cycle: bigint): Promise<void> {
  if (chart.extent.value.rows === 0) return;
  const place = await placeOfCycle(chart, cycle);
  chart.tab.app.beforeJump();
  reveal(chart, place);
}

async function zoomToSpan(chart: ChartState, span: { first: bigint; end: bigint }): Promise<void> {
  const rowOf = async (cycle: bigint): Promise<number> => (await placeOfCycle(chart, cycle)).row;
  const [firstRow, lastRow] = await Promise.all([rowOf(span.first), rowOf(span.end)]);
  chart.tab.app.beforeJump();
  chart.navigator.flyTo(
    chart.navigator.fitted({ ...span, firstRow, endRow: lastRow + ROWS_AROUND_SELECTION }),
  );
}

export async function zoomToSelection(chart: ChartState): Promise<void> {
  if (chart.span.value) return zoomToSpan(chart, chart.span.value);
  const anchor = chart.tab.selection.value;
  if (!anchor) throw new Error("nothing is selected; click an op, or drag along the ruler");
  const place = await chart.tab.locate({ anchor });
  const [first, end] = [BigInt(place.start), BigInt(place.end)];
  const around = (end - first) / 2n;
  const region = {
    first: first - around,
    end: end + around,
    firstRow: place.row - ROWS_AROUND_SELECTION,
    endRow: place.row + ROWS_AROUND_SELECTION,
  };
  chart.tab.app.beforeJump();
  chart.navigator.flyTo(
    chart.navigator.showing(first, place.row, chart.clearDepth(), chart.navigator.fitted(region)),
  );
}

export function reveal(chart: ChartState, place: Place): void {
  chart.navigator.flyTo(chart.navigator.showing(BigInt(place.time), place.row));
}

/** Goes to a row, and zooms time out if so many cycles from `start` on would not be in sight. */
export function showWhole(chart: ChartState, start: bigint, cycles: number, row: number): void {
  const { navigator } = chart;
  const camera = navigator.destination;
  const room = Math.max(navigator.area.width - chart.coveredWidth(), SMALLEST_ROOM) * ROOM_SHARE;
  const xScale = Math.min(camera.xScale, room / Math.max(cycles, 1));
  navigator.flyTo(navigator.showing(start, row, chart.clearDepth(), { ...camera, xScale }));
}

/** To the row's first phase, without selecting it. */
export async function placeOfRow(chart: ChartState, row: number): Promise<Place | null> {
  const last = chart.extent.value.rows - 1;
  return last < 0 ? null : chart.tab.locate({ row: Math.max(Math.min(Math.floor(row), last), 0) });
}

export async function jumpToRow(chart: ChartState, row: number): Promise<void> {
  const place = await placeOfRow(chart, row);
  if (!place) return;
  chart.tab.app.beforeJump();
  reveal(chart, place);
}

/** Selects a place, and moves the view only if that is out of sight. */
export async function selectInSight(chart: ChartState, where: Params): Promise<void> {
  const place = await chart.tab.select(where);
  const { camera, navigator } = chart;
  const { x, y, width, height } = navigator.area;
  const [left, right] = [place.start, place.end].map((time) => xOfTime(camera, BigInt(time)));
  const top = yOfRow(camera, place.row);
  if (top < y || top + camera.yScale > y + height) {
    reveal(chart, place);
  } else if ((right ?? 0) < x || (left ?? 0) >= x + width) {
    navigator.flyTo({ ...navigator.showing(BigInt(place.time), place.row), row: camera.row });
  }
}

export async function selectOpBeside(chart: ChartState, by: number): Promise<void> {
  const anchor = chart.tab.selection.value;
  const { y, height } = chart.navigator.area;
  const row = anchor
    ? (await chart.tab.locate({ anchor })).row + by
    : rowAt(chart.camera, y + height / 2);
  const place = await placeOfRow(chart, row);
  if (place) await selectInSight(chart, { anchor: place.anchor });
}

export async function selectPhaseBeside(chart: ChartState, by: number): Promise<void> {
  const anchor = chart.tab.selection.value;
  if (!anchor) return selectOpBeside(chart, 0);
  const { phases } = await chart.tab.call<{ phases: { anchor: Anchor }[] }>("trace.inspect", {
    anchor,
  });
  // Phases of no length can share an anchor, and one step passes over them all.
  const anchors = [...new Set(phases.map((phase) => JSON.stringify(phase.anchor)))];
  const next = anchors[anchors.indexOf(JSON.stringify(anchor)) + by];
  if (next) await selectInSight(chart, { anchor: JSON.parse(next) });
}

/**
 * Hiding flushed ops renumbers the rows, and splitting lanes makes them taller. Through both, the
 * op at the top stays where it was.
 */
export async function changeLook(chart: ChartState, change: Partial<Look>): Promise<void> {
  const look = { ...chart.look.value, ...change };
  const { camera, navigator } = chart;
  const renumbers = look.hide_flushed !== chart.look.value.hide_flushed;
  const before = renumbers ? await placeOfRow(chart, rowAt(camera, navigator.area.y) + 0.01) : null;
  const after = before && (await chart.tab.locate({ ...look, anchor: before.anchor }));
  const { cell_height } = await chart.tab.call<Extent>("ui.view", { ...look });
  const growth = cell_height / chart.cell().height;
  chart.look.value = look;
  if (growth !== 1)
    navigator.moveTo(scaled(camera, camera.xScale, camera.yScale * growth, navigator.area));
  if (!before || !after) return;
  const time = BigInt(before.time);
  const point = { x: xOfTime(camera, time), y: yOfRow(camera, before.row) };
  navigator.moveTo(aimed(camera, time, after.row, point));
}
