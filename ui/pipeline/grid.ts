import { rowAt, xOfTime, yOfRow } from "../canvas/camera.ts";
import { nearestEdge } from "../canvas/pointer.ts";
import type { Grid } from "../notes/pin-gestures.ts";
import type { ChartState } from "./chart-state.ts";
import { placeOfRow } from "./moves.ts";

/** A note sits on the edge of a cycle, halfway down a row. */
export function gridOf(chart: ChartState): Grid {
  return {
    async nearest({ x, y }) {
      const time = `${nearestEdge(chart, x)}`;
      const place = await placeOfRow(chart, rowAt(chart.camera, y));
      if (!place) throw new Error("there is no op to tie a note to");
      return { anchor: place.anchor, time };
    },
    async pointOf({ anchor, time }) {
      const { row } = await chart.tab.locate({ anchor });
      return () => ({ x: xOfTime(chart.camera, BigInt(time)), y: yOfRow(chart.camera, row + 0.5) });
    },
  };
}
