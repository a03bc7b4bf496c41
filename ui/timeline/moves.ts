// The moves that depend on what a timeline is: to a range, to the selection, and to the whole.
import { aimed, type Camera, rowAt, timeAt, xOfTime, yOfRow } from "../canvas/camera.ts";
import { nearestEdge } from "../canvas/pointer.ts";
import { spanToText } from "../canvas/time-chart.ts";
import { hasCode, type Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import type { Grid } from "../notes/pin-gestures.ts";
import type { ChartState } from "./chart-state.ts";
import { withItems } from "./look.ts";

const EDGE = 24;

/** With what hides it, if it is hidden. */
type LanePlace = Place & { domain_id: string; category_id: number; group: string };

/** A range, with half as much again on either side. */
function around(chart: ChartState, place: Place): Camera {
  const [first, end] = [BigInt(place.start), BigInt(place.end)];
  const room = end > first ? (end - first) / 2n : BigInt(Math.ceil(EDGE / chart.camera.xScale));
  const camera = chart.navigator.fitted(
    { first: first - room, end: end + room },
    chart.coveredWidth(),
  );
  return chart.navigator.showingRow(camera, place.row);
}

/** Shows its domain and category, and opens its groups. */
async function uncover(chart: ChartState, place: Place): Promise<Place> {
  if (!place.hidden) return place;
  const { domain_id, category_id, group, anchor } = place as LanePlace;
  const { hidden, folded, fold_tracks, bands } = chart.look.value;
  // In a job it is the ranks that fold all together, and a category is that of messages.
  const isJob = chart.extent.value.job !== null;
  chart.change({
    hidden: withItems(hidden, [domain_id, `${domain_id}:${category_id}`], false),
    folded: withItems(
      withItems(folded, [group], fold_tracks && !isJob),
      [`nvtx:${domain_id}`],
      fold_tracks && isJob,
    ),
    bands: bands || category_id !== 0,
  });
  chart.extent.value = await chart.tab.call("ui.view", { ...chart.look.value });
  return { ...(await chart.tab.locate({ anchor })), time: place.time };
}

/** It moves only as far as it must. */
export async function reveal(chart: ChartState, wanted: Place): Promise<void> {
  const place = await uncover(chart, wanted);
  const { navigator } = chart;
  let camera = navigator.destination;
  const { x, width } = navigator.area;
  const clear = Math.max(width - chart.coveredWidth(), 2 * EDGE);
  const time = BigInt(place.time);
  const isPoint = place.time !== place.start;
  const [left, right] = [
    xOfTime(camera, time),
    xOfTime(camera, isPoint ? time : BigInt(place.end)),
  ];
  if (right < x || left > x + clear - EDGE)
    camera = aimed(camera, time, camera.row, { x: x + clear / 4, y: 0 });
  navigator.flyTo(navigator.showingRow(camera, place.row));
}

/** Selects a range, and zooms in if it is too small to be seen. */
export async function jumpClose(chart: ChartState, where: Params): Promise<Place> {
  const { tab } = chart;
  const place = await uncover(chart, await tab.locate(where));
  tab.app.beforeJump();
  tab.selection.value = place.anchor;
  const length = Number(BigInt(place.end) - BigInt(place.start));
  if (length > 0 && length * chart.camera.xScale < EDGE)
    chart.navigator.flyTo(around(chart, place));
  else await reveal(chart, place);
  return place;
}

export async function zoomToSelection(chart: ChartState): Promise<void> {
  const { tab, navigator, span } = chart;
  const anchor = tab.selection.value;
  if (!span.value && !anchor)
    throw new Error("nothing is selected; click a range, or drag along the ruler");
  const camera = span.value
    ? navigator.fitted(span.value)
    : around(chart, await uncover(chart, await tab.locate({ anchor })));
  tab.app.beforeJump();
  navigator.flyTo(camera);
}

function locateInRows({ tab }: ChartState, where: Params): Promise<Place | null> {
  return tab.locate(where).catch((error: unknown) => {
    if (!hasCode(error, "not-found")) throw error;
    return null;
  });
}

/** With nothing selected, any way finds the first range in sight. */
export async function selectBeside(
  chart: ChartState,
  way: "next" | "previous" | "up" | "down",
): Promise<void> {
  const { tab, camera } = chart;
  const anchor = tab.selection.value;
  const from = anchor && (await tab.locate({ anchor }));
  const { x, y } = chart.navigator.area;
  const span = spanToText(chart.visibleSpan);
  const time = from && BigInt(from.start) > timeAt(camera, x) ? from.start : `${timeAt(camera, x)}`;
  let where: Params = { row: Math.round(rowAt(camera, y)), time, span, way: "down" };
  if (from && (way === "up" || way === "down"))
    where = { row: Math.max(from.row + (way === "up" ? -1 : 1), 0), time, span, way };
  else if (from) where = { hit: from.hit, way };
  // A folded rank has no row of calls, so where all are folded the first one is opened.
  const unfolded = { ...where, row: 0, fold_tracks: false, folded: [] };
  const place =
    (await locateInRows(chart, where)) ?? (from ? null : await locateInRows(chart, unfolded));
  if (place) await reveal(chart, await tab.select({ anchor: place.anchor }));
}

/** A note sits at a time, halfway down a lane. */
export function gridOf(chart: ChartState): Grid {
  return {
    async nearest({ x, y }) {
      const time = `${nearestEdge(chart, x)}`;
      const row = Math.min(Math.floor(rowAt(chart.camera, y)), chart.extent.value.rows - 1);
      const { anchor } = await chart.tab.locate({ row: Math.max(row, 0), time });
      return { anchor, time: anchor.time ?? time };
    },
    async pointOf({ anchor, time }) {
      const { row, time: shown } = await chart.tab.locate({ anchor });
      // A note keeps to the clock of its anchor, which may be a rank's own.
      const at = BigInt(time) + BigInt(shown) - BigInt(anchor.time ?? shown);
      return () => ({ x: xOfTime(chart.camera, at), y: yOfRow(chart.camera, row + 0.5) });
    },
  };
}
