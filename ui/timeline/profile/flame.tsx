import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { pointIn, tracking } from "../../canvas/gestures.ts";
import { hitTest } from "../../canvas/hit-test.ts";
import { NO_SHIFT, type Point } from "../../canvas/scene.ts";
import { SceneCanvas } from "../../canvas/scene-canvas.tsx";
import { useStillScene } from "../../canvas/still-scene.ts";
import type { Params } from "../../engine/engine.ts";
import type { Anchor, TableSlice } from "../../engine/replies.ts";
import { formatValue } from "../../widgets/format.ts";
import { useFollowed } from "../../widgets/hooks.ts";
import type { ProfileState } from "./state.ts";

/** The engine draws as many levels as there are, up to this height. */
const TALLEST = 4000;

export function flameParams(profile: ProfileState): Params {
  return {
    ...profile.params(),
    view: "flame",
    by: profile.flameWeight.value,
    path: profile.flameFocus.value,
    search: profile.chart.tab.search.finder.overlay,
  };
}

function describe({ columns, results: [row] }: TableSlice): string {
  if (!row) return "";
  const figures = columns
    .filter(({ name, title }) => title && name !== "name" && row[name] !== null)
    .map(({ name, title, type, unit }) => `${title} ${formatValue(type, row[name], unit)}`);
  return [...figures, row.name].join("  ·  ");
}

/** A click widens a box and highlights its ranges. The top-down tree has the same as text. */
export function Flame({ profile }: { profile: ProfileState }): JSX.Element {
  const { tab } = profile.chart;
  const frame = useRef<HTMLDivElement>(null);
  const pointer = useSignal<Point | null>(null);
  const { scene, picture } = useStillScene(tab, frame, () => ({
    ...flameParams(profile),
    height: TALLEST,
  }));
  const pathAt = (point: Point | null): string | undefined =>
    point && scene.value ? hitTest(scene.value, NO_SHIFT, point)?.id.toString() : undefined;
  const rowOf = (path: string): Promise<TableSlice> =>
    tab.call("trace.table", { ...profile.params(), table: "tree", path });
  const hoveredPath = useComputed(() => pathAt(pointer.value));
  const hovered = useFollowed(tab, () => {
    const path = hoveredPath.value;
    return path ? () => rowOf(path) : null;
  });

  async function choose(path: string): Promise<void> {
    profile.flameFocus.value = path;
    const [row] = (await rowOf(path)).results;
    if (row) await profile.choose(path, row.anchor as Anchor, true);
    else profile.chart.highlight.value = null;
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="dock-rows" ref={frame} tabIndex={0}>
        <div
          class="flame"
          style={{ height: `${scene.value?.size.height ?? 0}px` }}
          {...tracking(pointer)}
          onPointerUp={(event) => {
            const path = event.button === 0 && pathAt(pointIn(event.currentTarget, event));
            if (path) tab.app.attempt(choose(path));
          }}
        >
          <SceneCanvas label="Flame graph" picture={picture} />
        </div>
      </div>
      <div class="row dock-foot">
        <span class="position">
          {(hovered && describe(hovered)) || "Click a box to widen it, and the top one to go back."}
        </span>
      </div>
    </>
  );
}
