import type { Signal } from "@preact/signals";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Params } from "../engine/engine.ts";
import type { Tab } from "../shell/tab.ts";
import { type Camera, cameraParams, shiftBetween, yOfRow } from "./camera.ts";
import { type Hit, hitTest } from "./hit-test.ts";
import type { Navigator, Region } from "./navigator.ts";
import type { Picture } from "./paint.ts";
import { type Box, type Point, Scene, type Size } from "./scene.ts";

/** Drawn around the window, so that a gesture has something to move in while it waits. */
const SCENE_MARGIN = 240;
const SELECTION_DEPTH = 0.75;

export interface Span {
  first: bigint;
  end: bigint;
}

export interface Shot {
  scene: Scene;
  camera: Camera;
}

export function spanToText({ first, end }: Span): string {
  return `${first}:${end}`;
}

/** Any chart of time against rows: where it is looked at, and the scene for that. */
export abstract class TimeChart {
  readonly size = signal<Size | null>(null);
  readonly pointer = signal<Point | null>(null);
  /** Selected on the ruler. */
  readonly span = signal<Span | null>(null);
  readonly hovered = computed(() => this.pointer.value && this.hitAt(this.pointer.value));
  /** The camera of the last Fit. While it has not been moved, it keeps fitting. */
  fit: Camera | null = null;
  abstract readonly navigator: Navigator;
  abstract readonly labelsWidth: Signal<number>;
  /** Called when it is disposed of. */
  protected readonly stops: (() => void)[] = [];
  /** Follows planScene. */
  protected abstract readonly shot: ReadonlySignal<Shot | null>;

  constructor(readonly tab: Tab) {}

  abstract get rulerHeight(): number;

  abstract whole(): Region;

  abstract selected(): { time: bigint; row: number } | null;

  /** How the chart looks and what lies over it, wherever the camera is. */
  abstract dressing(): Params;

  get camera(): Camera {
    return this.navigator.camera.value;
  }

  get spanText(): string | undefined {
    return this.span.value ? spanToText(this.span.value) : undefined;
  }

  get isFitted(): boolean {
    return this.fit === this.navigator.destination;
  }

  dispose(): void {
    for (const stop of this.stops) stop();
  }

  coveredWidth(): number {
    return this.tab.coveredWidth;
  }

  fitWhole(): void {
    this.tab.app.beforeJump();
    this.fit = this.navigator.fitted(this.whole());
    this.navigator.flyTo(this.fit);
  }

  /** The same at once, and not as a jump. */
  refit(): void {
    this.fit = this.navigator.fitted(this.whole());
    this.navigator.moveTo(this.fit);
  }

  /** The two times may come in either order. */
  selectBetween(one: bigint, other: bigint): void {
    const [first, end] = one < other ? [one, other] : [other, one];
    this.span.value = first < end ? { first, end } : null;
  }

  /** An address can be edited or cut. */
  restoreSpan(text = ""): void {
    const [, first, end] = /^(-?\d{1,19}):(-?\d{1,19})$/.exec(text) ?? [];
    const span = first && end ? { first: BigInt(first), end: BigInt(end) } : null;
    const fits = (time: bigint): boolean => BigInt.asIntN(64, time) === time;
    this.span.value =
      span && span.first < span.end && fits(span.first) && fits(span.end) ? span : null;
  }

  hasTooltip(hit: Hit): boolean {
    return hit.isOnInk;
  }

  guides(camera: Camera): Box[] {
    const shot = this.shot.peek();
    return shot ? shot.scene.guides(shiftBetween(shot.camera, camera)) : [];
  }

  hitAt(point: Point): Hit | null {
    const picture = this.picture();
    return picture && point.y >= this.rulerHeight
      ? hitTest(picture.scene, picture.shift, point)
      : null;
  }

  readonly picture = (): Picture | null => {
    const [shot, size] = [this.shot.value, this.size.value];
    if (!shot || !size) return null;
    const shift = shiftBetween(shot.camera, this.camera);
    return { scene: shot.scene, shift, size, colors: this.tab.app.theme.colors };
  };

  /** A dock that opens takes the foot of the chart, where the selection may be. Returns how to stop. */
  protected keepSelectionInSight(): () => void {
    let height = 0;
    return this.size.subscribe((size) => {
      const [before, selected] = [height, this.selected()];
      height = size?.height ?? 0;
      if (!size || !selected) return;
      const y = yOfRow(this.camera, selected.row);
      if (y >= height && y < before) this.navigator.scroll(y - height * SELECTION_DEPTH);
    });
  }

  protected planScene(): (() => Promise<Shot>) | null {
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
