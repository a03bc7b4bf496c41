import type { JSX } from "preact";
import { FitButton, percentage, ZoomButtons } from "../canvas/zoom-buttons.tsx";
import type { ChartState } from "./chart-state.ts";

function AxisZoom({ chart, axis }: { chart: ChartState; axis: "x" | "y" }): JSX.Element {
  const { camera, navigator } = chart;
  const isTime = axis === "x";
  const name = isTime ? "time" : "rows";
  const share = isTime ? camera.xScale / chart.cell().width : camera.yScale / chart.cell().height;
  const zoom = (factor: number): void => navigator.zoom(isTime ? factor : 1, isTime ? 1 : factor);
  return (
    <span class="zoom">
      <span class="muted">{axis.toUpperCase()}</span>
      <ZoomButtons what={name} step={Math.SQRT2} zoom={zoom}>
        <button
          type="button"
          class="share"
          aria-label={`${percentage(share)}; reset ${name}`}
          title={`Reset ${name} to 100%`}
          onClick={() => navigator.resetZoom(axis)}
        >
          {percentage(share)}
        </button>
      </ZoomButtons>
    </span>
  );
}

export function ZoomControls({ chart }: { chart: ChartState }): JSX.Element {
  return (
    <>
      <AxisZoom chart={chart} axis="x" />
      <AxisZoom chart={chart} axis="y" />
      <FitButton what="trace" fit={() => chart.fitWhole()} />
    </>
  );
}
