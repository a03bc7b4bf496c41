// The panels that a user opens by name. A tab has one open at a time, and one dock.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { ComparePanel } from "../find/compare-panel.tsx";
import { SearchPanel } from "../find/search-panel.tsx";
import { NotesPanel } from "../notes/notes-panel.tsx";
import { Statistics } from "./statistics.tsx";
import type { Tab } from "./tab.ts";
import { Warnings } from "./warnings.tsx";

export interface Tool {
  title: string;
  keys: string[];
  width: number;
  /** Its key then goes to its field when it is open already, and does not close it. */
  hasField?: boolean;
  /** Its kind gives it a place of its own, and the shell no panel. */
  isDocked?: boolean;
  /** Shown on its button. */
  badge?(tab: Tab): number | string | null;
  Body(props: { tab: Tab }): JSX.Element | null;
}

const search: Tool = {
  title: "Search",
  keys: ["F", "Ctrl+F", "/"],
  width: 540,
  hasField: true,
  Body: SearchPanel,
};

const compare: Tool = { title: "Compare", keys: ["X"], width: 640, Body: ComparePanel };

const others: Tool[] = [
  {
    title: "Notes",
    keys: ["O"],
    width: 480,
    Body: NotesPanel,
    badge: (tab) => tab.notes.problem.value && "!",
  },
  { title: "Statistics", keys: ["T"], width: 560, Body: Statistics },
  {
    title: "Warnings",
    keys: ["!"],
    width: 560,
    Body: Warnings,
    badge: (tab) => tab.state.value.warning_count,
  },
];

export function toolsOf(tab: Tab): Tool[] {
  const view = tab.view.value;
  if (!view) return [];
  return [search, ...view.tools, ...(tab.kind?.comparisons ? [compare] : []), ...others];
}

export function slotFor(tab: Tab, tool: Tool): Signal<Tool | null> {
  return tool.isDocked ? tab.dock : tab.tool;
}

export function toggleTool(tab: Tab, tool: Tool): void {
  const slot = slotFor(tab, tool);
  slot.value = slot.value === tool ? null : tool;
}

export function callTool(tab: Tab, tool: Tool): void {
  if (tool.hasField && tab.tool.value === tool) tab.toolCalls.value++;
  else toggleTool(tab, tool);
}

export function closeDock(tab: Tab): void {
  tab.dock.value = null;
}
