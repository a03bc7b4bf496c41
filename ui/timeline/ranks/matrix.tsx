import { useComputed, useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent, TargetedWheelEvent } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../canvas/camera.ts";
import { pointIn } from "../../canvas/gestures.ts";
import { hitTest } from "../../canvas/hit-test.ts";
import { NO_SHIFT, type Point } from "../../canvas/scene.ts";
import { SceneCanvas } from "../../canvas/scene-canvas.tsx";
import { useStillScene } from "../../canvas/still-scene.ts";
import type { Params } from "../../engine/engine.ts";
import { saveFile } from "../../shell/files.ts";
import { Choice } from "../../widgets/fields.tsx";
import { useFollowed } from "../../widgets/hooks.ts";
import { MATRIX_CHOICES, type RankState } from "./state.ts";

const ZOOM_PER_PIXEL = 0.004;
const DRAG_PIXELS = 4;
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

/** The square that is in sight: its first sender and receiver, and how many of each it has. */
interface Window extends Point {
  side: number;
}

function within({ x, y, side }: Window, whole: number): Window {
  return { x: clamp(x, 0, whole - side), y: clamp(y, 0, whole - side), side };
}

/** `fixed` stays where it is. Both of its parts run from 0 to 1. */
function zoomed(window: Window, factor: number, fixed: Point, whole: number): Window {
  const side = clamp(window.side / factor, Math.min(2, whole), whole);
  const shrinkage = window.side - side;
  return within(
    { x: window.x + shrinkage * fixed.x, y: window.y + shrinkage * fixed.y, side },
    whole,
  );
}

function windowParams({ x, y, side }: Window): Params {
  const range = (first: number): string =>
    `${Math.round(first)}:${Math.round(first) + Math.round(side)}`;
  return { senders: range(x), receivers: range(y) };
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

/** The wheel zooms, a drag pans, and a click lists a cell's messages. */
export function Matrix({ ranks }: { ranks: RankState }): JSX.Element {
  const { tab, extent } = ranks.chart;
  const frame = useRef<HTMLDivElement>(null);
  const pointer = useSignal<Point | null>(null);
  const press = useRef<{ point: Point; window: Window; isDrag: boolean } | null>(null);
  const chosen = useSignal<Window | null>(null);
  const whole = (): number => extent.value.matrix_side;
  const window = (): Window => chosen.value ?? { x: 0, y: 0, side: whole() };
  const plan = (): Params => ({
    ...ranks.matrixParams(),
    ...windowParams(window()),
    view: "matrix",
  });
  const { scene, picture } = useStillScene(tab, frame, plan);
  const square = () => scene.value?.guides(NO_SHIFT)[0];

  function cellAt(point: Point | null): string | null {
    const hit = point && scene.value && hitTest(scene.value, NO_SHIFT, point);
    return hit?.isOnInk ? `${hit.id}` : null;
  }
  const hovered = useComputed(() => cellAt(pointer.value));
  const words = useFollowed(tab, () => {
    const params = { ...ranks.matrixParams(), cell: hovered.value };
    return params.cell ? () => tab.call<CellWords>("ui.cell", params) : null;
  });

  function zoom(factor: number, fixed: Point = { x: 0.5, y: 0.5 }): void {
    chosen.value = zoomed(window(), factor, fixed, whole());
  }
  function onWheel(event: TargetedWheelEvent<HTMLDivElement>): void {
    const [box, { x, y }] = [square(), pointIn(event.currentTarget, event)];
    event.preventDefault();
    if (!box) return;
    const fixed = {
      x: clamp((x - box.x) / box.width, 0, 1),
      y: clamp(1 - (y - box.y) / box.height, 0, 1),
    };
    zoom(Math.exp(-clamp(event.deltaY, -200, 200) * ZOOM_PER_PIXEL), fixed);
  }
  function onPointerMove(event: TargetedPointerEvent<HTMLDivElement>): void {
    const [box, point, held] = [square(), pointIn(event.currentTarget, event), press.current];
    pointer.value = point;
    if (!box || !held) return;
    const [across, down] = [point.x - held.point.x, point.y - held.point.y];
    const { x, y, side } = held.window;
    held.isDrag ||= Math.hypot(across, down) > DRAG_PIXELS;
    if (held.isDrag)
      chosen.value = within(
        { x: x - (across * side) / box.width, y: y + (down * side) / box.height, side },
        whole(),
      );
  }
  async function save(): Promise<void> {
    const params = { ...plan(), width: 860, height: 720, theme: tab.app.theme.name.value };
    saveFile(`${tab.name}.matrix.svg`, new Blob([await tab.bytes("trace.figure", params)]));
  }

  return (
    <section class="profile matrix" aria-label="Matrix">
      <header class="row">
        <MatrixChoices ranks={ranks} />
      </header>
      <div
        class="matrix-cells"
        ref={frame}
        style={{ cursor: hovered.value ? "pointer" : "" }}
        onWheel={onWheel}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = {
            point: pointIn(event.currentTarget, event),
            window: window(),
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
      </div>
      <div class="row matrix-foot">
        {words ? (
          <output>{`${words.pair}: ${words.figures}`}</output>
        ) : (
          <>
            <button type="button" aria-label="Zoom the matrix out" onClick={() => zoom(0.5)}>
              −
            </button>
            <button type="button" aria-label="Zoom the matrix in" onClick={() => zoom(2)}>
              +
            </button>
            <button
              type="button"
              class="quiet"
              title="Save as SVG"
              onClick={() => tab.app.attempt(save())}
            >
              SVG
            </button>
          </>
        )}
      </div>
    </section>
  );
}
