import type { ComponentChildren, JSX } from "preact";
import { isOverviewShown } from "../canvas/overview-strip.tsx";
import { Stage } from "../canvas/stage.tsx";
import type { ChartState } from "./chart-state.ts";
import { Labels } from "./labels.tsx";
import { gridOf } from "./moves.ts";
import { Overview } from "./overview.tsx";

/** The children go below it. */
export function Chart(props: { chart: ChartState; children: ComponentChildren }): JSX.Element {
  const { chart } = props;
  const { rows, domains, job } = chart.extent.value;
  return (
    <div class="chart timeline">
      {isOverviewShown(chart.tab.app.preferences).value && <Overview chart={chart} />}
      <Stage chart={chart} grid={gridOf(chart)} label={`Timeline of ${chart.tab.name}`}>
        <Labels chart={chart} />
        {rows === 0 && (
          <p class="waiting">
            {job
              ? "Every rank is removed. Press H to choose some."
              : domains.length > 0
                ? "Every domain is hidden. Press H to choose some."
                : "This trace has no ranges, marks or counters."}
          </p>
        )}
      </Stage>
      {props.children}
    </div>
  );
}
