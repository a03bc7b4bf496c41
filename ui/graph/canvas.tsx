// A phase's canvas, and what a pointer does on it.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Drag, type GestureHandlers, PointerGestures, turnWheel } from "../canvas/gestures.ts";
import { HoverTip } from "../canvas/hover-tip.tsx";
import type { Point } from "../canvas/scene.ts";
import { SceneCanvas } from "../canvas/scene-canvas.tsx";
import { dragNote, type Grid, openNote } from "../notes/pin-gestures.ts";
import { useSize } from "../widgets/hooks.ts";
import type { Board } from "./board.ts";
import { onScreen } from "./camera.ts";
import { type GraphHit, HitType, readHit } from "./hit.ts";
import { clickOn } from "./moves.ts";

const TOGGLES: Record<number, string> = {
  [HitType.input]: "toggle-edge",
  [HitType.uses]: "toggle-uses",
  [HitType.fold]: "toggle-fold",
};

/** A note that lies in another pane has its editor in the middle of this one. */
export function gridOf(board: Board): Grid {
  const { state } = board;
  return {
    async nearest(point) {
      const hit = board.nearestHit(point)?.hit;
      const { anchor, time } = await state.tab.locate({ hit, at_target: true });
      return { anchor, time };
    },
    async pointOf({ anchor }) {
      const box = state.phase.value && (await board.measure({ around: anchor })).around;
      return () => {
        const camera = board.camera.value;
        if (box && camera) return onScreen({ x: box.x + box.width, y: box.y }, camera);
        return { x: board.area.width / 4, y: board.area.height / 3 };
      };
    },
  };
}

function dragBox(board: Board, { index }: GraphHit, start: Point): Drag {
  const { shifts } = board.state.sheet.value;
  const [, x = 0, y = 0] = shifts.value.find(([own]) => own === index) ?? [];
  const others = shifts.value.filter(([own]) => own !== index);
  const move = (point: Point): void => {
    const scale = board.camera.value?.scale ?? 1;
    const [across, down] = [(point.x - start.x) / scale, (point.y - start.y) / scale];
    shifts.value = [...others, [index, Math.round(x + across), Math.round(y + down)]];
  };
  return { move, end: move };
}

function toggle(board: Board, action: string, { hit, index }: GraphHit): void {
  board.queue(async () => {
    const { anchor } = await board.state.tab.locate({ hit, at_target: true });
    await board.act(action, { index }, anchor);
  });
}

function handlersOf(board: Board): GestureHandlers {
  const { state } = board;
  const { tab } = state;
  return {
    hover(point) {
      board.pointer.value = point;
    },
    click(point, event) {
      const isPlacing = tab.notes.isPlacingComment.value;
      const id = board.hitAt(point);
      const [hit, note] = [
        isPlacing ? board.nearestHit(point) : readHit(id),
        tab.notes.withHit(id),
      ];
      const action = hit && !isPlacing && TOGGLES[hit.type];
      if (action) toggle(board, action, hit);
      else if (hit) clickOn(board, { hit: hit.hit, at_target: true }, event);
      else if (note) openNote(tab, note);
      else if (!event.shiftKey) board.queue(async () => state.setPicks([]));
    },
    beginDrag(start) {
      const id = board.hitAt(start);
      const [hit, note] = [readHit(id), tab.notes.withHit(id)];
      if (note) return dragNote(tab, gridOf(board), note, start);
      const movable = state.phase.value?.form === "graph" ? HitType.node : HitType.block;
      return hit?.type === movable && !state.showsChart.value ? dragBox(board, hit, start) : null;
    },
  };
}

export function Canvas({ board }: { board: Board }): JSX.Element {
  const { tab } = board.state;
  const glass = useRef<HTMLDivElement>(null);
  const cursor = useComputed(() => {
    if (tab.notes.isPlacingComment.value) return "crosshair";
    return board.hovered.value ? "pointer" : "";
  });
  const inspect = (): void =>
    board.queue(async () => {
      if (tab.selection.value) tab.inspection.value = "selection";
    });
  useSize(glass, board.size);
  useLayoutEffect(() => {
    const gestures = new PointerGestures(board, handlersOf(board));
    return glass.current ? gestures.listenTo(glass.current) : undefined;
  }, [board]);
  return (
    <div class="stage" onWheel={(event) => turnWheel(board, event.currentTarget, event)}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Shift+I does the same */}
      <div class="glass" ref={glass} style={{ cursor: cursor.value }} onDblClick={inspect}>
        <SceneCanvas label="The chosen phase" picture={board.picture} />
      </div>
      <HoverTip
        tab={tab}
        canvas={board}
        hit={() => readHit(board.hovered.value)?.hit}
        params={() => board.state.phaseParams}
      />
    </div>
  );
}
