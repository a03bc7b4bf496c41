import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PointerGestures, turnWheel } from "../canvas/gestures.ts";
import { SceneCanvas } from "../canvas/scene-canvas.tsx";
import type { Report } from "../engine/replies.ts";
import { CommentEditor } from "../notes/comment-editor.tsx";
import { Panels } from "../shell/panels.tsx";
import { Tooltip } from "../shell/tooltip.tsx";
import { useFollowed, useSize } from "../widgets/hooks.ts";
import { Legend } from "../widgets/legend.tsx";
import type { ChartState } from "./chart-state.ts";
import { Labels } from "./labels.tsx";
import { Overview, overviewPreferences } from "./overview.tsx";
import { gridOf, pointerHandlers } from "./pointer.ts";

type Props = { chart: ChartState };

function HoverTip({ chart }: Props): JSX.Element | null {
  const hit = useComputed(() => {
    const hovered = chart.hovered.value;
    const isBusy = chart.tab.notes.isPlacingComment.value || chart.tab.notes.withHit(hovered?.id);
    return hovered?.isOnInk && !isBusy ? `${hovered.id}` : null;
  });
  const report = useFollowed(chart.tab, () => {
    const params = { hit: hit.value, brief: true };
    return params.hit ? () => chart.tab.call<Report>("ui.inspect", params) : null;
  });
  const [point, room] = [chart.pointer.value, chart.size.value];
  return hit.value && report && point && room ? (
    <Tooltip report={report} point={point} room={room} />
  ) : null;
}

function cursorOf(chart: ChartState): string {
  const { notes } = chart.tab;
  if (notes.isPlacingComment.value) return "crosshair";
  if (notes.withHit(chart.hovered.value?.id)) return "pointer";
  return (chart.pointer.value?.y ?? Infinity) < chart.extent.value.ruler_height ? "col-resize" : "";
}

function Surface({ chart }: Props): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const glass = useRef<HTMLDivElement>(null);
  const cursor = useComputed(() => cursorOf(chart));
  useSize(surface, chart.size);
  useLayoutEffect(() => {
    const gestures = new PointerGestures(chart.navigator, pointerHandlers(chart));
    return glass.current ? gestures.listenTo(glass.current) : undefined;
  }, [chart]);
  return (
    <div
      class="surface"
      ref={surface}
      onWheel={(event) => turnWheel(chart.navigator, event.currentTarget, event)}
    >
      <div class="glass" ref={glass} style={{ cursor: cursor.value }}>
        <SceneCanvas label={`Pipeline chart of ${chart.tab.name}`} picture={chart.picture} />
      </div>
      <Labels chart={chart} />
      {chart.extent.value.rows === 0 && (
        <p class="waiting">
          {chart.look.value.hide_flushed
            ? "There are no ops but flushed ones, which are hidden."
            : "This trace has no ops."}
        </p>
      )}
    </div>
  );
}

export function Chart({ chart }: Props): JSX.Element {
  const { preferences, theme } = chart.tab.app;
  const { legend, legend_has_more } = chart.extent.value;
  return (
    <div class="pipeline">
      <div class="chart">
        <div class="stage">
          <Surface chart={chart} />
          <Panels tab={chart.tab} />
          {chart.size.value && (
            <CommentEditor tab={chart.tab} grid={gridOf(chart)} room={chart.size.value} />
          )}
          <HoverTip chart={chart} />
        </div>
        {preferences.get("legend", true).value && legend.length > 0 && (
          <Legend entries={legend} hasMore={legend_has_more} colors={theme.colors} />
        )}
      </div>
      {overviewPreferences(preferences).isShown.value && <Overview chart={chart} />}
    </div>
  );
}
