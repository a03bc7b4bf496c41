import type { JSX } from "preact";
import { Stage } from "../canvas/stage.tsx";
import { Legend } from "../widgets/legend.tsx";
import type { ChartState } from "./chart-state.ts";
import { Activity, isActivityShown } from "./explain/activity.tsx";
import { DifferenceCurve } from "./explain/two-runs-view.tsx";
import { gridOf } from "./grid.ts";
import { Labels } from "./labels.tsx";
import { Overview, overviewPreferences } from "./overview.tsx";

export function Chart({ chart }: { chart: ChartState }): JSX.Element {
  const { preferences, theme } = chart.tab.app;
  const { legend, legend_has_more } = chart.extent.value;
  const hasOps = chart.extent.value.rows > 0;
  const tool = chart.tab.dock.value;
  return (
    <div class="pipeline">
      <div class="chart">
        <Stage chart={chart} grid={gridOf(chart)} label={`Pipeline chart of ${chart.tab.name}`}>
          <Labels chart={chart} />
          {!hasOps && (
            <p class="waiting">
              {chart.look.value.hide_flushed
                ? "There are no ops but flushed ones, which are hidden."
                : "This trace has no ops."}
            </p>
          )}
        </Stage>
        {hasOps && isActivityShown(preferences).value && <Activity chart={chart} />}
        <DifferenceCurve chart={chart} />
        {preferences.get("legend", true).value && legend.length > 0 && (
          <Legend entries={legend} hasMore={legend_has_more} colors={theme.colors} />
        )}
        {tool && <tool.Body tab={chart.tab} />}
      </div>
      {overviewPreferences(preferences).isShown.value && <Overview chart={chart} />}
    </div>
  );
}
