import type { Signal } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { aimed, clamp } from "../canvas/camera.ts";
import { pointIn } from "../canvas/gestures.ts";
import { SceneCanvas } from "../canvas/scene-canvas.tsx";
import { useStillScene } from "../canvas/still-scene.ts";
import type { ChartState } from "./chart-state.ts";

type Props = { chart: ChartState };

export function isOverviewShown(chart: ChartState): Signal<boolean> {
  return chart.tab.app.preferences.get("overview", true);
}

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
  const strip = useRef<HTMLDivElement>(null);
  const { picture } = useStillScene(tab, strip, () => ({
    view: "overview",
    hidden: chart.look.value.hidden,
    fold_names: chart.look.value.fold_names,
    ...chart.highlight.value?.params,
    search: tab.search.finder.overlay,
    notes: tab.notes.list.value.length > 0,
  }));

  function goToPointer(event: TargetedPointerEvent<HTMLDivElement>): void {
    const share = pointIn(event.currentTarget, event).x / event.currentTarget.clientWidth;
    const { first, end } = chart.whole();
    const time = first + BigInt(Math.round(clamp(share, 0, 1) * Number(end - first)));
    const { x, width } = navigator.area;
    navigator.moveTo(aimed(chart.camera, time, chart.camera.row, { x: x + width / 2, y: 0 }));
  }

  return (
    <section class="time-overview" aria-label="Overview">
      <div
        class="strip"
        ref={strip}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          tab.app.beforeJump();
          goToPointer(event);
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && goToPointer(event)
        }
      >
        <SceneCanvas
          label="The whole trace; the higher, the more ranges start there"
          picture={picture}
        />
        <ViewportMark chart={chart} />
      </div>
    </section>
  );
}
