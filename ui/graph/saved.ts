// A tab's state as the short texts of an address. What is as usual is left out.
import { batch } from "@preact/signals";
import { clamp } from "../canvas/camera.ts";
import type { Anchor } from "../engine/replies.ts";
import type { SavedView } from "../shell/kind.ts";
import { type Camera, LARGEST_SCALE, SMALLEST_SCALE } from "./camera.ts";
import type { BoxShift, GraphState } from "./state.ts";

const USUALLY_ON = "moves";
const RUNS = /^(\d+(-\d+)?(,|$))*$/;

export function saveState(state: GraphState, camera: Camera | null): SavedView {
  const { edits, shifts } = state.sheet.value;
  const picks = state.picks.value;
  const on = Object.entries(state.switches)
    .filter(([, setting]) => setting.value)
    .map(([name]) => name)
    .join(",");
  const parts = {
    function: state.functionName.value,
    phase: state.phase.value?.number,
    show: state.show.value !== "control" && state.show.value,
    reason: state.chosenEvent.value || false,
    custom: state.custom.value || false,
    on: on !== USUALLY_ON && on,
    hidden: edits.value.hidden,
    cut: edits.value.cut || false,
    folded: edits.value.folded || false,
    shifts: shifts.value.length > 0 && shifts.value.join(";"),
    at: camera && `${camera.x.toFixed(1)},${camera.y.toFixed(1)},${camera.scale.toPrecision(4)}`,
    picks: (picks.length > 1 || picks[0]?.indexes !== undefined) && JSON.stringify(picks),
  };
  return Object.fromEntries(
    Object.entries(parts).filter((part): part is [string, string] => typeof part[1] === "string"),
  );
}

function triple(text: string): BoxShift[] {
  const [first = NaN, second = NaN, third = NaN] = text.split(",").map(Number);
  return Math.abs(first) + Math.abs(second) + Math.abs(third) < 1e9 ? [[first, second, third]] : [];
}

function parsePicks(text: string): Anchor[] {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return [];
  }
}

function restoreSheet(state: GraphState, saved: SavedView): void {
  const sheet = state.sheetOf(saved.function, saved.phase);
  const runs = (text?: string) => (text !== undefined && RUNS.test(text) ? text : undefined);
  const [at] = triple(saved.at ?? "");
  const camera = state.switches.ranges.value ? sheet.chartCamera : sheet.graphCamera;
  sheet.edits.value = {
    hidden: runs(saved.hidden),
    cut: runs(saved.cut),
    folded: runs(saved.folded),
  };
  sheet.shifts.value = (saved.shifts ?? "").split(";").flatMap(triple);
  camera.value = at
    ? { x: at[0], y: at[1], scale: clamp(at[2], SMALLEST_SCALE, LARGEST_SCALE) }
    : null;
}

export function restoreState(state: GraphState, saved: SavedView): void {
  const on = (saved.on ?? USUALLY_ON).split(",");
  batch(() => {
    state.chosenFunction.value = saved.function;
    state.chosenPhase.value = saved.phase;
    state.show.value = saved.show === "all" || saved.show === "live" ? saved.show : "control";
    state.chosenEvent.value = saved.reason ?? "";
    state.custom.value = saved.custom ?? "";
    for (const [name, setting] of Object.entries(state.switches)) setting.value = on.includes(name);
    restoreSheet(state, saved);
    if (saved.picks) state.setPicks(parsePicks(saved.picks));
  });
}
