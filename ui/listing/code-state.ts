import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { clamp } from "../canvas/camera.ts";
import type { Size } from "../canvas/scene.ts";
import type { Followed } from "../engine/latest.ts";
import type { Lens } from "./lens.ts";
import type { Line, Lines, Outline } from "./replies.ts";

// The same as --row in ui/styles/listing.css.
export const ROW_HEIGHT = 18;

/** Lines are asked for in steps of so many, and as many again on either side. */
const MARGIN = 64;

/** One routine in sight: where it is scrolled to, and the lines around there. */
export class CodeState {
  /** Of the area that the lines have, with their heading. */
  readonly size = signal<Size | null>(null);
  readonly rowCount = computed(() => Math.max((this.size.value?.height ?? 0) / ROW_HEIGHT - 1, 1));
  readonly outline: ReadonlySignal<Outline | null>;
  readonly lines: ReadonlySignal<Lines | null>;
  /** The line at the top edge, with a fraction. */
  readonly top = computed(() => {
    const count = this.outline.value?.line_count ?? 0;
    return clamp(this.wantedTop.value, 0, Math.max(count - this.rowCount.value, 0));
  });
  /** The offset that stepping through the hot spots has come to. */
  hotSpot?: string;
  private readonly wantedTop = signal(0);
  /** To be centred once the size is known. */
  private readonly awaited = signal<number | "hottest" | null>("hottest");
  private readonly followed: Pick<Followed<unknown>, "stop">[];

  constructor(
    readonly lens: Lens,
    readonly name: string,
  ) {
    const { tab } = lens;
    const ask = <Reply>(part: string, params: object) => {
      if (lens.guest?.holds?.(name) === false) return null;
      const all = { ...lens.params, ...params, part, shader: name };
      return () => tab.call<Reply>("ui.view", all);
    };
    const first = computed(() => Math.max(Math.floor(this.top.value / MARGIN) - 1, 0) * MARGIN);
    const outline = tab.watch(() => ask<Outline>("outline", {}));
    this.outline = outline.answer;
    const lines = tab.watch(() =>
      ask<Lines>("lines", {
        first: first.value,
        count: Math.ceil(this.rowCount.value) + 3 * MARGIN,
        blame: lens.blames,
        search: tab.search.finder.overlay,
        ...lens.guest?.lineParams,
      }),
    );
    this.lines = lines.answer;
    this.followed = [outline, lines, { stop: effect(() => this.centreAwaited()) }];
  }

  /** If it is among those that have been fetched. */
  line(number: number): Line | undefined {
    const { first = 0, lines = [] } = this.lines.value ?? {};
    return lines[number - first];
  }

  scrollTo(top: number): void {
    this.awaited.value = null;
    this.wantedTop.value = top;
  }

  scrollBy(rows: number): void {
    this.scrollTo(this.top.peek() + rows);
  }

  /** A line just out of sight is scrolled in, and one further off is centred. */
  reveal(line: number): void {
    const top = this.top.peek();
    const wanted = clamp(top, line + 2 - this.rowCount.peek(), line - 1);
    if (this.awaited.peek() === null && Math.abs(wanted - top) < 4) this.scrollTo(wanted);
    else this.awaited.value = line;
  }

  dispose(): void {
    for (const followed of this.followed) followed.stop();
  }

  private centreAwaited(): void {
    const [awaited, outline] = [this.awaited.value, this.outline.value];
    if (awaited === null || !outline || !this.size.value) return;
    const line = awaited === "hottest" ? outline.hottest_line : awaited;
    untracked(() => this.scrollTo(Math.round(line - this.rowCount.value / 2)));
  }
}
