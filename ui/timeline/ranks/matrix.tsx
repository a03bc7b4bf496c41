import { useComputed, useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent, TargetedWheelEvent } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../canvas/camera.ts";
import { pointIn } from "../../canvas/gestures.ts";
import { hitTest } from "../../canvas/hit-test.ts";
import { middleOf } from "../../canvas/navigator.ts";
import { NO_SHIFT, type Point } from "../../canvas/scene.ts";
import { SceneCanvas } from "../../canvas/scene-canvas.tsx";
import { useStillScene } from "../../canvas/still-scene.ts";
import { ZoomButtons } from "../../canvas/zoom-buttons.tsx";
import type { Params } from "../../engine/engine.ts";
import { saveFigure } from "../../shell/save-view.ts";
import { Choice } from "../../widgets/fields.tsx";
import { useFollowed } from "../../widgets/hooks.ts";
import { Region } from "../../widgets/region.tsx";
import type { Square } from "./matrix-square.ts";
import { boxOfCell, holding, squareParams, within, zoomed } from "./matrix-square.ts";
import { MATRIX_CHOICES, type RankState } from "./state.ts";

const ZOOM_PER_PIXEL = 0.004;
const DRAG_PIXELS = 4;
const FIGURE_SIZE = { width: 860, height: 720 };
const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};
const LABELS = {
  quantity: "Quantity",
  statistic: "Statistic",
  direction: "Direction",
  scale: "Scale",
};

/** The reply to ui.cell. */
export interface CellWords {
  pair: string;
  figures: string;
}

function MatrixChoices({ ranks }: { ranks: RankState }): JSX.Element {
  const { isJob } = ranks;
  const choices = {
    ...MATRIX_CHOICES,
    ...(!isJob && { quantity: { count: "count", time: "time" } }),
  };
  return (
    <>
      {(Object.keys(choices) as (keyof typeof choices)[]).map((name) => (
        <Choice
          key={name}
          label={LABELS[name]}
          value={ranks.choices.value[name] || (Object.keys(choices[name])[0] ?? "")}
          choices={choices[name]}
          onEdit={(value) => ranks.choose({ [name]: value })}
        />
      ))}
    </>
  );
}

/** The wheel zooms, a drag pans, and a click lists a cell's messages; so do the arrows and Enter. */
export function Matrix({ ranks }: { ranks: RankState }): JSX.Element {
  const { tab, extent } = ranks.chart;
  const frame = useRef<HTMLDivElement>(null);
  const pointer = useSignal<Point | null>(null);
  const press = useRef<{ point: Point; square: Square; isDrag: boolean } | null>(null);
  const chosen = useSignal<Square | null>(null);
  const whole = (): number => extent.value.matrix_side;
  const square = (): Square => chosen.value ?? { x: 0, y: 0, side: whole() };
  const plan = (): Params => ({
    ...ranks.matrixParams(),
    ...squareParams(square()),
    view: "matrix",
  });
  const { scene, picture } = useStillScene(tab, frame, plan);
  const drawnBox = () => scene.value?.guides(NO_SHIFT)[0];

  function cellAt(point: Point | null): string | null {
    const hit = point && scene.value && hitTest(scene.value, NO_SHIFT, point);
    return hit?.isOnInk ? `${hit.id}` : null;
  }
  /** The cell that the keys are at, until the pointer or the focus moves. */
  const cursor = useSignal<Point | null>(null);
  const cursorBox = useComputed(() => {
    const box = drawnBox();
    return cursor.value && box ? boxOfCell(square(), cursor.value, box) : null;
  });
  const hovered = useComputed(() =>
    cellAt(cursorBox.value ? middleOf(cursorBox.value) : pointer.value),
  );
  const words = useFollowed(tab, () => {
    const params = { ...ranks.matrixParams(), cell: hovered.value };
    return params.cell ? () => tab.call<CellWords>("ui.cell", params) : null;
  });

  function zoom(factor: number, fixed: Point = { x: 0.5, y: 0.5 }): void {
    cursor.value = null;
    chosen.value = zoomed(square(), factor, fixed, whole());
  }
  function onWheel(event: TargetedWheelEvent<HTMLDivElement>): void {
    const [box, { x, y }] = [drawnBox(), pointIn(event.currentTarget, event)];
    event.preventDefault();
    if (!box) return;
    const fixed = {
      x: clamp((x - box.x) / box.width, 0, 1),
      y: clamp(1 - (y - box.y) / box.height, 0, 1),
    };
    zoom(Math.exp(-clamp(event.deltaY, -200, 200) * ZOOM_PER_PIXEL), fixed);
  }
  function onPointerMove(event: TargetedPointerEvent<HTMLDivElement>): void {
    const [box, point, held] = [drawnBox(), pointIn(event.currentTarget, event), press.current];
    pointer.value = point;
    cursor.value = null;
    if (!box || !held) return;
    const [across, down] = [point.x - held.point.x, point.y - held.point.y];
    const { x, y, side } = held.square;
    held.isDrag ||= Math.hypot(across, down) > DRAG_PIXELS;
    if (held.isDrag)
      chosen.value = within(
        { x: x - (across * side) / box.width, y: y + (down * side) / box.height, side },
        whole(),
      );
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.shiftKey || event.altKey || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step) {
      ranks.cell.value = hovered.value;
      return;
    }
    const from = cursor.value;
    const { x, y } = from ? { x: from.x + step.x, y: from.y + step.y } : square();
    const inside = (place: number): number => clamp(Math.round(place), 0, whole() - 1);
    cursor.value = { x: inside(x), y: inside(y) };
    chosen.value = chosen.value && holding(chosen.value, cursor.value);
  }

  const save = (): void => saveFigure(tab, "matrix", { ...plan(), ...FIGURE_SIZE });
  const marked = cursorBox.value;

  return (
    <Region class="dock matrix" name="Matrix">
      <header class="row">
        <MatrixChoices ranks={ranks} />
      </header>
      <div
        class="matrix-cells"
        role="application"
        aria-label="Cells: the arrows move, and Enter lists the messages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys of its own
        tabIndex={0}
        onKeyDown={onKeyDown}
        onBlur={() => {
          cursor.value = null;
        }}
        ref={frame}
        style={{ cursor: hovered.value ? "pointer" : "" }}
        onWheel={onWheel}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = {
            point: pointIn(event.currentTarget, event),
            square: square(),
            isDrag: false,
          };
        }}
        onPointerMove={onPointerMove}
        onPointerUp={() => {
          if (press.current && !press.current.isDrag)
            ranks.cell.value = cellAt(press.current.point);
          press.current = null;
        }}
        onPointerLeave={() => {
          pointer.value = null;
        }}
      >
        <SceneCanvas label="Communication matrix" picture={picture} />
        {marked && (
          <div
            class="cursor"
            style={{
              left: `${marked.x}px`,
              top: `${marked.y}px`,
              width: `${marked.width}px`,
              height: `${marked.height}px`,
            }}
          />
        )}
      </div>
      {words && <output>{`${words.pair}: ${words.figures}`}</output>}
      <div class="row matrix-foot">
        <ZoomButtons what="the matrix" step={2} zoom={(factor) => zoom(factor)} />
        <button type="button" class="quiet" title="Save as SVG" onClick={save}>
          SVG
        </button>
      </div>
    </Region>
  );
}
