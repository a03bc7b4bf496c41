import type { JSX } from "preact";
import { FitButton, ZoomButtons } from "../canvas/zoom-buttons.tsx";
import { formatDuration } from "../widgets/format.ts";
import type { ChartState } from "./chart-state.ts";

export function ZoomControls({ chart }: { chart: ChartState }): JSX.Element {
  const { navigator } = chart;
  const inSight = BigInt(Math.round(navigator.area.width / chart.camera.xScale));
  return (
    <>
      <ZoomButtons what="time" step={2} zoom={(factor) => navigator.zoom(factor, 1)}>
        <span class="in-sight" title="In sight">
          {formatDuration(inSight)}
        </span>
      </ZoomButtons>
      <FitButton what="trace" fit={() => chart.fitWhole()} />
    </>
  );
}
