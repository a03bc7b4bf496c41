// Turbolizer's keys and buttons, and a few more. A phase of blocks gives some letters other work.

import type { Params } from "../engine/engine.ts";
import type { Report } from "../engine/replies.ts";
import { type Command, switchFor } from "../shell/command.ts";
import { openFiles } from "../shell/commands.ts";
import { inspectCommand } from "../shell/inspector.tsx";
import { copyText } from "../widgets/copy-button.tsx";
import type { Board } from "./board.ts";
import { HitType, readHit } from "./hit.ts";
import { goToOrigin, stepPhase } from "./moves.ts";
import type { Show } from "./state.ts";

const ZOOM_STEP = Math.SQRT2;
const PAN_STEP = 96;

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

function queued(board: Board, group: string) {
  return (title: string, keys: string[] | undefined, work: () => Promise<unknown>): Command => ({
    group,
    title,
    keys,
    run: () => board.queue(work),
  });
}

function requireSelection({ state }: Board): void {
  if (state.picks.value.length === 0)
    throw new Error("nothing is selected; A selects all in sight");
}

async function hide(board: Board, which: "selected" | "unselected"): Promise<void> {
  requireSelection(board);
  await board.act(`hide-${which}`);
  if (which === "selected") board.state.setPicks([]);
  else board.layOut();
}

/** The toolbox's buttons. */
export function toolboxCommands(board: Board): Command[] {
  const { state } = board;
  const group = "Graph";
  const command = queued(board, group);
  const isSea = state.phase.value?.form === "graph";
  const only = (title: string, show: Show): Command => ({
    group,
    title,
    checked: isSea ? state.show.value === show : undefined,
    run: () => board.queue(async () => state.showOnly(show)),
  });
  return [
    command("Lay out", ["R"], async () => board.layOut()),
    only("Show all", "all"),
    ...(isSea ? [only("Only live", "live"), only("Control only", "control")] : []),
    command("Hide selected", isSea ? ["S"] : undefined, () => hide(board, "selected")),
    command("Hide unselected", isSea ? ["U"] : undefined, () => hide(board, "unselected")),
    queued(board, "Zoom")("Zoom to the selection", ["Z"], () => board.fit("selected")),
  ];
}

/** The switches that bear on this phase. */
export function phaseSwitches(board: Board): Command[] {
  const { switches, phase, showsChart } = board.state;
  const form = phase.value?.form;
  const ranges = phase.value?.has_ranges ? [switchFor("Live ranges", switches.ranges, ["L"])] : [];
  const relaying = (command: Command): Command => ({
    ...command,
    run: () => {
      command.run?.();
      board.reframe();
    },
  });
  if (showsChart.value) return [...ranges, relaying(switchFor("Flipped", switches.flipped))];
  return [
    relaying(
      form === "sequence"
        ? switchFor("Gap moves", switches.moves)
        : switchFor("Types", switches.types, ["Shift+T"]),
    ),
    ...(form === "graph" ? [] : [relaying(switchFor("Compact", switches.compact))]),
    switchFor("Changes", switches.changes, ["D"]),
    ...ranges,
  ];
}

function walkCommands(board: Board): Command[] {
  const command = queued(board, "Select");
  const walk =
    (way: string, params: Params = {}, adds = false) =>
    async () => {
      if (board.state.picks.value.length > 0) await board.actAndPick(way, params, { adds });
      else board.pan(0, way === "inputs" ? -PAN_STEP : PAN_STEP);
    };
  const byDigit = (title: string, prefix: string, work: (index: number) => Promise<unknown>) => ({
    group: "Select",
    title,
    keys: DIGITS.map((digit) => prefix + digit),
    runKey: (digit: string) => board.queue(() => work(Number(digit) - 1)),
  });
  return [
    { group: "Select", title: "Add to the selection", gesture: "Shift+click" },
    command("Select the inputs", ["ArrowUp"], walk("inputs")),
    command("Select the uses", ["ArrowDown"], walk("uses")),
    command("Add the inputs", ["Shift+ArrowUp"], walk("inputs", {}, true)),
    command("Add the uses", ["Shift+ArrowDown"], walk("uses", {}, true)),
    byDigit("Select that input", "", (index) => board.actAndPick("inputs", { index })),
    command("Select all in sight", ["A"], () => board.actAndPick("all")),
    ...(board.state.phase.value?.form === "graph"
      ? [
          byDigit("Toggle that input's edge", "Ctrl+", (index) =>
            board.act("toggle-input", { index }),
          ),
          command("Select the control uses", ["C"], walk("uses", { edge: "control" })),
          command("Select the effect uses", ["E"], walk("uses", { edge: "effect" })),
          command("Select the control inputs", ["Alt+KeyC"], walk("inputs", { edge: "control" })),
          command("Select the effect inputs", ["Alt+KeyE"], walk("inputs", { edge: "effect" })),
        ]
      : []),
  ];
}

function seaCommands(board: Board): Command[] {
  const command = queued(board, "Graph");
  return [
    command("Reveal the inputs", ["I"], () => board.act("inputs")),
    command("Reveal the uses", ["O"], () => board.act("uses")),
    command("Go to the origin", ["P", "Shift+P"], () => goToOrigin(board)),
    { group: "Graph", title: "Show or hide edges", gesture: "click a port" },
    { group: "Graph", title: "Move a node", gesture: "drag it" },
  ];
}

/** Of the node under the pointer, or else of the selection. */
async function copyNode(board: Board): Promise<void> {
  const { tab, phaseParams } = board.state;
  const hit = readHit(board.hovered.value)?.hit;
  if (!hit) requireSelection(board);
  const where = hit ? { hit } : { anchor: tab.selection.value };
  const report = await tab.call<Report>("ui.inspect", { ...phaseParams, ...where, brief: true });
  const fields = report.fields.filter(({ title, value }) => title !== null && value !== null);
  await copyText(
    [report.title, ...fields.map(({ title, value }) => `${title}: ${value}`)].join("\n"),
  );
}

function blockCommands(board: Board): Command[] {
  const command = queued(board, "Graph");
  const foldForHovered = async (): Promise<void> => {
    const hit = readHit(board.hovered.value);
    if (hit?.type !== HitType.node) throw new Error("point at a node first");
    const { anchor } = await board.state.tab.locate({ hit: hit.hit });
    await board.act("fold-unrelated", { index: hit.index }, anchor);
  };
  const foldForSelected = async (): Promise<void> => {
    requireSelection(board);
    await board.act("fold-unrelated");
  };
  return [
    command("Select the blocks' nodes", ["I"], () => board.actAndPick("blocks-nodes")),
    command("Fold the selected blocks", ["P"], () => board.act("fold")),
    command("Unfold them", ["S"], () => board.act("unfold")),
    command("Fold blocks unrelated to the selection", ["U"], foldForSelected),
    command("Fold those unrelated to the node pointed at", ["Y"], foldForHovered),
    command("Copy the node", ["C"], () => copyNode(board)),
    command("Go to the origin", ["Shift+P"], () => goToOrigin(board)),
    { group: "Graph", title: "Move a block", gesture: "drag its heading" },
  ];
}

function moveCommands(board: Board): Command[] {
  const inGroup =
    (group: string) =>
    (title: string, keys: string[], run: () => void): Command => ({ group, title, keys, run });
  const [move, zoom] = [inGroup("Move"), inGroup("Zoom")];
  const page = (by: number) => () => board.pan(0, by * board.area.height * 0.9);
  return [
    move("Next phase", ["N"], () => stepPhase(board, 1)),
    move("Previous phase", ["B"], () => stepPhase(board, -1)),
    {
      ...zoom("Zoom in", ["+", "="], () => board.zoom(ZOOM_STEP, 0)),
      gesture: "Ctrl+wheel, pinch",
    },
    zoom("Zoom out", ["-"], () => board.zoom(1 / ZOOM_STEP, 0)),
    zoom("Fit the whole phase", ["0"], () => board.queue(() => board.fit("bounds"))),
    { group: "Move", title: "Pan", gesture: "drag, Shift+wheel" },
    move("Pan left", ["ArrowLeft"], () => board.pan(-PAN_STEP, 0)),
    move("Pan right", ["ArrowRight"], () => board.pan(PAN_STEP, 0)),
    move("Page up", ["PageUp"], page(-1)),
    move("Page down", ["PageDown"], page(1)),
  ];
}

function panelCommands(board: Board): Command[] {
  const { tab, searchCalls } = board.state;
  return [
    {
      group: "Select",
      title: "Select nodes by a regex",
      keys: ["/"],
      run: () => searchCalls.value++,
    },
    inspectCommand(tab, "double-click", "A selects all in sight"),
    {
      group: "Traces",
      title: "Open a trace or a profile",
      keys: ["Ctrl+L"],
      run: () => openFiles(tab.app),
    },
  ];
}

export function graphCommands(board: Board): Command[] {
  const { phase, switches } = board.state;
  const others = [
    switchFor("Bytecode", switches.bytecode),
    switchFor("Addresses", switches.addresses),
    switchFor("Bytes", switches.bytes),
    switchFor("Gap moves in the code", switches.gaps),
    ...panelCommands(board),
  ];
  if (!phase.value) return others;
  return [
    ...toolboxCommands(board),
    ...(phase.value.form === "graph" ? seaCommands(board) : blockCommands(board)),
    ...walkCommands(board),
    ...moveCommands(board),
    ...phaseSwitches(board),
    ...others,
  ];
}
