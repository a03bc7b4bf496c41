import type { Signal } from "@preact/signals";
import { navigationCommands } from "../canvas/commands.ts";
import type { Params } from "../engine/engine.ts";
import type { Command } from "../shell/command.ts";
import type { ChartState, Look } from "./chart-state.ts";
import { changeLook, fitWhole, jumpToRow, zoomToSelection } from "./moves.ts";
import { overviewPreferences } from "./overview.tsx";

function switchFor(title: string, setting: Signal<boolean>, keys?: string[]): Command {
  const run = (): void => {
    setting.value = !setting.value;
  };
  return { group: "View", title, keys, checked: setting.value, run };
}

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
  return [
    ...navigationCommands(chart.navigator),
    { group: "Move", title: "Go to the first op", keys: ["Home"], run: toRow(0) },
    { group: "Move", title: "Go to the last op", keys: ["End"], run: toRow(Infinity) },
    { group: "Move", title: "Inspect an op or a phase", gesture: "click" },
    { group: "Move", title: "Select a span of time", gesture: "drag the ruler" },
    { group: "Move", title: "Undo a jump", gesture: "the browser's Back" },
    { group: "Zoom", title: "Fit the whole trace", keys: ["0"], run: () => fitWhole(chart) },
    {
      group: "Zoom",
      title: "Zoom to the selection",
      keys: ["Z"],
      run: () => zoomToSelection(chart),
    },
    ...lookCommands(chart),
    switchFor("Compact labels", chart.areLabelsCompact),
    switchFor("Overview", overview.isShown, ["M"]),
    switchFor("Compact overview", overview.isCompact),
    switchFor("Legend", app.preferences.get("legend", true)),
  ];
}

const JUMPS = [
  { parameter: "op", title: "op", words: ["op", "id", "#"] },
  { parameter: "rid", title: "retired id", words: ["rid", "retired id"] },
  { parameter: "cycle", title: "cycle", words: ["cycle", "@"] },
];

/** "812" could be any of the three; "c 812" or "cycle 812" says which. */
export function pipelineJumps(text: string): { title: string; where: Params }[] {
  const [, word = "", digits] = /^(\D*?)\s*(-?\d[\d,_]*)$/.exec(text.toLowerCase()) ?? [];
  const number = digits?.replace(/[,_]/g, "");
  if (!number) return [];
  return JUMPS.filter(({ words }) => words.some((known) => known.startsWith(word)))
    .filter(({ parameter }) => parameter === "cycle" || !number.startsWith("-"))
    .map(({ parameter, title }) => ({
      title: `Go to ${title} ${number}`,
      where: { [parameter]: number },
    }));
}
