import { type ReadonlySignal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Point } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import type { Anchor } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import type { CodeState } from "./code-state.ts";
import type { Cause, Inspection, Line, Whole } from "./replies.ts";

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

/** Another kind that shows a listing in a pane. It has anchors and a selection of its own. */
export interface Guest {
  /** For every request. */
  readonly params: Params;
  /** For those that ask for lines. */
  readonly lineParams: Params;
  /** While it is, nothing is asked for. */
  readonly isHidden?: boolean;
  /** Where its counts and offsets go by other names, or some lines have no offset to show. */
  readonly wording?: { count: string; offset: string; offsetOf(line: Line): string };
  /** False for a routine that its parameters have moved on from, and that is about to close. */
  holds?(routine: string): boolean;
  /** Its own columns, which stand before the offset. */
  headings(): JSX.Element;
  cells(code: CodeState, line: Line, number: number): JSX.Element;
  /** A class for a line that is part of the selection. */
  markOf(code: CodeState, number: number): string | undefined;
  isAt(anchor: Anchor | undefined, offset: string): boolean;
  click(number: number, event: MouseEvent): void;
  /** Takes the listing's anchor of a jump's target. */
  follow(target: Anchor): void;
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

  constructor(
    readonly tab: Tab,
    readonly guest?: Guest,
  ) {
    this.whole = tab.follow(() => {
      const params = guest?.params;
      return tab.isLoading || guest?.isHidden ? null : () => tab.call<Whole>("ui.view", params);
    });
    this.inspection = tab.follow(() => {
      const anchor = !guest && tab.place.value?.anchor;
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
    return { reason: this.cause?.name, ...this.guest?.params };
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
