// The canvas of a phase: its camera, its scene, and what the toolbox does to it.
import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals";
import type { Movable } from "../canvas/gestures.ts";
import { distanceTo, hitTest } from "../canvas/hit-test.ts";
import type { Picture } from "../canvas/paint.ts";
import { type Box, type Point, Scene, Shape, type Size } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import type { Anchor } from "../engine/replies.ts";
import {
  aimedAt,
  type Camera,
  filledBy,
  fitted,
  heldTo,
  isInSight,
  shiftBetween,
  zoomed,
} from "./camera.ts";
import { type GraphHit, readHit } from "./hit.ts";
import type { Layout, Outcome } from "./replies.ts";
import type { GraphState } from "./state.ts";

/** Drawn beyond each edge, so that a pan has something to show before the next scene comes. */
const MARGIN = 300;
/** Below the first a phase is not shown whole at first, but at the second, where it can be read. */
const LEGIBLE_SCALE = 0.55;
const READING_SCALE = 0.85;

interface Shot {
  scene: Scene;
  camera: Camera;
  /** The signal that `camera` came from. A scene is not moved by another phase's camera. */
  owner: Signal<Camera | null>;
}

function firstCamera({ bounds, first_selected, top }: Layout, size: Size): Camera {
  const whole = fitted(bounds, size);
  if (whole.scale >= LEGIBLE_SCALE) return whole;
  return filledBy(bounds, aimedAt(first_selected ?? top, READING_SCALE, size), size);
}

function showsWhole(camera: Camera, { bounds }: Layout, size: Size): boolean {
  return camera.scale <= fitted(bounds, size).scale * 1.01;
}

/** Moved as far as a box has, so that this stays where it was on the screen. */
function following(camera: Camera, from?: Point, to?: Point): Camera {
  return from && to
    ? { ...camera, x: camera.x + to.x - from.x, y: camera.y + to.y - from.y }
    : camera;
}

export class Board implements Movable {
  readonly size = signal<Size | null>(null);
  readonly pointer = signal<Point | null>(null);
  readonly layout: ReadonlySignal<Layout | null>;
  readonly hovered = computed(() => this.hitAt(this.pointer.value));
  readonly stop: () => void;
  private readonly shot: ReadonlySignal<Shot | null>;

  constructor(readonly state: GraphState) {
    const { tab } = state;
    this.layout = tab.follow(() =>
      state.phase.value && this.size.value ? state.asking("layout", state.sightParams) : null,
    );
    this.shot = tab.follow(() => this.planShot());
    let width = 0;
    this.stop = effect(() => {
      const [before, now] = [width, this.size.value?.width ?? width];
      width = now;
      // What was in the middle stays there when a pane is folded or resized.
      if (before > 0 && now !== before) untracked(() => this.pan((before - now) / 2, 0));
      if (state.phase.value && this.size.value && !this.camera.value)
        untracked(() => this.queue(() => this.bringIntoSight()));
    });
  }

  get camera(): Signal<Camera | null> {
    const sheet = this.state.sheet.value;
    return this.state.showsChart.value ? sheet.chartCamera : sheet.graphCamera;
  }

  get area(): Size {
    return this.size.value ?? { width: 1, height: 1 };
  }

  readonly picture = (): Picture | null => {
    const [shot, size] = [this.shot.value, this.size.value];
    if (!shot || !size) return null;
    const shift = shiftBetween(shot.camera, shot.owner.value ?? shot.camera);
    return { scene: shot.scene, shift, size, colors: this.state.tab.app.theme.colors };
  };

  hitAt(point: Point | null): bigint | undefined {
    const picture = point && this.shot.value?.owner === this.camera && this.picture();
    return picture ? hitTest(picture.scene, picture.shift, point)?.id : undefined;
  }

  /** However far off it is. */
  nearestHit(point: Point): GraphHit | undefined {
    const picture = this.picture();
    let [found, nearest]: [GraphHit | undefined, number] = [undefined, Infinity];
    picture?.scene.forEach(picture.shift, (item) => {
      const distance = item.shape === Shape.rectangle ? distanceTo(item, point) : Infinity;
      const hit = distance <= nearest && readHit(picture.scene.hit(item));
      if (hit) [found, nearest] = [hit, distance];
    });
    return found;
  }

  pan(x: number, y: number): void {
    this.move((camera) => ({
      ...camera,
      x: camera.x + x / camera.scale,
      y: camera.y + y / camera.scale,
    }));
  }

  scroll(y: number): void {
    this.pan(0, y);
  }

  zoom(factor: number, _: number, fixed?: Point): void {
    const middle = { x: this.area.width / 2, y: this.area.height / 2 };
    this.move((camera) => zoomed(camera, factor, fixed ?? middle));
  }

  /** Keys come faster than replies, and each acts on what the one before has left. */
  queue(work: () => Promise<unknown>): void {
    const { tab } = this.state;
    tab.app.attempt(tab.inTurn(work));
  }

  measure(params: Params = {}): Promise<Layout> {
    return this.state.asking<Layout>("layout", { ...this.state.sightParams, ...params })();
  }

  async fit(what: "bounds" | "selected"): Promise<void> {
    const layout = await this.measure();
    const box = layout[what];
    if (!box) throw new Error("nothing that is selected is in sight in this phase");
    this.camera.value = this.held(layout.bounds, fitted(box, this.area));
  }

  /** For when boxes change their size, and the old place means nothing. */
  reframe(): void {
    this.camera.value = null;
  }

  /** Forgets what was dragged. */
  layOut(): void {
    batch(() => {
      this.state.sheet.value.shifts.value = [];
      this.reframe();
    });
  }

  /**
   * Makes a change that may lead to another phase, and shows the selection there. If that is new
   * and the user had zoomed in, it is seen at the same scale and from the same place.
   */
  async turn(change: () => void): Promise<void> {
    const { state } = this;
    const [old, name, form] = [
      this.camera.value,
      state.functionName.value,
      state.phase.value?.form,
    ];
    const before = old && this.size.value && state.phase.value && (await this.measure());
    batch(change);
    await state.outlineKnown();
    const isNew = !this.camera.value;
    await this.reveal();
    const isAlike = name === state.functionName.value && form === state.phase.value?.form;
    if (!before || !isNew || !isAlike || showsWhole(old, before, this.area)) return;
    const after = await this.measure();
    const pivot = before.first_selected && after.first_selected ? "first_selected" : "top";
    this.camera.value = this.held(after.bounds, following(old, before[pivot], after[pivot]));
    await this.bringIntoSight();
  }

  /** Shows whatever is selected, and goes there unless some of it is in sight. */
  async reveal(): Promise<void> {
    if (!this.state.phase.value) return;
    if (this.state.picks.value.length > 0) await this.act("reveal");
    await this.bringIntoSight();
  }

  /**
   * Has the engine do one of the actions of src/graph/toolbox.c. What `around` names, or else the
   * selection, stays where it is on the screen.
   */
  async act(action: string, params: Params = {}, around?: Anchor): Promise<Outcome> {
    const { state, camera } = this;
    const sheet = state.sheet.value;
    const sight = { ...state.sightParams, around: around ?? state.tab.selection.value };
    const ask = state.asking<Outcome>("action", { ...sight, ...params, action });
    const [before, outcome] = await Promise.all([this.measure(sight), ask()]);
    const { hidden, cut, folded } = outcome;
    const after = await this.measure({ ...sight, hidden, cut, folded });
    const [from, to] = [before.around ?? before.top, after.around ?? after.top];
    batch(() => {
      sheet.edits.value = { hidden, cut, folded };
      const old = camera.value;
      const moved = old && following(old, from, to);
      // What was all in sight stays so, for as long as it can be read.
      const wasWhole = old && showsWhole(old, before, this.area);
      const hasGrown = before.shown !== after.shown && wasWhole && !around;
      const whole = fitted(after.bounds, this.area);
      if (hasGrown && whole.scale >= LEGIBLE_SCALE) camera.value = this.held(after.bounds, whole);
      else camera.value = moved && this.held(after.bounds, moved);
    });
    return outcome;
  }

  /** The same, and selects what the action has picked. False if that is nothing. */
  async actAndPick(action: string, params: Params = {}, { adds = false } = {}): Promise<boolean> {
    const { pick, indexes } = await this.act(action, params);
    if (!pick) return false;
    const others = adds ? this.state.picks.value : [];
    this.state.setPicks([...others, indexes ? { ...pick, indexes } : pick]);
    await this.bringIntoSight();
    return true;
  }

  private async bringIntoSight(): Promise<void> {
    const { camera } = this;
    if (!this.size.value || !this.state.phase.value) return;
    const layout = await this.measure();
    const [old, box] = [camera.value, layout.first_selected];
    if (!old) camera.value = this.held(layout.bounds, firstCamera(layout, this.area));
    else if (box && !isInSight(box, old, this.area))
      camera.value = this.held(layout.bounds, aimedAt(box, old.scale, this.area));
  }

  private move(change: (camera: Camera) => Camera): void {
    const [camera, bounds] = [this.camera.value, this.layout.value?.bounds];
    if (camera && bounds) this.camera.value = this.held(bounds, change(camera));
  }

  /** The chart has its names along two edges, so it never leaves them. */
  private held(bounds: Box, camera: Camera): Camera {
    if (!this.state.showsChart.value) return heldTo(bounds, camera, this.area);
    const { x, y, scale } = filledBy(bounds, camera, this.area);
    return { x: Math.max(x, 0), y: Math.max(y, 0), scale };
  }

  private planShot(): (() => Promise<Shot | null>) | null {
    const { tab, phase, sightParams } = this.state;
    const owner = this.camera;
    const [camera, size] = [owner.value, this.size.value];
    if (!size) return null;
    if (!camera || !phase.value) return async () => this.shot.peek();
    const params = { ...sightParams, ...tab.notes.overlay, ...camera, ...size, margin: MARGIN };
    return async () => ({ scene: new Scene(await tab.bytes("ui.scene", params)), camera, owner });
  }
}
