import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Span, spanToText } from "../../canvas/time-chart.ts";
import type { Params } from "../../engine/engine.ts";
import type { Anchor, Place } from "../../engine/replies.ts";
import type { ChartState } from "../chart-state.ts";
import { jumpClose } from "../moves.ts";

const RESTING_MILLISECONDS = 150;

export const SHAPES = {
  statistics: "By name",
  "top-down": "Top-down",
  "bottom-up": "Bottom-up",
  flat: "Flat",
  flame: "Flame graph",
};
export type Shape = keyof typeof SHAPES;

/** What the profile shows, and of which time. It outlasts its panel. */
export class ProfileState {
  readonly shape = signal<Shape>("statistics");
  readonly isOfWhole = signal(false);
  /** The paths that are open, or closed, against the usual. */
  readonly toggled = signal<string[]>([]);
  readonly flameWeight = signal("total");
  /** The path that fills the flame graph's width. */
  readonly flameFocus = signal<string | undefined>(undefined);
  private readonly inSight = signal<Span | null>(null);
  /** Where a row has sent the camera. While it is there, the rows stay as they were. */
  private jumpedTo: unknown = null;

  constructor(readonly chart: ChartState) {}

  /** Null for the whole trace. */
  readonly span: ReadonlySignal<Span | null> = computed(() => {
    if (this.isOfWhole.value) return null;
    const span = this.chart.span.value ?? this.inSight.value;
    const { first, end } = this.chart.whole();
    return span && (span.first > first || span.end <= end) ? span : null;
  });

  /** These wait for the engine, which may need a while for millions of ranges. */
  params(): Params {
    const { hidden, fold_names } = this.chart.look.value;
    const span = this.span.value ? spanToText(this.span.value) : undefined;
    return { hidden, fold_names, span, wait: true };
  }

  /** Follows the camera, whenever it has come to rest, until the result is called. */
  follow(): () => void {
    this.inSight.value = this.chart.visibleSpan;
    return effect(() => {
      const span = this.chart.visibleSpan;
      const timer = setTimeout(() => {
        const before = this.inSight.peek();
        const isSame = before?.first === span.first && before.end === span.end;
        if (!isSame && this.chart.navigator.destination !== this.jumpedTo)
          this.inSight.value = span;
      }, RESTING_MILLISECONDS);
      return () => clearTimeout(timer);
    });
  }

  /** Selects a range and goes there, without changing what time the rows are of. */
  async goTo(anchor: Anchor): Promise<Place> {
    const place = await jumpClose(this.chart, { anchor });
    this.jumpedTo = this.chart.navigator.destination;
    return place;
  }

  /** Highlights a row's ranges, and goes to the longest. */
  async choose(row: string, longest: Anchor, any_category: boolean): Promise<void> {
    const { hit } = await this.goTo(longest);
    this.chart.highlight.value = {
      row,
      name: longest.name,
      params: { highlight: hit, any_category },
    };
  }
}
