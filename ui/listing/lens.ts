import { type ReadonlySignal, signal } from "@preact/signals";
import type { Point } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import type { Tab } from "../shell/tab.ts";
import type { Cause, Inspection, Whole } from "./replies.ts";

export const STACKED = "stacked";
export const SUM = "sum";

const COLUMN_LIMIT = 4;

/** What a tooltip explains: some counts, or one cause. */
export interface Hint {
  point: Point;
  title: string;
  counts?: number[];
  cause?: Cause;
}

/** How a tab shows its listing. Every pane of code in it shares this. */
export class Lens {
  /** STACKED, SUM, or the name of a cause. */
  readonly mode = signal(STACKED);
  readonly wantsBlame = signal(true);
  readonly hint = signal<Hint | null>(null);
  /** The id of the comment or marker under the pointer. */
  hoveredNote: string | undefined;
  /** Null until the trace has loaded. */
  readonly whole: ReadonlySignal<Whole | null>;
  /** Of the selection. */
  readonly inspection: ReadonlySignal<Inspection | null>;

  constructor(readonly tab: Tab) {
    this.whole = tab.follow(() => (tab.isLoading ? null : () => tab.call<Whole>("ui.view")));
    this.inspection = tab.follow(() => {
      const anchor = tab.place.value?.anchor;
      return anchor ? () => tab.call<Inspection>("trace.inspect", { anchor }) : null;
    });
  }

  get causes(): Cause[] {
    return this.whole.value?.causes ?? [];
  }

  get cause(): Cause | undefined {
    return this.causes.find(({ name }) => name === this.mode.value);
  }

  /** Where there are only a few causes, as perf's events are, each has a column of its own. */
  get columns(): Cause[] {
    const { causes } = this;
    return causes.length > 1 && causes.length <= COLUMN_LIMIT && !this.cause ? causes : [];
  }

  get blames(): boolean {
    return this.wantsBlame.value && Boolean(this.whole.value?.wait_cause);
  }

  get params(): Params {
    return { reason: this.cause?.name };
  }

  colorOf(slot: number | undefined): string | undefined {
    return slot ? this.tab.app.theme.colors[slot] : undefined;
  }

  stepMode(by: 1 | -1): void {
    const modes = [STACKED, SUM, ...this.causes.map(({ name }) => name)];
    this.mode.value = modes.at((modes.indexOf(this.mode.value) + by) % modes.length) ?? STACKED;
  }

  /** The handlers that show a hint while the pointer is on an element. */
  hinting(hint: Omit<Hint, "point">): Record<string, (event: PointerEvent) => void> {
    return {
      onPointerMove: ({ clientX: x, clientY: y }) => {
        this.hint.value = hint.counts || hint.cause ? { ...hint, point: { x, y } } : null;
      },
      onPointerLeave: () => {
        this.hint.value = null;
      },
    };
  }
}
