// What a pointer does on any chart of time against rows, other than moving it.
import { clickForNotes, dragNote, type Grid } from "../notes/pin-gestures.ts";
import { isUnderInspector } from "../shell/inspector.tsx";
import { timeAt } from "./camera.ts";
import type { Drag, GestureHandlers } from "./gestures.ts";
import type { Point } from "./scene.ts";
import type { TimeChart } from "./time-chart.ts";

export function nearestEdge(chart: TimeChart, x: number): bigint {
  return timeAt(chart.camera, x + chart.camera.xScale / 2);
}

function dragAlongRuler(chart: TimeChart, start: Point): Drag {
  const origin = nearestEdge(chart, start.x);
  const move = ({ x }: Point): void => chart.selectBetween(origin, nearestEdge(chart, x));
  return { move, end: move };
}

export function pointerHandlers(chart: TimeChart, grid: Grid): GestureHandlers {
  const { tab } = chart;
  const isOnRuler = (point: Point): boolean => point.y < chart.rulerHeight;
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
