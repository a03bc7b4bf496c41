import type { Params } from "../engine/engine.ts";
import type { Command } from "../shell/command.ts";
import { inspectCommand } from "../shell/inspector.tsx";
import type { CodeState } from "./code-state.ts";
import type { Desk } from "./desk.ts";

type Move = "down" | "up" | "cooler" | "hotter";

/** From the selection; or else to the top line in sight. Hot spots start with the hottest. */
export function moveSelection(code: CodeState | undefined, move: Move): void {
  if (!code) return;
  const { tab, params } = code.lens;
  const isByHeat = move === "cooler" || move === "hotter";
  async function go(code: CodeState): Promise<void> {
    const selection = tab.selection.value;
    const start: Params = isByHeat ? {} : { line: Math.ceil(code.top.value) };
    const goesOn =
      selection?.shader === code.name && (!isByHeat || selection.offset === code.hotSpot);
    const from = goesOn ? { ...selection, move } : start;
    const place = await tab.locate({ ...params, shader: code.name, ...from });
    tab.selection.value = place.anchor;
    if (isByHeat) code.hotSpot = place.anchor.offset;
    code.reveal(place.line ?? 0);
  }
  tab.app.attempt(tab.inTurn(() => go(code)));
}

/** The first label or call on the selected line. */
function followLink(code: CodeState | undefined): void {
  if (!code) return;
  const { tab } = code.lens;
  async function go(code: CodeState): Promise<void> {
    const selection = tab.selection.value;
    if (selection?.shader !== code.name) return;
    const line = code.lines.value?.lines.find(({ offset }) => offset === selection.offset);
    const anchor = line?.spans.find(([, , target]) => target)?.[2];
    if (anchor) await tab.jump({ anchor }, { inspects: false });
  }
  tab.app.attempt(tab.inTurn(() => go(code)));
}

function moveCommands(desk: Desk): Command[] {
  const group = "Move";
  const code = desk.active.value;
  const move = (way: Move) => () => moveSelection(code, way);
  const page = (by: number) => () => code?.scrollBy(by * Math.floor(code.rowCount.value - 1));
  return [
    { group, title: "Next hot spot", keys: ["Shift+N"], run: move("cooler") },
    { group, title: "Previous hot spot", keys: ["Shift+P"], run: move("hotter") },
    {
      group: "Select",
      title: "Select the next line",
      keys: ["ArrowDown", "Shift+ArrowDown"],
      run: move("down"),
    },
    {
      group: "Select",
      title: "Select the line before",
      keys: ["ArrowUp", "Shift+ArrowUp"],
      run: move("up"),
    },
    { group, title: "Follow the jump or call", keys: ["J"], run: () => followLink(code) },
    { group, title: "Scroll", gesture: "wheel" },
    { group, title: "Page down", keys: ["PageDown"], run: page(1) },
    { group, title: "Page up", keys: ["PageUp"], run: page(-1) },
    { group, title: "Go to the first line", keys: ["Home"], run: () => code?.scrollTo(0) },
    { group, title: "Go to the last line", keys: ["End"], run: () => code?.scrollTo(Infinity) },
    { group, title: "Open one beside the others", gesture: "Ctrl+click in the list" },
    {
      group,
      title: "The one to the right",
      keys: ["Shift+ArrowRight"],
      run: () => desk.stepActive(1),
    },
    {
      group,
      title: "The one to the left",
      keys: ["Shift+ArrowLeft"],
      run: () => desk.stepActive(-1),
    },
    { group, title: "Close this one", keys: ["Shift+W"], run: () => desk.close(code) },
  ];
}

export function listingCommands(desk: Desk): Command[] {
  const { lens } = desk;
  const { tab } = lens;
  const cause = lens.whole.value?.cause_title.toLowerCase();
  const inspecting = inspectCommand(tab, "double-click", "Shift+N selects the hottest line");
  const blaming = {
    group: "View",
    title: "Blame column",
    keys: ["R"],
    checked: lens.blames,
    run: () => {
      lens.wantsBlame.value = !lens.wantsBlame.value;
    },
  };
  return [
    ...moveCommands(desk),
    { group: "View", title: `Next ${cause}`, keys: ["B"], run: () => lens.stepMode(1) },
    { group: "View", title: `Previous ${cause}`, keys: ["Shift+B"], run: () => lens.stepMode(-1) },
    {
      group: "View",
      title: "The ranked list",
      keys: ["L"],
      checked: desk.showsList.value,
      run: () => {
        desk.showsList.value = !desk.showsList.value;
      },
    },
    ...(lens.whole.value?.wait_cause ? [blaming] : []),
    inspecting,
  ];
}
