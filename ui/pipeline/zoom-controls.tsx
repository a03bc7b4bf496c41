import type { JSX } from "preact";
import type { ChartState } from "./chart-state.ts";
import { fitWhole } from "./moves.ts";

function percentage(share: number): string {
  const percent = share * 100;
  if (percent < 1e-5) return `${percent.toExponential(0)}%`;
  return `${percent >= 10 ? Math.round(percent) : Number(percent.toPrecision(2))}%`;
}

function AxisZoom({ chart, axis }: { chart: ChartState; axis: "x" | "y" }): JSX.Element {
  const { camera, navigator } = chart;
  const isTime = axis === "x";
  const name = isTime ? "cycles" : "rows";
  const share = isTime ? camera.xScale / chart.cell().width : camera.yScale / chart.cell().height;
  const zoom = (factor: number) => (): void =>
    navigator.zoom(isTime ? factor : 1, isTime ? 1 : factor);
  return (
    <span class="zoom">
      <span class="muted">{axis.toUpperCase()}</span>
      <button type="button" aria-label={`Zoom ${name} out`} onClick={zoom(Math.SQRT1_2)}>
        −
      </button>
      <button
        type="button"
        class="share"
        aria-label={`${percentage(share)}; reset ${name}`}
        title={`Reset ${name} to 100%`}
        onClick={() => navigator.resetZoom(axis)}
      >
        {percentage(share)}
      </button>
      <button type="button" aria-label={`Zoom ${name} in`} onClick={zoom(Math.SQRT2)}>
        +
      </button>
    </span>
  );
}

export function ZoomControls({ chart }: { chart: ChartState }): JSX.Element {
  return (
    <>
      <AxisZoom chart={chart} axis="x" />
      <AxisZoom chart={chart} axis="y" />
      <button type="button" title="Fit the whole trace (0)" onClick={() => fitWhole(chart)}>
        Fit
      </button>
    </>
  );
}
