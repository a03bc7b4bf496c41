// The events that every kind of trace has, in Xonata's shapes. A kind adds its own.
import { effect, untracked } from "@preact/signals";
import { follow } from "../engine/latest.ts";
import type { TraceState, Warning } from "../engine/replies.ts";
import type { Announce, App } from "../shell/app.ts";
import type { Tab } from "../shell/tab.ts";

const WARNING_LIMIT = 10;
/** Where Xonata's `type` is not the event's name. */
const TYPES: Record<string, string> = {
  trace: "info",
  progress: "search_progress",
  filter_sorted_results: "sorted_filter_results",
};

/** A bigint is written as a number, with all of its digits. */
function toJson(value: unknown): string {
  if (typeof value === "bigint") return `${value}`;
  if (value?.constructor !== Object) return JSON.stringify(value ?? null);
  const members = Object.entries(value).map(([name, each]) => `"${name}":${toJson(each)}`);
  return `{${members.join()}}`;
}

export function eventsOn(element: HTMLElement, prefix: string, ended: AbortSignal): Announce {
  const start = /\w$/.test(prefix) && !prefix.endsWith("_") ? `${prefix}:` : prefix;
  return (name, members) => {
    const detail = toJson({ type: TYPES[name] ?? name, ...members });
    // Later, so that a listener never runs in the middle of the viewer's own work.
    queueMicrotask(() => {
      if (!ended.aborted) element.dispatchEvent(new CustomEvent(start + name, { detail }));
    });
  };
}

function warningLines(warnings: Warning[]): string[] {
  return warnings
    .flatMap(({ examples }) => examples)
    .sort((left, right) => (left.line ?? Infinity) - (right.line ?? Infinity) || 0)
    .slice(0, WARNING_LIMIT)
    .map(({ line, message }) => (line === null ? message : `line ${line}: ${message}`));
}

async function describe(tab: Tab, state: TraceState): Promise<object> {
  const [summary, warned, view] = await Promise.all(
    ["trace.summary", "trace.warnings", "ui.view"].map((method) =>
      state.kind ? tab.call<Record<string, never>>(method, { symbols: true }) : null,
    ),
  );
  const exactly = (digits: string | undefined): bigint | null => (digits ? BigInt(digits) : null);
  return {
    id: Number(tab.id),
    name: state.file,
    kind: state.kind,
    count: summary?.ops,
    flushed: summary?.flushed,
    first_cycle: exactly(summary?.first_cycle),
    last_cycle: exactly(summary?.last_cycle),
    complete: state.state === "ready",
    cancelled: state.state === "cancelled",
    warning_count: state.warning_count,
    warnings: warningLines(warned?.warnings ?? []),
    symbols: [...new Set(view?.symbols)],
    bytes: state.bytes_read,
  };
}

function announceState(tab: Tab): () => void {
  const plan = (): (() => Promise<void>) => {
    const state = tab.state.value;
    if (state.state === "failed")
      return async () => tab.announce("error", { message: state.message });
    return async () => tab.app.announce?.("trace", { info: await describe(tab, state) });
  };
  // A trace that has failed or closed meanwhile has an event of its own, or needs none.
  return follow(plan, () => {}).stop;
}

function announceSelection(tab: Tab): () => void {
  return effect(() => {
    const anchor = tab.selection.value;
    if (anchor) tab.announce("selection", { op_id: anchor.op, anchor });
  });
}

function announceSearch(tab: Tab): () => void {
  const { finder } = tab.search;
  return effect(() => {
    const { answer, problem, generation } = finder;
    if (problem) tab.announce("error", { message: problem.message });
    if (!answer) return;
    const { total, progress, done } = answer;
    tab.announce("progress", { generation, total, progress, done });
  });
}

/** Returns how to stop. */
export function announceTraces(app: App): () => void {
  const stops = new Map<Tab, (() => void)[]>();
  const match = (tabs: Tab[]): void => {
    for (const [tab, own] of stops) {
      if (tabs.includes(tab)) continue;
      for (const stop of own) stop();
      stops.delete(tab);
    }
    for (const tab of tabs.filter((each) => !stops.has(each)))
      stops.set(tab, [announceState(tab), announceSelection(tab), announceSearch(tab)]);
  };
  const stop = app.tabs.subscribe((tabs) => untracked(() => match(tabs)));
  return () => {
    stop();
    match([]);
  };
}
