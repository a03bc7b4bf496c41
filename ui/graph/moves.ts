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
  board.queue(() => board.turn(change));
}

export function goToPhase(board: Board, number: string): void {
  turnTo(board, () => {
    board.state.chosenPhase.value = number;
  });
}

export function stepPhase(board: Board, by: number): void {
  const { outline, phase, chosenPhase } = board.state;
  turnTo(board, () => {
    const phases = outline.value?.phases ?? [];
    const next = phase.value && phases[phases.indexOf(phase.value) + by];
    if (next) chosenPhase.value = next.number;
  });
}

export function goToFunction({ state }: Board, name: string): void {
  state.tab.app.beforeJump();
  batch(() => {
    state.setPicks([]);
    state.chosenFunction.value = name;
  });
}

function showPlace({ state }: Board, anchor: Anchor): void {
  state.chosenFunction.value = anchor.function;
  if (IN_PHASE.includes(anchor.what ?? "")) state.chosenPhase.value = anchor.within;
  if (anchor.what === "range") state.switches.ranges.value = true;
  if (anchor.what === "bytecode") state.switches.bytecode.value = true;
}

export function goToAnchor(board: Board, anchor: Anchor): void {
  turnTo(board, () => showPlace(board, anchor));
}

/** As the tab's jump, for work that is in the queue already. It stays in one function. */
export async function jump(board: Board, where: Params): Promise<void> {
  const { tab } = board.state;
  const { anchor } = await tab.locate(where);
  tab.app.beforeJump();
  batch(() => {
    board.state.pick(anchor);
    showPlace(board, anchor);
  });
  await board.reveal();
}

export async function goToOrigin(board: Board): Promise<void> {
  const { pick } = await board.state.asking<Outcome>("origin", board.state.highlightParams)();
  await jump(board, { anchor: pick });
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
