import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp, rowAt } from "../canvas/camera.ts";
import { turnWheel } from "../canvas/gestures.ts";
import { isOverviewShown, OverviewStrip } from "../canvas/overview-strip.tsx";
import type { Point } from "../canvas/scene.ts";
import { latestOnly } from "../engine/latest.ts";
import type { Preferences } from "../shell/preferences.ts";
import { Region } from "../widgets/region.tsx";
import { ResizeHandle } from "../widgets/resize-handle.tsx";
import type { ChartState } from "./chart-state.ts";
import { placeOfRow } from "./moves.ts";

const COMPACT_WIDTH = 20;

type Props = { chart: ChartState };

export function overviewPreferences(preferences: Preferences): {
  isShown: Signal<boolean>;
  isCompact: Signal<boolean>;
  width: Signal<number>;
} {
  return {
    isShown: isOverviewShown(preferences),
    isCompact: preferences.get("overview.compact", false),
    width: preferences.get("overview.width", 96),
  };
}

function ViewportMark({ chart }: Props): JSX.Element {
  const { y, height } = chart.navigator.area;
  const shareAt = (edge: number): number =>
    clamp(rowAt(chart.camera, edge) / Math.max(chart.extent.value.rows, 1), 0, 1) * 100;
  const style = { "--top": `${shareAt(y)}%`, "--height": `${shareAt(y + height) - shareAt(y)}%` };
  return <div class="viewport-mark" style={style} />;
}

function Strip({ chart }: Props): JSX.Element {
  const { tab, navigator } = chart;

  const [run] = useState(() => latestOnly((error) => tab.app.reportInBackground(error)));

  function goTo(share: Point): void {
    run(async () => {
      const place = await placeOfRow(chart, share.y * chart.extent.value.rows);
      if (place) navigator.moveTo(navigator.showing(BigInt(place.time), place.row, 0.5));
    });
  }

  return (
    <OverviewStrip
      tab={tab}
      label="The whole trace; the hotter the edge, the longer a phase there"
      plan={() => ({ ...chart.look.value, query: chart.query.overlay.query })}
      goTo={goTo}
      onWheel={(event) => event.ctrlKey || turnWheel(navigator, event.currentTarget, event)}
    >
      <ViewportMark chart={chart} />
    </OverviewStrip>
  );
}

export function Overview({ chart }: Props): JSX.Element {
  const { isShown, isCompact, width } = overviewPreferences(chart.tab.app.preferences);
  const toggle = (setting: Signal<boolean>) => (): void => {
    setting.value = !setting.value;
  };
  return (
    <Region
      class="overview"
      name="Overview"
      style={{ width: `${isCompact.value ? COMPACT_WIDTH : width.value}px` }}
    >
      <header style={{ height: `${chart.extent.value.ruler_height}px` }}>
        <button
          type="button"
          aria-label={isCompact.value ? "Expand the overview" : "Compact the overview"}
          onClick={toggle(isCompact)}
        >
          {isCompact.value ? "«" : "»"}
        </button>
        {!isCompact.value && (
          <button
            type="button"
            aria-label="Hide the overview"
            title="Hide the overview (M)"
            onClick={toggle(isShown)}
          >
            ×
          </button>
        )}
      </header>
      <Strip chart={chart} />
      {!isCompact.value && (
        <ResizeHandle
          label="Width of the overview"
          edge="left"
          size={width}
          smallest={48}
          largest={480}
        />
      )}
    </Region>
  );
}
