// A strip along the chart that shows a whole span of cycles, whatever the zoom.
import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp, timeAt } from "../../canvas/camera.ts";
import { type GestureHandlers, PointerGestures } from "../../canvas/gestures.ts";
import type { Point } from "../../canvas/scene.ts";
import { SceneCanvas } from "../../canvas/scene-canvas.tsx";
import { useStillScene } from "../../canvas/still-scene.ts";
import { type Span, spanToText } from "../../canvas/time-chart.ts";
import type { Params } from "../../engine/engine.ts";
import { Region } from "../../widgets/region.tsx";
import type { ChartState } from "../chart-state.ts";
import { jumpToCycle } from "../moves.ts";

interface Props {
  chart: ChartState;
  label: string;
  height: number;
  /** Of the scene. It may read signals. */
  plan(): Params;
  /** Kept at the pointer's place along the tracks, from 0 to 1, and their width. */
  hovered?: Signal<{ share: number; width: number } | null>;
  children?: ComponentChildren;
}

function cyclesOf(chart: ChartState): Span {
  return chart.stripSpan.value ?? chart.whole();
}

export function stripParams(chart: ChartState): Params {
  return { cycles: chart.stripSpan.value ? spanToText(chart.stripSpan.value) : undefined };
}

function Mark({ chart, span, kind }: { chart: ChartState; span: Span; kind: string }): JSX.Element {
  const { first, end } = cyclesOf(chart);
  const percent = (time: bigint): number =>
    clamp(Number(time - first) / Number(end - first), 0, 1) * 100;
  const left = percent(span.first);
  const style = { "--left": `${left}%`, "--width": `${percent(span.end) - left}%` };
  return <div class={kind} style={style} />;
}

/** On its own, since it changes with every move of the camera. */
function SightMark({ chart }: { chart: ChartState }): JSX.Element {
  const { x, width } = chart.navigator.area;
  const span = { first: timeAt(chart.camera, x), end: timeAt(chart.camera, x + width) };
  return <Mark chart={chart} span={span} kind="sight-mark" />;
}

function handlersFor({ chart, hovered }: Props, tracks: HTMLElement): GestureHandlers {
  const shareAt = ({ x }: Point): number => clamp(x / tracks.clientWidth, 0, 1);
  const cycleAt = (point: Point): bigint => {
    const { first, end } = cyclesOf(chart);
    return first + BigInt(Math.round(shareAt(point) * Number(end - first)));
  };
  return {
    hover(point) {
      if (hovered) hovered.value = point && { share: shareAt(point), width: tracks.clientWidth };
    },
    click: (point) => chart.tab.app.attempt(jumpToCycle(chart, cycleAt(point))),
    beginDrag(start) {
      const move = (point: Point): void => chart.selectBetween(cycleAt(start), cycleAt(point));
      return { move, end: move };
    },
  };
}

export function TimeStrip(props: Props): JSX.Element {
  const { chart, label, height, plan, children } = props;
  const strip = useRef<HTMLElement>(null);
  const tracks = useRef<HTMLDivElement>(null);
  const { scene, picture } = useStillScene(chart.tab, strip, () => ({
    ...stripParams(chart),
    ...plan(),
  }));
  useLayoutEffect(() => {
    const element = tracks.current;
    if (element)
      return new PointerGestures(chart.navigator, handlersFor(props, element)).listenTo(element);
  }, [chart]);
  const span = chart.span.value;
  return (
    <Region class="time-strip" name={label} ref={strip} style={{ height: `${height}px` }}>
      {scene.value && <SceneCanvas label={label} picture={picture} />}
      <div class="tracks" ref={tracks} style={{ left: `${chart.extent.value.strip_gutter}px` }}>
        {!scene.value && chart.tab.isLoading && (
          <p class="hint">This is drawn once the trace has loaded.</p>
        )}
        {span && <Mark chart={chart} span={span} kind="span-mark" />}
        <SightMark chart={chart} />
      </div>
      {children}
    </Region>
  );
}
