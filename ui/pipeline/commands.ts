import { navigationCommands } from "../canvas/commands.ts";
import { type Command, switchFor } from "../shell/command.ts";
import { inspectCommand } from "../shell/inspector.tsx";
import type { ChartState, Look } from "./chart-state.ts";
import { isActivityShown } from "./explain/activity.tsx";
import { twoRunsCommands } from "./explain/two-runs-view.tsx";
import {
  changeLook,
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
    option("Arrows", "R", look.arrows, { arrows: !look.arrows }),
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
    ...navigationCommands(chart, () => zoomToSelection(chart)),
    { group: "Zoom", title: "Reset time to 100%", run: () => chart.navigator.resetZoom("x") },
    { group: "Move", title: "Go to the first op", keys: ["Home"], run: toRow(0) },
    { group: "Move", title: "Go to the last op", keys: ["End"], run: toRow(Infinity) },
    step("Select the next op", "Shift+ArrowDown", () => selectOpBeside(chart, 1)),
    step("Select the op before", "Shift+ArrowUp", () => selectOpBeside(chart, -1)),
    step("Select the next phase", "Shift+ArrowRight", () => selectPhaseBeside(chart, 1)),
    step("Select the phase before", "Shift+ArrowLeft", () => selectPhaseBeside(chart, -1)),
    inspectCommand(chart.tab, "click", "Shift+Down selects an op"),
    { group: "Select", title: "Select a span", gesture: "drag the ruler or the strip" },
    ...lookCommands(chart),
    ...chart.hotSpots.commands(),
    ...twoRunsCommands(chart),
    switchFor("IPC over time", isActivityShown(app.preferences), ["G"]),
    switchFor("Compact labels", chart.areLabelsCompact),
    switchFor("Overview", overview.isShown, ["M"]),
    switchFor("Compact overview", overview.isCompact),
    switchFor("Legend", app.preferences.get("legend", true)),
  ];
}
