import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { hasCode, type Params } from "../engine/engine.ts";
import { type Followed, follow } from "../engine/latest.ts";
import type { Anchor, Place, Report, TraceState } from "../engine/replies.ts";
import { inTurns } from "../engine/turns.ts";
import { Comparison } from "../find/comparison.ts";
import type { Finder } from "../find/finder.ts";
import { SearchState } from "../find/search-state.ts";
import { Notes } from "../notes/notes.ts";
import type { Announce, App } from "./app.ts";
import type { KindModule, KindView, SavedView } from "./kind.ts";
import { slotFor, type Tool, toolsOf } from "./tools.tsx";

const RETRY_MILLISECONDS = 80;

function parseAnchor(text: string | undefined): Anchor | null {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** One open trace, with all that the user has done to it. */
export class Tab {
  readonly id: string;
  /** Differs between two tabs of one trace, the second made after a restart or a reload. */
  readonly key = Symbol();
  readonly state: Signal<TraceState>;
  readonly view = signal<KindView | null>(null);
  readonly selection = signal<Anchor | null>(null);
  /** For keys that move the selection or act on it: each waits for the one before. */
  readonly inTurn = inTurns();
  /** What the inspector shows, if it is open. */
  readonly inspection = signal<"selection" | "markers" | null>(null);
  /** So that it does not cover what was clicked. */
  readonly isInspectorLow = signal(false);
  /** The tool that is open beside the inspector, and how often it has been asked for since. */
  readonly tool = signal<Tool | null>(null);
  readonly toolCalls = signal(0);
  /** The docked tool that is open, which a panel may be beside. */
  readonly dock = signal<Tool | null>(null);
  readonly search: SearchState;
  readonly comparison: Comparison;
  /** The search or query that `n` and `p` step through. */
  readonly steppedFinder = signal<Finder | null>(null);
  suggestionCount = 0;
  readonly notes = new Notes(this);
  /** Where the selection lies now. */
  readonly place: ReadonlySignal<Place | null>;
  readonly summary: ReadonlySignal<Report | null>;
  private readonly revision = computed(() => this.state.value.kind && this.state.value.revision);
  private readonly followed: Followed<unknown>[] = [];
  private awaitedView: SavedView | null = null;
  private awaitedTools: string[] = [];

  constructor(
    readonly app: App,
    state: TraceState,
  ) {
    this.id = state.trace;
    this.state = signal(state);
    this.search = new SearchState(this);
    this.comparison = new Comparison(this);
    this.summary = this.follow(() => () => this.call<Report>("ui.summary"));
    this.place = this.follow(() => {
      const params = { ...this.view.value?.params(), anchor: this.selection.value };
      return params.anchor && (() => this.locateIfThere(params));
    });
    this.update(state);
  }

  get name(): string {
    const { file } = this.state.value;
    return file.slice(file.replace(/\/$/, "").lastIndexOf("/") + 1);
  }

  /** The name, after its folder if another tab has the same. A browser tells of no folder. */
  get title(): string {
    const ending = (tab: Tab): string => tab.state.value.file.split("/").slice(-2).join("/");
    const namesakes = this.app.tabs.value.filter((tab) => tab !== this && tab.name === this.name);
    if (namesakes.length === 0) return this.view.value?.title?.() ?? this.name;
    const isTwin = namesakes.some((tab) => ending(tab) === ending(this));
    return isTwin ? `${ending(this)} (${this.id})` : ending(this);
  }

  get kind(): KindModule | undefined {
    return this.app.kinds.find(({ name }) => name === this.state.peek().kind);
  }

  get isLoading(): boolean {
    return this.state.value.state === "loading";
  }

  /** Whether more may come of it at any time: from a pipe, or a file that is followed. */
  get isLive(): boolean {
    const { following, bytes } = this.state.value;
    return following || (this.isLoading && bytes === null);
  }

  /** With `ui`, the engine takes private parameters, and passes over those that do not apply. */
  private get usualParams(): Params {
    return { trace: this.id, wait: false, ui: true };
  }

  /** Answers at once, with what has been loaded. */
  call<Reply>(method: string, params: Params = {}): Promise<Reply> {
    return this.app.engine.call(method, { ...this.usualParams, ...params });
  }

  bytes(method: string, params: Params): Promise<ArrayBuffer> {
    return this.app.engine.bytes(method, { ...this.usualParams, ...params });
  }

  announce(...[event, detail]: Parameters<Announce>): void {
    this.app.announce?.(event, { trace: Number(this.id), ...detail });
  }

  /**
   * As follow(), and asks again whenever the trace changes, or soon if the engine is at work on the
   * answer. The caller stops it.
   */
  watch<Answer>(plan: () => (() => Promise<Answer>) | null): Followed<Answer> {
    const retries = signal(0);
    return follow(
      () => {
        void retries.value;
        return this.revision.value === null ? null : plan();
      },
      (error) => {
        const retry = retries.peek() + 1;
        if (hasCode(error, "busy") && !this.isLoading)
          setTimeout(() => {
            retries.value = Math.max(retries.peek(), retry);
          }, RETRY_MILLISECONDS);
        this.app.reportInBackground(error);
      },
    );
  }

  /** The same, until the tab is closed. */
  follow<Answer>(plan: () => (() => Promise<Answer>) | null): ReadonlySignal<Answer | null> {
    const followed = this.watch(plan);
    this.followed.push(followed);
    return followed.answer;
  }

  /** `where` is an anchor, a hit, or a jump in the kind's own terms. */
  locate(where: Params): Promise<Place> {
    return this.call("trace.locate", { ...this.view.peek()?.params(), ...where });
  }

  async select(where: Params): Promise<Place> {
    const place = await this.locate(where);
    this.selection.value = place.anchor;
    this.inspection.value = "selection";
    return place;
  }

  /** Selects a place and goes there. Back returns. */
  async jump(where: Params, { inspects = true } = {}): Promise<void> {
    const place = await this.locate(where);
    this.app.beforeJump();
    this.selection.value = place.anchor;
    this.isInspectorLow.value = false;
    if (inspects) this.inspection.value = "selection";
    this.view.value?.reveal(place);
  }

  closeInspector(): void {
    this.selection.value = null;
    this.inspection.value = null;
  }

  /** What the shell lays over any kind's views, as a scene's parameters. */
  overlays(): Params {
    return { search: this.search.finder.overlay, ...this.notes.overlay };
  }

  /** Of the window, at the right, by the open tool. In a split view, panels lie below instead. */
  get coveredWidth(): number {
    const tool = this.tool.value;
    return tool && !this.app.panes.isSplit
      ? this.app.preferences.get(`${tool.title}.width`, tool.width).value
      : 0;
  }

  update(state: TraceState): void {
    if (JSON.stringify(state) !== JSON.stringify(this.state.peek())) this.state.value = state;
    if (this.view.peek() || !this.kind) return;
    this.view.value = this.kind.createView(this);
    if (this.awaitedView) this.restore(this.awaitedView);
    this.reopenTools();
  }

  /** For the same trace read anew. Nothing that is known of it holds, but the user's place does. */
  successor(state: TraceState): Tab {
    const tab = new Tab(this.app, state);
    tab.restore(this.save());
    const open = [this.tool.value, this.dock.value].flatMap((tool) => tool?.title ?? []);
    tab.awaitedTools = open.length > 0 ? open : this.awaitedTools;
    tab.reopenTools();
    return tab;
  }

  save(): SavedView {
    const selection = this.selection.value;
    const view = this.view.value?.save() ?? this.awaitedView;
    const search = this.search.save();
    return {
      ...view,
      ...(search !== undefined && { search }),
      ...(selection && { selection: JSON.stringify(selection) }),
    };
  }

  restore(saved: SavedView): void {
    this.selection.value = parseAnchor(saved.selection);
    if (!this.tool.peek() && !this.dock.peek())
      this.inspection.value = this.selection.peek() && "selection";
    this.awaitedView = this.view.peek() ? null : saved;
    this.view.peek()?.restore(saved);
    if (this.view.peek()) this.search.restore(saved.search);
  }

  dispose(): void {
    this.view.peek()?.dispose();
    for (const followed of this.followed) followed.stop();
  }

  private reopenTools(): void {
    const found = toolsOf(this).filter(({ title }) => this.awaitedTools.includes(title));
    for (const tool of found) slotFor(this, tool).value = tool;
    this.awaitedTools = this.awaitedTools.filter(
      (title) => !found.some((tool) => tool.title === title),
    );
  }

  /** A link may name a place that has not been loaded yet. */
  locateIfThere(params: Params): Promise<Place | null> {
    return this.call<Place>("trace.locate", params).catch((error: unknown) => {
      if (hasCode(error, "not-found", "bad-request")) return null;
      throw error;
    });
  }
}
