import { effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { cameraFromText, cameraToText, rowAt, timeAt } from "../canvas/camera.ts";
import type { Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import type { Command } from "../shell/command.ts";
import type { KindView, SavedView } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import { Chart } from "./chart.tsx";
import { ChartState, type Extent, USUAL_LOOK } from "./chart-state.ts";
import { pipelineCommands, pipelineJumps } from "./commands.ts";
import { reveal, showStart } from "./moves.ts";
import { ZoomControls } from "./zoom-controls.tsx";

function describeSelection({ anchor, time }: Place): string {
  const phase = anchor.stage === undefined ? "" : `, stage ${anchor.stage}`;
  return `selected: op ${anchor.op}${phase}, cycle ${time}`;
}

/** A pipeline, as the shell sees it. Until its first op has been read there is no chart. */
export class PipelineView implements KindView {
  readonly jumps = pipelineJumps;
  private readonly look = signal(USUAL_LOOK);
  private readonly chart = signal<ChartState | null>(null);
  private readonly stop: () => void;
  private awaitedCamera: string | undefined;

  constructor(private readonly tab: Tab) {
    const extent = tab.follow(() => {
      const look = this.look.value;
      return () => tab.call<Extent>("ui.view", { ...look });
    });
    this.stop = effect(() => {
      const known = extent.value;
      if (known && (known.rows > 0 || !tab.isLoading)) untracked(() => this.takeExtent(known));
    });
  }

  canvas(): JSX.Element {
    const chart = this.chart.value;
    return chart ? <Chart chart={chart} /> : <p class="waiting">Waiting for the first op…</p>;
  }

  controls(): JSX.Element | null {
    return this.chart.value && <ZoomControls chart={this.chart.value} />;
  }

  position(): string {
    const chart = this.chart.value;
    const pointer = chart?.pointer.value;
    const parts = this.tab.place.value ? [describeSelection(this.tab.place.value)] : [];
    if (chart && pointer) {
      const row = Math.floor(rowAt(chart.camera, pointer.y));
      const isOnRow = row >= 0 && row < chart.extent.value.rows;
      parts.push(`cycle ${timeAt(chart.camera, pointer.x)}${isOnRow ? `, row ${row}` : ""}`);
    }
    return parts.join("  ·  ");
  }

  commands(): Command[] {
    return this.chart.value ? pipelineCommands(this.chart.value) : [];
  }

  params(): Params {
    return { hide_flushed: this.look.value.hide_flushed };
  }

  reveal(place: Place): void {
    const chart = this.chart.value;
    if (!chart) return;
    if (!place.hidden) {
      reveal(chart, place);
      return;
    }
    this.look.value = { ...this.look.value, hide_flushed: false };
    this.tab.app.attempt(
      this.tab.locate({ anchor: place.anchor }).then((shown) => reveal(chart, shown)),
    );
  }

  save(): SavedView {
    const { hide_flushed, split_lanes, arrows, color_by } = this.look.value;
    const camera = this.chart.value ? cameraToText(this.chart.value.camera) : this.awaitedCamera;
    return {
      ...(camera && { view: camera }),
      ...(hide_flushed && { flushed: "hidden" }),
      ...(split_lanes && { lanes: "split" }),
      ...(!arrows && { arrows: "off" }),
      ...(color_by === "thread" && { colour: color_by }),
    };
  }

  restore(saved: SavedView): void {
    this.look.value = {
      hide_flushed: saved.flushed === "hidden",
      split_lanes: saved.lanes === "split",
      arrows: saved.arrows !== "off",
      color_by: saved.colour === "thread" ? "thread" : "stage",
    };
    this.awaitedCamera = saved.view;
    this.aim();
  }

  dispose(): void {
    this.stop();
    this.chart.value?.dispose();
  }

  private takeExtent(extent: Extent): void {
    if (this.chart.value) {
      this.chart.value.extent.value = extent;
      return;
    }
    this.chart.value = new ChartState(this.tab, signal(extent), this.look);
    this.aim();
  }

  private aim(): void {
    const chart = this.chart.peek();
    const camera = cameraFromText(this.awaitedCamera ?? "");
    if (chart && camera) chart.navigator.moveTo(camera);
    else if (chart) showStart(chart);
  }
}
