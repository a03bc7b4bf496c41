import { signal } from "@preact/signals";
import { type Engine, hasCode, messageOf } from "../engine/engine.ts";
import type { Palettes, TraceState } from "../engine/replies.ts";
import type { Command } from "./command.ts";
import { shellCommands } from "./commands.ts";
import type { KindModule } from "./kind.ts";
import { Panes } from "./panes.ts";
import type { Preferences } from "./preferences.ts";
import { Tab } from "./tab.ts";
import { Theme } from "./theme.ts";

const POLL_MILLISECONDS = { starting: 15, loading: 200, idle: 1000 };

export interface Question {
  /** Asking the same again is taken for a yes. */
  topic: string;
  message: string;
  answer: string;
  accept(): Promise<void>;
}

/** The state of one viewer. Nothing is global, so that a page could hold two. */
export class App {
  readonly theme: Theme;
  readonly tabs = signal<Tab[]>([]);
  readonly dialog = signal<"palette" | "guide" | null>(null);
  /** What went wrong where nothing nearer could say so. */
  readonly notice = signal<string | null>(null);
  /** Why the engine cannot be reached, while it cannot. */
  readonly outage = signal<string | null>(null);
  readonly question = signal<Question | null>(null);
  readonly panes = new Panes(this.tabs);
  readonly active = this.panes.active;
  /** Called before the view jumps, so that whoever keeps a history can note where it was. */
  beforeJump = (): void => {};
  /** An address that leads to what is in sight. */
  link = (): string => location.href;
  private nextPoll = 0;
  private pollCount = 0;

  constructor(
    readonly engine: Engine,
    palettes: Palettes,
    readonly preferences: Preferences,
    readonly kinds: KindModule[],
  ) {
    this.theme = new Theme(palettes, preferences.get("theme", "system"));
  }

  commands(): Command[] {
    return [...(this.active.value?.view.value?.commands() ?? []), ...shellCommands(this)];
  }

  /** For what the user asked for: a failure is shown. */
  attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      this.notice.value = messageOf(error);
    });
  }

  /** For what the page asked by itself: a trace that closed or failed meanwhile is no news. */
  reportInBackground(error: unknown): void {
    const expected = ["busy", "not-found", "unreachable", "unauthorized"];
    if (!hasCode(error, ...expected)) this.notice.value = messageOf(error);
  }

  async open(files: File[]): Promise<void> {
    for (const file of files) {
      await this.engine.open(file, (id) => {
        this.panes.activate(id);
        this.watchTraces();
      });
    }
  }

  async request(tab: Tab, method: "trace.close" | "trace.cancel"): Promise<void> {
    const others = this.tabs.value.filter((each) => each !== tab);
    const neighbour = others[this.tabs.value.indexOf(tab)] ?? others.at(-1);
    await tab.call(method);
    if (method === "trace.close" && this.active.value === tab && neighbour)
      this.panes.activate(neighbour.id);
    await this.watchTraces();
  }

  /** Brings the tabs up to date now, and keeps them so. */
  async watchTraces(): Promise<void> {
    clearTimeout(this.nextPoll);
    const poll = ++this.pollCount;
    try {
      const { traces } = await this.engine.call<{ traces: TraceState[] }>("trace.list");
      if (poll === this.pollCount) this.matchTabs(traces);
      this.outage.value = null;
      const shown = this.panes.shown.value.filter((tab) => tab.view.value);
      for (const tab of shown) tab.notes.refresh();
    } catch (error) {
      this.outage.value = messageOf(error);
    }
    if (poll !== this.pollCount) return;
    this.nextPoll = setTimeout(() => this.watchTraces(), this.pollInterval());
  }

  private pollInterval(): number {
    const loading = this.tabs.value.filter((tab) => tab.isLoading);
    if (loading.length === 0 || this.outage.value) return POLL_MILLISECONDS.idle;
    const isStarting = loading.some(({ state }) => !state.value.kind && state.value.bytes_read > 0);
    return isStarting ? POLL_MILLISECONDS.starting : POLL_MILLISECONDS.loading;
  }

  private matchTabs(traces: TraceState[]): void {
    const old = this.tabs.value;
    const tabs = traces.map((state) => {
      const tab = old.find(({ id }) => id === state.trace) ?? new Tab(this, state);
      tab.update(state);
      return tab;
    });
    const closed = old.filter((tab) => !tabs.includes(tab));
    for (const tab of closed) tab.dispose();
    if (closed.length > 0 || tabs.length !== old.length) this.tabs.value = tabs;
  }
}
