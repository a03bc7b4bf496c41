// A chart's canvas, with its gestures and all that floats over it.

import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CommentEditor } from "../notes/comment-editor.tsx";
import type { Grid } from "../notes/pin-gestures.ts";
import { Panels } from "../shell/panels.tsx";
import { useSize } from "../widgets/hooks.ts";
import { PointerGestures, turnWheel } from "./gestures.ts";
import { HoverTip } from "./hover-tip.tsx";
import { pointerHandlers } from "./pointer.ts";
import { SceneCanvas } from "./scene-canvas.tsx";
import type { TimeChart } from "./time-chart.ts";

interface Props {
  chart: TimeChart;
  /** The first is kept. */
  grid: Grid;
  label: string;
  /** Over the canvas, and under the panels. */
  children: ComponentChildren;
}

function hitToTellOf(chart: TimeChart): string | undefined {
  const hovered = chart.hovered.value;
  const isBusy = chart.tab.notes.isPlacingComment.value || chart.tab.notes.withHit(hovered?.id);
  return hovered && chart.hasTooltip(hovered) && !isBusy ? `${hovered.id}` : undefined;
}

function cursorOf(chart: TimeChart): string {
  const { notes } = chart.tab;
  if (notes.isPlacingComment.value) return "crosshair";
  if (notes.withHit(chart.hovered.value?.id)) return "pointer";
  return (chart.pointer.value?.y ?? Infinity) < chart.rulerHeight ? "col-resize" : "";
}

function Surface({ chart, grid, label, children }: Props): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const glass = useRef<HTMLDivElement>(null);
  const cursor = useComputed(() => cursorOf(chart));
  useSize(surface, chart.size);
  useLayoutEffect(() => {
    const gestures = new PointerGestures(chart.navigator, pointerHandlers(chart, grid));
    return glass.current ? gestures.listenTo(glass.current) : undefined;
  }, [chart]);
  return (
    <div
      class="surface"
      ref={surface}
      onWheel={(event) => turnWheel(chart.navigator, event.currentTarget, event)}
    >
      <div class="glass" ref={glass} style={{ cursor: cursor.value }}>
        <SceneCanvas label={label} picture={chart.picture} />
      </div>
      {children}
    </div>
  );
}

export function Stage(props: Props): JSX.Element {
  const { chart, grid } = props;
  return (
    <div class="stage">
      <Surface {...props} />
      <Panels tab={chart.tab} />
      {chart.size.value && <CommentEditor tab={chart.tab} grid={grid} room={chart.size.value} />}
      <HoverTip tab={chart.tab} canvas={chart} hit={() => hitToTellOf(chart)} />
    </div>
  );
}
