import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Camera, cameraParams, shiftBetween } from "../canvas/camera.ts";
import { type Hit, hitTest } from "../canvas/hit-test.ts";
import { Navigator, type Region, type Terrain } from "../canvas/navigator.ts";
import type { Picture } from "../canvas/paint.ts";
import { type Box, type Point, Scene, type Size } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import type { LegendEntry } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import type { QueryState } from "./query/state.ts";

/** Drawn around the window, so that a gesture has something to move in while it waits. */
const SCENE_MARGIN = 240;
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
  legend: LegendEntry[];
  legend_has_more: boolean;
}

export interface Look {
  hide_flushed: boolean;
  split_lanes: boolean;
  arrows: boolean;
  color_by: "stage" | "thread";
}

export const USUAL_LOOK: Look = {
  hide_flushed: false,
  split_lanes: false,
  arrows: true,
  color_by: "stage",
};

/** A pipeline's chart, once its extent is known: where it is looked at, and the scene for that. */
export class ChartState implements Terrain {
  readonly size = signal<Size | null>(null);
  readonly pointer = signal<Point | null>(null);
  /** Of cycles, selected on the ruler. */
  readonly span = signal<{ first: bigint; end: bigint } | null>(null);
  readonly navigator: Navigator;
  readonly labelsWidth: Signal<number>;
  readonly areLabelsCompact: Signal<boolean>;
  readonly hovered = computed(() => this.pointer.value && this.hitAt(this.pointer.value));
  /** The camera of the last Fit. While it has not been moved, it keeps fitting. */
  fit: Camera | null = null;
  private readonly shot: ReadonlySignal<{ scene: Scene; camera: Camera } | null>;
  readonly dispose: () => void;

  constructor(
    readonly tab: Tab,
    readonly extent: Signal<Extent>,
    readonly look: Signal<Look>,
    readonly query: QueryState,
  ) {
    this.labelsWidth = tab.app.preferences.get("labels.width", USUAL_LABELS_WIDTH);
    this.areLabelsCompact = tab.app.preferences.get("labels.compact", false);
    const { width: xScale, height: yScale } = this.cell();
    this.navigator = new Navigator(this, { time: 0n, fraction: 0, row: 0, xScale, yScale });
    this.shot = tab.follow(() => this.planScene());
    const stops = [
      this.shot.subscribe(() => this.navigator.keepOnInk()),
      this.size.subscribe(() => this.keepFitted()),
      this.extent.subscribe(() => this.keepFitted()),
    ];
    this.dispose = () => {
      for (const stop of stops) stop();
    };
  }

  get camera(): Camera {
    return this.navigator.camera.value;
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

  coveredWidth(): number {
    return this.tab.coveredWidth;
  }

  guides(camera: Camera): Box[] {
    const shot = this.shot.peek();
    return shot ? shot.scene.guides(shiftBetween(shot.camera, camera)) : [];
  }

  hitAt(point: Point): Hit | null {
    const picture = this.picture();
    return picture && point.y >= this.extent.value.ruler_height
      ? hitTest(picture.scene, picture.shift, point)
      : null;
  }

  readonly picture = (): Picture | null => {
    const [shot, size] = [this.shot.value, this.size.value];
    if (!shot || !size) return null;
    const shift = shiftBetween(shot.camera, this.camera);
    return { scene: shot.scene, shift, size, colors: this.tab.app.theme.colors };
  };

  get spanText(): string | undefined {
    return this.span.value ? `${this.span.value.first}:${this.span.value.end}` : undefined;
  }

  /** How the chart looks and what lies over it, wherever the camera is. */
  dressing(): Params {
    const selected = this.tab.place.value?.hit;
    return {
      ...this.look.value,
      ...this.tab.overlays(),
      ...this.query.overlay,
      selected,
      span: this.spanText,
    };
  }

  private keepFitted(): void {
    if (!this.size.value || this.fit !== this.navigator.destination) return;
    this.fit = this.navigator.fitted(this.whole());
    this.navigator.moveTo(this.fit);
  }

  private planScene(): (() => Promise<{ scene: Scene; camera: Camera }>) | null {
    if (!this.size.value) return null;
    const { camera } = this;
    const params = {
      ...this.size.value,
      ...cameraParams(camera),
      ...this.dressing(),
      margin: SCENE_MARGIN,
      covered_width: this.navigator.area.x,
    };
    return async () => ({ scene: new Scene(await this.tab.bytes("ui.scene", params)), camera });
  }
}
