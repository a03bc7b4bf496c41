import { navigationCommands } from "../canvas/commands.ts";
import type { Params } from "../engine/engine.ts";
import { type Command, switchFor } from "../shell/command.ts";
import type { Jump } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import type { ChartState, Look } from "./chart-state.ts";
import { isActivityShown } from "./explain/activity.tsx";
import { twoRunsCommands } from "./explain/two-runs-view.tsx";
import {
  changeLook,
  fitWhole,
  jumpToRow,
  selectOpBeside,
  selectPhaseBeside,
  zoomToSelection,
} from "./moves.ts";
import { overviewPreferences } from "./overview.tsx";

function lookCommands(chart: ChartState): Command[] {
  const look = chart.look.value;
  const option = (
    title: string,
    key: string,
    checked: boolean,
    change: Partial<Look>,
  ): Command => ({
    group: "View",
    title,
    keys: [key],
    checked,
    run: () => chart.tab.app.attempt(changeLook(chart, change)),
  });
  const isByThread = look.color_by === "thread";
  return [
    option("Hide flushed ops", "H", look.hide_flushed, { hide_flushed: !look.hide_flushed }),
    option("Split lanes", "L", look.split_lanes, { split_lanes: !look.split_lanes }),
    option("Dependency arrows", "R", look.arrows, { arrows: !look.arrows }),
    option("Colour by thread", "B", isByThread, { color_by: isByThread ? "stage" : "thread" }),
  ];
}

export function pipelineCommands(chart: ChartState): Command[] {
  const { app } = chart.tab;
  const overview = overviewPreferences(app.preferences);
  const toRow = (row: number) => (): void => app.attempt(jumpToRow(chart, row));
  const step = (title: string, key: string, move: () => Promise<void>): Command => ({
    group: "Select",
    title,
    keys: [key],
    run: () => app.attempt(chart.tab.inTurn(move)),
  });
  return [
    ...navigationCommands(chart.navigator),
    { group: "Move", title: "Go to the first op", keys: ["Home"], run: toRow(0) },
    { group: "Move", title: "Go to the last op", keys: ["End"], run: toRow(Infinity) },
    step("Select the next op", "Shift+ArrowDown", () => selectOpBeside(chart, 1)),
    step("Select the op before", "Shift+ArrowUp", () => selectOpBeside(chart, -1)),
    step("Select the next phase", "Shift+ArrowRight", () => selectPhaseBeside(chart, 1)),
    step("Select the phase before", "Shift+ArrowLeft", () => selectPhaseBeside(chart, -1)),
    { group: "Select", title: "Inspect an op or a phase", gesture: "click" },
    { group: "Select", title: "Select a span of time", gesture: "drag the ruler or the IPC strip" },
    ...(chart.tab.app.link
      ? [{ group: "Move", title: "Undo a jump", gesture: "Back, Alt+Left" }]
      : []),
    { group: "Zoom", title: "Fit the whole trace", keys: ["0"], run: () => fitWhole(chart) },
    {
      group: "Zoom",
      title: "Zoom to the selection",
      keys: ["Z"],
      run: () => app.attempt(chart.tab.inTurn(() => zoomToSelection(chart))),
    },
    ...lookCommands(chart),
    ...chart.hotSpots.commands(),
    ...twoRunsCommands(chart),
    switchFor("IPC over time", isActivityShown(app.preferences), ["I"]),
    switchFor("Compact labels", chart.areLabelsCompact),
    switchFor("Overview", overview.isShown, ["M"]),
    switchFor("Compact overview", overview.isCompact),
    switchFor("Legend", app.preferences.get("legend", true)),
  ];
}

const JUMPS = [
  { parameter: "op", title: "Go to op", words: ["", "op", "id", "#"] },
  { parameter: "rid", title: "Go to retired id", words: ["", "rid", "retired id"] },
  { parameter: "cycle", title: "Go to cycle", words: ["", "cycle", "@"] },
  { parameter: "row", title: "Go to row", words: ["", "row"] },
  { parameter: "ticks_per_cycle", title: "Set gem5's ticks per cycle to", words: ["ticks"] },
];

async function setClock(tab: Tab, params: Params): Promise<void> {
  await tab.call("trace.configure", params);
  await tab.app.watchTraces();
  await tab
    .jump({ anchor: { op: tab.selection.value?.op ?? "0" } }, { inspects: false })
    .catch(() => {});
}

/** "812" could be any of several; "c 812" or "cycle 812" says which. */
export function pipelineJumps(tab: Tab, text: string): Jump[] {
  const [, word = "", digits] = /^(\D*?)\s*(-?\d[\d,_]*)$/.exec(text.toLowerCase()) ?? [];
  const number = digits?.replace(/[,_]/g, "");
  if (!number) return [];
  return JUMPS.filter(({ words }) =>
    words.some((known) => (word ? known.startsWith(word) : !known)),
  )
    .filter(({ parameter }) => parameter === "cycle" || !number.startsWith("-"))
    .map(({ parameter, title }) => {
      const params = { [parameter]: number };
      const go = (): Promise<void> =>
        parameter === "ticks_per_cycle" ? setClock(tab, params) : tab.jump(params);
      return { title: `${title} ${number}`, go };
    });
}
