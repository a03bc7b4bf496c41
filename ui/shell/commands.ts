import { noteCommands } from "../notes/commands.ts";
import { copyText } from "../widgets/copy-button.tsx";
import type { App } from "./app.ts";
import type { Command } from "./command.ts";
import { exampleCommands } from "./examples.ts";
import { chooseFiles, givenFiles } from "./files.ts";
import { saveView } from "./save-view.ts";
import type { Tab } from "./tab.ts";
import { callTool, closeDock, toolsOf } from "./tools.tsx";

export function openFiles(app: App, options?: { ofFolder: boolean }): void {
  chooseFiles((files) => app.attempt(app.receive(givenFiles(files))), options);
}

/** A pipe or a followed file is left to run: what Esc cut off there could not be read again. */
async function dropSelectionSearchOrLoad(tab: Tab): Promise<void> {
  if (tab.inspection.value || tab.selection.value) tab.closeInspector();
  else if (tab.view.value?.deselect()) return;
  else if (tab.search.finder.sought.value) tab.search.finder.find(null);
  else if (tab.isLoading && !tab.isLive) await tab.app.request(tab, "trace.cancel");
}

/** Esc ends one thing at a time, the most passing first. */
function closeSomething(app: App): void {
  const tab = app.active.value;
  if (app.dialog.value) app.dialog.value = null;
  else if (app.question.value) app.question.value = null;
  else if (tab?.notes.draft.value) tab.notes.draft.value = null;
  else if (tab?.notes.isPlacingComment.value) tab.notes.isPlacingComment.value = false;
  else if (app.notice.value) app.notice.value = null;
  else if (tab?.tool.value) tab.tool.value = null;
  else if (tab?.dock.value) closeDock(tab);
  else if (tab) app.attempt(tab.inTurn(() => dropSelectionSearchOrLoad(tab)));
}

function tabCommands(app: App, tab: Tab): Command[] {
  const group = "Traces";
  const step = (by: number) => (): void => {
    const tabs = app.tabs.value;
    app.panes.activate(tabs.at((tabs.indexOf(tab) + by) % tabs.length)?.id ?? tab.id);
  };
  const request = (method: "trace.close" | "trace.cancel") => (): void =>
    app.attempt(app.request(tab, method));
  return [
    { group, title: "Next trace", keys: ["]"], run: step(1) },
    { group, title: "Previous trace", keys: ["["], run: step(-1) },
    { group, title: "Close this trace", run: request("trace.close") },
    ...(tab.isLoading ? [{ group, title: "Cancel loading", run: request("trace.cancel") }] : []),
  ];
}

function findCommands(tab: Tab): Command[] {
  const step = (by: 1 | -1) => (): void => {
    const finder = tab.steppedFinder.value;
    if (finder?.sought.value) finder.step(by);
    else tab.app.notice.value = "there is nothing to step through; press F to search";
  };
  return [
    ...toolsOf(tab).map((tool) => ({
      group: "Panels",
      title: tool.title,
      keys: tool.keys,
      run: () => callTool(tab, tool),
    })),
    { group: "Move", title: "Next match or result", keys: ["N"], run: step(1) },
    { group: "Move", title: "Previous match or result", keys: ["P"], run: step(-1) },
  ];
}

function viewCommands(app: App, tab: Tab): Command[] {
  const { panes, link } = app;
  const group = "View";
  const linking = (address: () => string): Command => ({
    group,
    title: "Copy a link to the view",
    run: () => app.attempt(copyText(address())),
  });
  const split = (): void => {
    if (!panes.toggleSplit()) app.notice.value = "open a second trace to see two side by side";
  };
  const lock = (): void => {
    panes.isLocked.value = !panes.isLocked.value;
  };
  const locking = {
    group,
    title: "Lock the halves together",
    keys: ["K"],
    checked: panes.isLocked.value,
    run: lock,
  };
  return [
    { group, title: "Split view", keys: ["V"], checked: panes.isSplit, run: split },
    ...(panes.canLock.value ? [locking] : []),
    { group, title: "Save the view as SVG", run: () => app.attempt(saveView(tab, "svg")) },
    { group, title: "Save the view as PNG", run: () => app.attempt(saveView(tab, "png")) },
    ...(link ? [linking(link)] : []),
  ];
}

function themeCommands(app: App): Command[] {
  const titles = { system: "Theme: as the system", light: "Theme: light", dark: "Theme: dark" };
  return Object.entries(titles).map(([choice, title]) => ({
    group: "View",
    title,
    checked: app.theme.choice.value === choice,
    run: () => {
      app.theme.choice.value = choice;
    },
  }));
}

export function shellCommands(app: App): Command[] {
  const tab = app.active.value;
  const show = (dialog: "palette" | "guide") => (): void => {
    app.dialog.value = dialog;
  };
  return [
    ...(tab?.view.value
      ? [...findCommands(tab), ...noteCommands(tab), ...viewCommands(app, tab)]
      : []),
    {
      group: "Traces",
      title: "Open a trace",
      keys: ["Ctrl+O"],
      gesture: "drop",
      run: () => openFiles(app),
    },
    { group: "Traces", title: "Open a folder", run: () => openFiles(app, { ofFolder: true }) },
    ...(tab ? tabCommands(app, tab) : []),
    ...exampleCommands(app),
    {
      group: "Panels",
      title: "Jump, or find a command",
      keys: ["Ctrl+K", "G"],
      run: show("palette"),
    },
    { group: "Panels", title: "Key guide", keys: ["?"], run: show("guide") },
    {
      group: "Panels",
      title: "Close, or cancel",
      keys: ["Escape"],
      run: () => closeSomething(app),
    },
    ...themeCommands(app),
  ];
}
