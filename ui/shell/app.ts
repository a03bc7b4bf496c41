import { signal } from "@preact/signals";
import { preparePainting } from "../canvas/paint.ts";
import type { Size } from "../canvas/scene.ts";
import type { EventDetails } from "../embed/fermata.d.ts";
import { type Engine, type GivenFile, hasCode, messageOf, type News } from "../engine/engine.ts";
import { groupFiles } from "../engine/grouping.ts";
import type { Palettes, TraceState } from "../engine/replies.ts";
import type { Command } from "./command.ts";
import { shellCommands } from "./commands.ts";
import type { Assets } from "./files.ts";
import type { KindModule, SavedView } from "./kind.ts";
import { Panes } from "./panes.ts";
import { Preferences, type TextStorage } from "./preferences.ts";
import { Tab } from "./tab.ts";
import { Theme } from "./theme.ts";

const POLL_MILLISECONDS = { starting: 15, loading: 350, idle: 1000 };

export interface Question {
  /** Asking the same again is taken for a yes. */
  topic: string;
  message: string;
  answer: string;
  accept(): Promise<void>;
}

export type Announce = (event: keyof EventDetails, detail: object) => void;

/** What differs between the forms that the viewer comes in. */
export interface Setting {
  engine: Engine;
  kinds: KindModule[];
  storage: TextStorage;
  examples?: Assets;
  /** Tells a page that embeds the viewer what happens in it. */
  announce?: Announce;
  /** In the place of the user's stored choice. */
  theme?: string;
}

export async function startApp(setting: Setting): Promise<App> {
  const [palettes] = await Promise.all([
    setting.engine.call<Palettes>("ui.palette"),
    preparePainting(),
  ]);
  const app = new App(setting, palettes);
  await app.watchTraces();
  return app;
}

/** The state of one viewer. Nothing is global, so that a page could hold two. */
export class App {
  readonly engine: Engine;
  readonly kinds: KindModule[];
  readonly examples?: Assets;
  readonly announce?: Announce;
  readonly preferences: Preferences;
  readonly theme: Theme;
  readonly size = signal<Size | null>(null);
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
  /** An address that leads to what is in sight, where the viewer has the address to itself. */
  link?: () => string;
  /** For traces that are not open yet, by name. */
  readonly awaitedViews = new Map<string, SavedView>();
  private nextPoll = 0;
  private pollCount = 0;
  private isDisposed = false;

  constructor({ engine, kinds, storage, examples, announce, theme }: Setting, palettes: Palettes) {
    this.engine = engine;
    this.kinds = kinds;
    this.examples = examples;
    this.announce = announce;
    this.preferences = new Preferences(storage);
    this.theme = new Theme(
      palettes,
      theme ? signal(theme) : this.preferences.get("theme", "system"),
    );
    engine.onNews = (news) => this.hear(news);
  }

  dispose(): void {
    this.isDisposed = true;
    this.pollCount++;
    clearTimeout(this.nextPoll);
    this.matchTabs([]);
    this.theme.dispose();
  }

  /** A kind's keys win over the shell's. */
  commands(): Command[] {
    const own = this.active.value?.view.value?.commands() ?? [];
    const taken = new Set(own.flatMap(({ keys = [], gesture }) => [...keys, gesture]));
    const others = shellCommands(this).map((command) => {
      const keys = command.keys?.filter((key) => !taken.has(key));
      const isLost = keys ? keys.length === 0 : taken.has(command.gesture);
      return isLost ? { ...command, keys: undefined, gesture: undefined } : { ...command, keys };
    });
    return [...own, ...others];
  }

  /** For what the user asked for: a failure is shown. */
  attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      this.notice.value = messageOf(error);
    });
  }

  /** For what the page asked by itself: a trace that closed or failed meanwhile is no news. */
  reportInBackground(error: unknown): void {
    const expected = ["busy", "not-found", "unreachable", "unauthorized", "unreadable", "crashed"];
    if (!hasCode(error, ...expected)) this.notice.value = messageOf(error);
  }

  /** For files that the user drops or chooses, which may be meant for the trace in sight. */
  async receive(files: GivenFile[]): Promise<void> {
    if (!(await this.active.value?.view.value?.absorb?.(files))) await this.open(files);
  }

  /** Resolves to the new traces' ids as soon as they are listed. The first is shown. */
  async open(files: GivenFile[]): Promise<string[]> {
    if (files.length === 0) throw new Error("the folder holds no trace");
    const ids: string[] = [];
    for (const each of await groupFiles(this.engine, files)) {
      const { trace, sent } = await this.engine.open(each);
      if (sent) this.attempt(sent);
      if (ids.push(trace) === 1) this.panes.activate(trace);
    }
    await this.watchTraces();
    return ids;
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
    if (this.isDisposed) return;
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

  /** After a restart each trace is read anew, so its tab is made anew too, as it was. */
  private hear({ message, hasRestarted }: News): void {
    this.notice.value = message;
    this.announce?.("error", { trace: 0, message });
    if (!hasRestarted) return;
    const views = this.tabs.value.map((tab) => [tab.state.value, tab.save()] as const);
    this.matchTabs([]);
    this.matchTabs(views.map(([state]) => ({ ...state, state: "loading", kind: null })));
    for (const [index, [, view]] of views.entries()) this.tabs.value[index]?.restore(view);
    this.watchTraces();
  }

  private addTab(state: TraceState): Tab {
    const tab = new Tab(this, state);
    const view = this.awaitedViews.get(tab.name);
    if (!view) return tab;
    tab.restore(view);
    this.awaitedViews.delete(tab.name);
    if (this.awaitedViews.size === 0) this.notice.value = null;
    return tab;
  }

  private pollInterval(): number {
    const loading = this.tabs.value.filter((tab) => tab.isLoading);
    if (loading.length === 0 || this.outage.value) return POLL_MILLISECONDS.idle;
    const isStarting = loading.some(
      ({ state: { value } }) => !value.kind && (value.bytes_read > 0 || value.bytes),
    );
    return isStarting ? POLL_MILLISECONDS.starting : POLL_MILLISECONDS.loading;
  }

  private matchTabs(traces: TraceState[]): void {
    const old = this.tabs.value;
    const tabs = traces.map((state) => {
      let tab = old.find(({ id }) => id === state.trace) ?? this.addTab(state);
      if (tab.state.value.reloads !== state.reloads) tab = tab.successor(state);
      tab.update(state);
      return tab;
    });
    const closed = old.filter((tab) => !tabs.includes(tab));
    for (const tab of closed) tab.dispose();
    if (closed.length > 0 || tabs.length !== old.length) this.tabs.value = tabs;
  }
}
