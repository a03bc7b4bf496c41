import { computed, effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import type { Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import { hitOfNote } from "../notes/notes.ts";
import type { Command } from "../shell/command.ts";
import type { Jump, KindView, SavedView } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import { ROW_HEIGHT } from "./code-state.ts";
import { listingCommands } from "./commands.ts";
import { Desk } from "./desk.ts";
import { DeskView } from "./desk-view.tsx";
import { listingJumps } from "./jumps.ts";
import { Lens, STACKED } from "./lens.ts";
import { unmatchedTool } from "./unmatched.tsx";

const FIGURE_WIDTH = 1280;
/** A figure's title and legend. */
const FIGURE_TRIM = 80;

/** A stall profile, as the shell sees it. Nothing is matched until all of it has been read. */
export class ListingView implements KindView {
  readonly tools = [unmatchedTool];
  private readonly lens: Lens;
  private readonly desk: Desk;
  private readonly isReady = computed(() => Boolean(this.lens.whole.value));
  private readonly stop: () => void;
  private awaited: SavedView = {};
  /** A place that was gone to before the listing was known. */
  private awaitedPlace: Place | null = null;

  constructor(private readonly tab: Tab) {
    this.lens = new Lens(tab);
    this.desk = new Desk(this.lens);
    this.stop = effect(() => {
      if (this.isReady.value) untracked(() => this.arrange());
    });
  }

  canvas(): JSX.Element {
    if (this.isReady.value) return <DeskView key={this.tab.key} desk={this.desk} />;
    return <p class="waiting">Reading the samples and the disassembly…</p>;
  }

  controls(): null {
    return null;
  }

  position(): string {
    const anchor = this.tab.place.value?.anchor;
    return anchor ? `selected: ${anchor.offset} in ${anchor.shader}` : "";
  }

  commands(): Command[] {
    return this.isReady.value ? listingCommands(this.desk) : [];
  }

  jumps(text: string): Jump[] {
    return listingJumps(this.desk, text);
  }

  params(): Params {
    return {};
  }

  costParams(): Params {
    return this.lens.params;
  }

  reveal(place: Place): void {
    this.awaitedPlace = this.isReady.value ? null : place;
    if (this.isReady.value) this.desk.open(place.anchor.shader ?? "").reveal(place.line ?? 0);
  }

  hoveredHit(): bigint | undefined {
    return this.lens.hoveredNote === undefined ? undefined : hitOfNote(this.lens.hoveredNote);
  }

  deselect(): boolean {
    return false;
  }

  navigator(): undefined {
    return undefined;
  }

  figureParams(): Params {
    const code = this.desk.active.value;
    const common = { ...this.lens.params, ...this.tab.notes.overlay, width: FIGURE_WIDTH };
    if (!code) return { ...common, view: "shaders", shader: this.desk.filter.value };
    const [first, count] = [Math.floor(code.top.value), Math.ceil(code.rowCount.value)];
    return {
      ...common,
      shader: code.name,
      blame: this.lens.blames,
      rows: `${first}:${first + count}`,
      height: count * ROW_HEIGHT + FIGURE_TRIM,
    };
  }

  save(): SavedView {
    if (!this.isReady.value) return this.awaited;
    const { mode, wantsBlame } = this.lens;
    const filter = this.desk.filter.value;
    const open = this.desk.panes.value.map(({ name, top }) => `${Math.round(top.value)}:${name}`);
    return {
      open: open.join("\n"),
      ...(mode.value !== STACKED && { reason: mode.value }),
      ...(!wantsBlame.value && { blame: "off" }),
      ...(filter && { filter }),
    };
  }

  restore(saved: SavedView): void {
    this.lens.mode.value = saved.reason ?? STACKED;
    this.lens.wantsBlame.value = saved.blame !== "off";
    this.desk.filter.value = saved.filter ?? "";
    this.awaited = saved;
    if (this.isReady.peek()) this.arrange();
  }

  dispose(): void {
    this.stop();
    this.desk.keep([]);
  }

  /** Opens what the address names, or else the hottest routine. */
  private arrange(): void {
    const { desk } = this;
    const hottest = this.lens.whole.peek()?.hottest;
    desk.keep([]);
    if (this.awaited.open === undefined && hottest !== undefined) desk.open(hottest);
    for (const [, top, name = ""] of (this.awaited.open ?? "").matchAll(/^(\d+):(.+)$/gm))
      desk.open(name, { beside: true }).scrollTo(Number(top));
    if (this.awaitedPlace) this.reveal(this.awaitedPlace);
  }
}
