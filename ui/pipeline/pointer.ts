// What a pointer does on the chart, other than moving it.
import { rowAt, timeAt, xOfTime, yOfRow } from "../canvas/camera.ts";
import type { Drag, GestureHandlers } from "../canvas/gestures.ts";
import type { Point } from "../canvas/scene.ts";
import { clickForNotes, dragNote, type Grid } from "../notes/pin-gestures.ts";
import { isUnderInspector } from "../shell/inspector.tsx";
import type { ChartState } from "./chart-state.ts";
import { placeOfRow } from "./moves.ts";

function nearestEdge(chart: ChartState, x: number): bigint {
  return timeAt(chart.camera, x + chart.camera.xScale / 2);
}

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

function dragAlongRuler(chart: ChartState, start: Point): Drag {
  const origin = nearestEdge(chart, start.x);
  const move = ({ x }: Point): void => {
    const time = nearestEdge(chart, x);
    const [first, end] = time < origin ? [time, origin] : [origin, time];
    chart.span.value = first < end ? { first, end } : null;
  };
  return { move, end: move };
}

export function pointerHandlers(chart: ChartState): GestureHandlers {
  const { tab } = chart;
  const grid = gridOf(chart);
  const isOnRuler = (point: Point): boolean => point.y < chart.extent.value.ruler_height;
  return {
    hover(point) {
      chart.pointer.value = point;
    },
    click(point, event) {
      const hit = chart.hitAt(point);
      tab.isInspectorLow.value = isUnderInspector(tab, point, chart.size.value);
      if (isOnRuler(point)) chart.span.value = null;
      else if (clickForNotes(tab, grid, point, hit?.id, event)) chart.pointer.value = point;
      else if (hit) tab.app.attempt(tab.select({ hit: `${hit.id}` }));
      else tab.selection.value = null;
    },
    beginDrag(start) {
      const note = tab.notes.withHit(chart.hitAt(start)?.id);
      if (note) return dragNote(tab, grid, note, start);
      return isOnRuler(start) ? dragAlongRuler(chart, start) : null;
    },
  };
}
