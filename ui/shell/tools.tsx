// The panels that a user opens by name. One is open at a time in each tab.
import type { JSX } from "preact";
import { Statistics } from "./statistics.tsx";
import type { Tab } from "./tab.ts";
import { Warnings } from "./warnings.tsx";

export interface Tool {
  name: string;
  title: string;
  keys: string[];
  width: number;
  Body(props: { tab: Tab }): JSX.Element;
}

export const tools: Tool[] = [
  { name: "statistics", title: "Statistics", keys: ["T"], width: 560, Body: Statistics },
  { name: "warnings", title: "Warnings", keys: ["!"], width: 560, Body: Warnings },
];

export function toggleTool(tab: Tab, name: string): void {
  tab.tool.value = tab.tool.value === name ? null : name;
}
