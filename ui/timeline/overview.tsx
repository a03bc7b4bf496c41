import type { JSX } from "preact";
import { aimed, clamp } from "../canvas/camera.ts";
import { OverviewStrip } from "../canvas/overview-strip.tsx";
import type { Point } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import { Region } from "../widgets/region.tsx";
import type { ChartState } from "./chart-state.ts";

type Props = { chart: ChartState };

function ViewportMark({ chart }: Props): JSX.Element {
  const { first, end } = chart.whole();
  const shareAt = (time: bigint): number =>
    clamp(Number(time - first) / Math.max(Number(end - first), 1), 0, 1) * 100;
  const [left, right] = [shareAt(chart.visibleSpan.first), shareAt(chart.visibleSpan.end)];
  return (
    <div class="viewport-mark" style={{ "--left": `${left}%`, "--width": `${right - left}%` }} />
  );
}

export function Overview({ chart }: Props): JSX.Element {
  const { tab, navigator } = chart;

  function plan(): Params {
    const { hidden, fold_names } = chart.look.value;
    return { hidden, fold_names, ...chart.highlight.value?.params };
  }

  function goTo(share: Point): void {
    const { first, end } = chart.whole();
    const time = first + BigInt(Math.round(share.x * Number(end - first)));
    const { x, width } = navigator.area;
    navigator.moveTo(aimed(chart.camera, time, chart.camera.row, { x: x + width / 2, y: 0 }));
  }

  return (
    <Region class="time-overview" name="Overview">
      <OverviewStrip
        tab={tab}
        label="The whole trace; the higher, the more ranges start there"
        plan={plan}
        goTo={goTo}
      >
        <ViewportMark chart={chart} />
      </OverviewStrip>
    </Region>
  );
}
