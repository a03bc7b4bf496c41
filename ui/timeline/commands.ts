import { aimed } from "../canvas/camera.ts";
import { navigationCommands } from "../canvas/commands.ts";
import { type Command, switchFor } from "../shell/command.ts";
import type { Jump } from "../shell/kind.ts";
import type { ChartState } from "./chart-state.ts";
import { isDomainId, type Look, toggled } from "./look.ts";
import { fitWhole, selectBeside, zoomToSelection } from "./moves.ts";
import { isOverviewShown } from "./overview.tsx";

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
  if (chart.extent.value.job)
    return [
      option("Fold every rank", "L", "fold_tracks", { folded: [] }),
      option("Arrows", "B", "arrows"),
      option("Bands of messages", "Shift+B", "bands"),
      option("Root at the bottom", "Shift+L", "upturned"),
      switchFor("Overview", isOverviewShown(chart), ["M"]),
    ];
  return [
    option("Fold every thread", "L", "fold_tracks", { folded: look.folded.filter(isDomainId) }),
    option("Arrows", "B", "arrows"),
    option("Fold numeric suffixes", "U", "fold_names"),
    switchFor("Overview", isOverviewShown(chart), ["M"]),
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
    ...navigationCommands(navigator).filter(({ title }) => !/diagonal|time to 100/.test(title)),
    { group: "Move", title: "Scroll", gesture: "wheel" },
    {
      group: "Move",
      title: "Go to the top",
      keys: ["Home"],
      run: () => navigator.scroll(-farthest),
    },
    {
      group: "Move",
      title: "Go to the foot",
      keys: ["End"],
      run: () => navigator.scroll(farthest),
    },
    step("Select the next range", "Right", "next"),
    step("Select the range before", "Left", "previous"),
    step("Select the range below", "Down", "down"),
    step("Select the range above", "Up", "up"),
    { group: "Select", title: "Inspect a range or a mark", gesture: "click" },
    { group: "Select", title: "Select a span of time", gesture: "drag the ruler" },
    { group: "Select", title: "Pin the selection's lane", keys: ["I"], run: inTurn(pinSelected) },
    { group: "Move", title: "Undo a jump", gesture: "Back, Alt+Left" },
    { group: "Zoom", title: "Fit the whole trace", keys: ["0"], run: () => fitWhole(chart) },
    {
      group: "Zoom",
      title: "Zoom to the selection",
      keys: ["Z"],
      run: inTurn(() => zoomToSelection(chart)),
    },
    ...lookCommands(chart),
  ];
}

/** A time from the start, such as "1.5 ms". */
export function timelineJumps(chart: ChartState, text: string): Jump[] {
  const [, time] = /^@?\s*([\d.]+\s*(?:ns|us|µs|ms|s))$/.exec(text.trim()) ?? [];
  async function go(): Promise<void> {
    const place = await chart.tab.locate({ time });
    const { x, width } = chart.navigator.area;
    const { camera } = chart;
    if (BigInt(place.time) > chart.whole().end) throw new Error("the trace has ended by then");
    chart.tab.app.beforeJump();
    chart.navigator.flyTo(
      aimed(camera, BigInt(place.time), camera.row, { x: x + width / 2, y: 0 }),
    );
  }
  return time ? [{ title: `Go to ${time}`, go }] : [];
}
