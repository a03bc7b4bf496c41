// Going to a place, a phase or a function, and taking the selection along.
import { batch } from "@preact/signals";
import type { Point } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import type { Anchor } from "../engine/replies.ts";
import { clickForNotes } from "../notes/pin-gestures.ts";
import type { Board } from "./board.ts";
import type { Outcome } from "./replies.ts";

const IN_PHASE = ["node", "block", "range"];

function turnTo(board: Board, change: () => void): void {
  // First in the queue, so that a new phase is framed with the selection already revealed.
  board.queue(async () => {
    await board.state.outlineKnown();
    await board.reveal();
  });
  batch(change);
}

export function goToPhase(board: Board, number: string): void {
  turnTo(board, () => {
    board.state.chosenPhase.value = number;
  });
}

export function stepPhase(board: Board, by: number): void {
  const { outline, phase } = board.state;
  const phases = outline.value?.phases ?? [];
  const next = phase.value && phases[phases.indexOf(phase.value) + by];
  if (next) goToPhase(board, next.number);
}

export function goToFunction({ state }: Board, name: string): void {
  state.tab.app.beforeJump();
  batch(() => {
    state.setPicks([]);
    state.chosenFunction.value = name;
  });
}

export function goToAnchor(board: Board, anchor: Anchor): void {
  const { state } = board;
  turnTo(board, () => {
    state.chosenFunction.value = anchor.function;
    if (IN_PHASE.includes(anchor.what ?? "")) state.chosenPhase.value = anchor.within;
    if (anchor.what === "range") state.switches.ranges.value = true;
    if (anchor.what === "bytecode") state.switches.bytecode.value = true;
  });
}

export async function goToOrigin(board: Board): Promise<void> {
  const { state } = board;
  const { pick } = await state.asking<Outcome>("origin", state.highlightParams)();
  await state.tab.jump({ anchor: pick }, { inspects: false });
}

/** For a click in any pane. `where` is in the terms of trace.locate. Shift adds. */
export function clickOn(board: Board, where: Params, event: MouseEvent, point?: Point): void {
  const { state } = board;
  const { tab } = state;
  const locate = () => tab.locate({ ...state.phaseParams, ...where });
  if (tab.notes.isPlacingComment.value) {
    const nearest = () => locate().then(({ anchor, time }) => ({ anchor, time }));
    clickForNotes(
      tab,
      { nearest },
      point ?? { x: event.clientX, y: event.clientY },
      undefined,
      event,
    );
    return;
  }
  board.queue(async () => {
    state.pick((await locate()).anchor, { adds: event.shiftKey });
    if (event.detail > 1) tab.inspection.value = "selection";
    await board.reveal();
  });
}
