import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { shiftBetween } from "../canvas/camera.ts";
import { Navigator, type Region, type Terrain } from "../canvas/navigator.ts";
import type { Box, Size } from "../canvas/scene.ts";
import type { Shot } from "../canvas/time-chart.ts";
import { type Span, TimeChart } from "../canvas/time-chart.ts";
import type { Params } from "../engine/engine.ts";
import type { LegendEntry } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { HotSpots } from "./explain/hot-spots.tsx";
import { TwoRuns } from "./explain/two-runs.ts";
import type { QueryState } from "./query/state.ts";

const STALE_SCREENS = 4;

const USUAL_LABELS_WIDTH = 320;
const LABEL_CHARACTER_WIDTH = 6;

/** The reply to ui.view. */
export interface Extent {
  first_time: string;
  end_time: string;
  rows: number;
  cell_width: number;
  cell_height: number;
  ruler_height: number;
  labelled_row_height: number;
  row_axis_width: number;
  strip_gutter: number;
  strip_column_width: number;
  legend: LegendEntry[];
  legend_has_more: boolean;
}

export interface Look {
  hide_flushed: boolean;
  split_lanes: boolean;
  arrows: boolean;
  overlaid: boolean;
  color_by: "stage" | "thread";
}

export const USUAL_LOOK: Look = {
  hide_flushed: false,
  split_lanes: false,
  arrows: true,
  overlaid: false,
  color_by: "stage",
};

/** A pipeline's chart, once its extent is known. */
export class ChartState extends TimeChart implements Terrain {
  readonly navigator: Navigator;
  readonly labelsWidth: Signal<number>;
  readonly areLabelsCompact: Signal<boolean>;
  /** What the strips along the chart show, if not the whole trace. */
  readonly stripSpan = signal<Span | null>(null);
  readonly hotSpots: HotSpots;
  readonly twoRuns: TwoRuns;
  protected readonly shot: ReadonlySignal<Shot | null>;

  constructor(
    tab: Tab,
    readonly extent: Signal<Extent>,
    readonly look: Signal<Look>,
    readonly query: QueryState,
    chartOf: (tab: Tab) => ChartState | undefined,
  ) {
    super(tab);
    this.labelsWidth = tab.app.preferences.get("labels.width", USUAL_LABELS_WIDTH);
    this.areLabelsCompact = tab.app.preferences.get("labels.compact", false);
    const { width: xScale, height: yScale } = this.cell();
    this.navigator = new Navigator(this, { time: 0n, fraction: 0, row: 0, xScale, yScale });
    this.hotSpots = new HotSpots(this);
    this.twoRuns = new TwoRuns(this, (other) => chartOf(other)?.twoRuns);
    this.shot = tab.follow(() => this.planScene());
    this.stops.push(
      this.twoRuns.dispose,
      this.shot.subscribe(() => this.keepOnInk()),
      this.size.subscribe(() => this.keepFitted()),
      this.extent.subscribe(() => this.keepFitted()),
      this.keepSelectionInSight(),
    );
  }

  get rulerHeight(): number {
    return this.extent.value.ruler_height;
  }

  whole(): Region {
    const { first_time, end_time, rows } = this.extent.value;
    return { first: BigInt(first_time), end: BigInt(end_time), firstRow: 0, endRow: rows };
  }

  cell(): Size {
    return { width: this.extent.value.cell_width, height: this.extent.value.cell_height };
  }

  hasLabels(yScale: number): boolean {
    return yScale >= this.extent.value.labelled_row_height;
  }

  area(yScale: number): Box {
    const { width, height } = this.size.value ??
      this.tab.app.size.value ?? { width: innerWidth, height: innerHeight };
    const { row_axis_width, ruler_height } = this.extent.value;
    const labels = this.areLabelsCompact.value
      ? row_axis_width + 2 * LABEL_CHARACTER_WIDTH
      : this.labelsWidth.value;
    const x = Math.min(
      this.hasLabels(yScale) ? labels : row_axis_width,
      width * (this.labelsWidth.value === USUAL_LABELS_WIDTH ? 0.4 : 0.8),
    );
    return { x, y: ruler_height, width: width - x, height: Math.max(height - ruler_height, 1) };
  }

  selected(): { time: bigint; row: number } | null {
    const place = this.tab.place.value;
    return place && { time: BigInt(place.time), row: place.row + 0.5 };
  }

  /** Panels open at the top; in a split view, where they are as wide as the chart, at the foot. */
  clearDepth(): number {
    return this.tab.app.panes.isSplit ? 0.25 : 0.58;
  }

  dressing(): Params {
    const selected = this.tab.place.value?.hit;
    return {
      ...this.look.value,
      ...this.tab.overlays(),
      ...this.query.overlay,
      selected,
      diff: this.look.value.overlaid ? this.twoRuns.overlay.value : undefined,
      span: this.spanText,
    };
  }

  /** A scene of a place that the camera has since left says nothing of the ink here. */
  private keepOnInk(): void {
    const { navigator } = this;
    const camera = navigator.camera.peek();
    const shift = shiftBetween(this.shot.peek()?.camera ?? camera, camera);
    if (Math.abs(shift.x) <= STALE_SCREENS * navigator.area.width) navigator.keepOnInk();
  }

  private keepFitted(): void {
    if (this.size.value && this.isFitted) this.refit();
  }
}
