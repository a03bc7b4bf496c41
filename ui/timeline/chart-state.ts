import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { timeAt } from "../canvas/camera.ts";
import type { Hit } from "../canvas/hit-test.ts";
import type { Region, Terrain } from "../canvas/navigator.ts";
import type { Box, Point, Size } from "../canvas/scene.ts";
import type { Shot } from "../canvas/time-chart.ts";
import { type Span, TimeChart } from "../canvas/time-chart.ts";
import type { Params } from "../engine/engine.ts";
import type { Tab } from "../shell/tab.ts";
import type { CatalogDomain } from "./contract.ts";
import { LaneNavigator } from "./lane-navigator.ts";
import type { Look } from "./look.ts";

const USUAL_LABELS_WIDTH = 240;
/** The same as in src/timeline/places.h. */
const COVER_HIT = 1n;

/** The reply to ui.view. */
export interface Extent {
  settled: boolean;
  first_time: string;
  end_time: string;
  rows: number;
  pinned_rows: number;
  pinned_limit: number;
  row_height: number;
  ruler_height: number;
  has_gpu_time: boolean;
  domains: Omit<CatalogDomain, "threads">[];
  /** How many senders the matrix has; 0 without messages. */
  matrix_side: number;
  /** What a formula can name, the counters first; none without counters. */
  variables: { name: string; meaning: string; is_counter: boolean }[];
  functions: string[];
  formulas: { name: string; text: string; unit: string }[];
  /** Null unless it is made of the files of MPI ranks. */
  job: {
    has_many_ranks: boolean;
    has_calls: boolean;
    align: boolean;
    clocks: string | null;
    ranks: string;
    without: string;
  } | null;
}

/** A range whose namesakes stand out, and the row of the profile that asked for it. */
export interface Highlight {
  row: string;
  name?: string;
  params: { highlight: string; any_category: boolean };
}

/** A timeline's chart, once it has been laid out. */
export class ChartState extends TimeChart implements Terrain {
  readonly navigator: LaneNavigator;
  readonly labelsWidth: Signal<number>;
  readonly highlight = signal<Highlight | null>(null);
  protected readonly shot: ReadonlySignal<Shot | null>;

  constructor(
    tab: Tab,
    readonly extent: Signal<Extent>,
    readonly look: Signal<Look>,
  ) {
    super(tab);
    this.labelsWidth = tab.app.preferences.get("lanes.width", USUAL_LABELS_WIDTH);
    const camera = { time: 0n, fraction: 0, row: -Infinity, xScale: 1, yScale: this.cell().height };
    this.navigator = new LaneNavigator(this, camera);
    this.navigator.settle();
    this.shot = tab.follow(() => this.planScene());
    for (const each of [this.size, this.extent, this.labelsWidth])
      this.stops.push(each.subscribe(() => this.keepInPlace()));
    this.stops.push(this.keepSelectionInSight());
  }

  get rulerHeight(): number {
    return this.extent.value.ruler_height;
  }

  /** As far as there is a trace. */
  get visibleSpan(): Span {
    const { x, width } = this.navigator.area;
    const { first, end } = this.whole();
    const [left, right] = [timeAt(this.camera, x), timeAt(this.camera, x + width)];
    const inside = (time: bigint): bigint => (time < first ? first : time > end ? end : time);
    return { first: inside(left), end: inside(right) + 1n };
  }

  change(change: Partial<Look>): void {
    this.look.value = { ...this.look.value, ...change };
  }

  whole(): Region {
    const { first_time, end_time, rows } = this.extent.value;
    return { first: BigInt(first_time), end: BigInt(end_time), firstRow: 0, endRow: rows };
  }

  cell(): Size {
    return { width: 1, height: this.extent.value.row_height };
  }

  area(yScale: number): Box {
    const { width, height } = this.size.value ?? { width: innerWidth, height: innerHeight };
    const x = Math.min(this.labelsWidth.value, width * 0.5);
    const y = this.rulerHeight + this.extent.value.pinned_rows * yScale;
    return { x, y, width: width - x, height: Math.max(height - y, 1) };
  }

  selected(): { time: bigint; row: number } | null {
    const place = this.tab.place.value;
    return place && { time: BigInt(place.time), row: place.row + 0.5 };
  }

  clearDepth(): number {
    return this.tab.app.panes.isSplit ? 0.25 : 0.55;
  }

  override hitAt(point: Point): Hit | null {
    const hit = super.hitAt(point);
    return hit?.id === COVER_HIT ? null : hit;
  }

  /** It would cover the inspector, to say less. */
  override hasTooltip({ id }: Hit): boolean {
    return this.tab.inspection.value !== "selection" || `${id}` !== this.tab.place.value?.hit;
  }

  dressing(): Params {
    return {
      ...this.look.value,
      ...this.tab.overlays(),
      ...this.highlight.value?.params,
      selected: this.tab.place.value?.hit,
      selected_span: this.spanText,
    };
  }

  private keepInPlace(): void {
    if (this.isFitted) this.refit();
    else this.navigator.settle();
  }
}
