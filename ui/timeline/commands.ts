import { navigationCommands } from "../canvas/commands.ts";
import { isOverviewShown } from "../canvas/overview-strip.tsx";
import { type Command, switchFor } from "../shell/command.ts";
import { inspectCommand } from "../shell/inspector.tsx";
import type { ChartState } from "./chart-state.ts";
import { isDomainId, type Look, toggled } from "./look.ts";
import { selectBeside, zoomToSelection } from "./moves.ts";

export function togglePin(chart: ChartState, lane: string): void {
  const pinned = toggled(chart.look.value.pinned, lane);
  const limit = chart.extent.value.pinned_limit;
  if (pinned.length <= limit) chart.change({ pinned });
  else chart.tab.app.notice.value = `at most ${limit} lanes can be pinned; unpin one first`;
}

function lookCommands(chart: ChartState): Command[] {
  const look = chart.look.value;
  const option = (title: string, key: string, name: keyof Look, more?: Partial<Look>): Command => ({
    group: "View",
    title,
    keys: [key],
    checked: look[name] === true,
    run: () => chart.change({ [name]: !look[name], ...more }),
  });
  const own = chart.extent.value.job
    ? [
        option("Fold every rank", "L", "fold_tracks", { folded: [] }),
        option("Bands of messages", "B", "bands"),
        option("Root at the bottom", "Shift+L", "upturned"),
      ]
    : [
        option("Fold every thread", "L", "fold_tracks", { folded: look.folded.filter(isDomainId) }),
        option("Fold numeric suffixes", "U", "fold_names"),
      ];
  return [
    ...own,
    option("Arrows", "R", "arrows"),
    switchFor("Overview", isOverviewShown(chart.tab.app.preferences), ["M"]),
  ];
}

export function timelineCommands(chart: ChartState): Command[] {
  const { tab, navigator } = chart;
  const inTurn = (move: () => Promise<void>) => (): void => tab.app.attempt(tab.inTurn(move));
  const step = (title: string, key: string, way: Parameters<typeof selectBeside>[1]): Command => ({
    group: "Select",
    title,
    keys: [`Shift+Arrow${key}`],
    run: inTurn(() => selectBeside(chart, way)),
  });
  const pinSelected = async (): Promise<void> => {
    const lane = tab.selection.value?.lane;
    if (!lane) throw new Error("nothing is selected; click a range, or the pin beside its lane");
    togglePin(chart, lane);
  };
  const farthest = Number.MAX_SAFE_INTEGER;
  return [
    ...navigationCommands(chart, () => zoomToSelection(chart)),
    {
      group: "Move",
      title: "Go to the first lane",
      keys: ["Home"],
      run: () => navigator.scroll(-farthest),
    },
    {
      group: "Move",
      title: "Go to the last lane",
      keys: ["End"],
      run: () => navigator.scroll(farthest),
    },
    step("Select the next range", "Right", "next"),
    step("Select the range before", "Left", "previous"),
    step("Select the range below", "Down", "down"),
    step("Select the range above", "Up", "up"),
    inspectCommand(tab, "click", "Shift+Down selects a range"),
    { group: "Select", title: "Select a span", gesture: "drag the ruler" },
    { group: "Select", title: "Pin the selection's lane", keys: ["I"], run: inTurn(pinSelected) },
    ...lookCommands(chart),
  ];
}
