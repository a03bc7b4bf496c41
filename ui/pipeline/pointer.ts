// What a pointer does on the chart, other than moving it.
import type { GestureHandlers } from "../canvas/gestures.ts";
import type { ChartState } from "./chart-state.ts";

export function pointerHandlers(chart: ChartState): GestureHandlers {
  const { tab } = chart;
  return {
    hover(point) {
      chart.pointer.value = point;
    },
    click(point) {
      const hit = chart.hitAt(point);
      if (hit) tab.app.attempt(tab.select({ hit: `${hit.id}` }));
      else tab.selection.value = null;
    },
    beginDrag: () => null,
  };
}
