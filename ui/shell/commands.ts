import type { App } from "./app.ts";
import type { Command } from "./command.ts";
import { chooseFiles } from "./files.ts";
import type { Tab } from "./tab.ts";
import { toggleTool, tools } from "./tools.tsx";

export function openFiles(app: App): void {
  chooseFiles((files) => app.attempt(app.open(files)));
}

/** Esc closes one thing at a time, the most passing first. */
function closeSomething(app: App): void {
  const tab = app.active.value;
  if (app.notice.value) app.notice.value = null;
  else if (tab?.tool.value) tab.tool.value = null;
  else if (tab) tab.selection.value = null;
}

function tabCommands(app: App, tab: Tab): Command[] {
  const group = "Traces";
  const step = (by: number) => (): void => {
    const tabs = app.tabs.value;
    app.activate(tabs.at((tabs.indexOf(tab) + by) % tabs.length)?.id ?? tab.id);
  };
  const request = (method: "trace.close" | "trace.cancel") => (): void =>
    app.attempt(app.request(tab, method));
  return [
    { group, title: "Next trace", keys: ["]"], run: step(1) },
    { group, title: "Previous trace", keys: ["["], run: step(-1) },
    { group, title: "Close this trace", run: request("trace.close") },
    ...(tab.isLoading ? [{ group, title: "Cancel loading", run: request("trace.cancel") }] : []),
    ...tools.map((tool) => ({
      group: "Panels",
      title: tool.title,
      keys: tool.keys,
      run: () => toggleTool(tab, tool.name),
    })),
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
    {
      group: "Traces",
      title: "Open a trace",
      keys: ["Ctrl+O"],
      gesture: "drop",
      run: () => openFiles(app),
    },
    ...(tab ? tabCommands(app, tab) : []),
    {
      group: "Panels",
      title: "Jump, or find a command",
      keys: ["Ctrl+K", "G"],
      run: show("palette"),
    },
    { group: "Panels", title: "Key guide", keys: ["?"], run: show("guide") },
    { group: "Panels", title: "Close a panel", keys: ["Escape"], run: () => closeSomething(app) },
    ...themeCommands(app),
  ];
}
