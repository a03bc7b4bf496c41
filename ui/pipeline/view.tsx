import { effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { type Camera, cameraFromText, cameraToText, rowAt, timeAt } from "../canvas/camera.ts";
import type { Navigator } from "../canvas/navigator.ts";
import type { Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import type { Command } from "../shell/command.ts";
import type { Jump, KindView, SavedView } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import type { Tool } from "../shell/tools.tsx";
import { Chart } from "./chart.tsx";
import { ChartState, type Extent, USUAL_LOOK } from "./chart-state.ts";
import { pipelineCommands } from "./commands.ts";
import { HotSpotsDock } from "./explain/hot-spots-dock.tsx";
import { TwoRunsControls } from "./explain/two-runs-view.tsx";
import { pipelineJumps } from "./jumps.ts";
import { changeLook, reveal, showStart } from "./moves.ts";
import { QueryEvents } from "./query/events.ts";
import { QueryPanel } from "./query/panel.tsx";
import { QueryState } from "./query/state.ts";
import { followMovedOps, returnFromBeyondEnd } from "./reloading.ts";
import { Sticking, StickingButton } from "./sticking.tsx";
import { ZoomControls } from "./zoom-controls.tsx";

function describeSelection({ anchor, time }: Place): string {
  const phase = anchor.stage === undefined ? "" : `, stage ${anchor.stage}`;
  return `selected: op ${anchor.op}${phase}, cycle ${time}`;
}

/** A pipeline, as the shell sees it. Until its first op has been read there is no chart. */
export class PipelineView implements KindView {
  readonly tools: Tool[];
  private readonly query: QueryState;
  private readonly look = signal(USUAL_LOOK);
  private readonly chart = signal<ChartState | null>(null);
  private readonly stop: () => void;
  private readonly sticking = new Sticking();
  private stopSticking?: () => void;
  private readonly events?: QueryEvents;
  private awaited: SavedView = {};
  private cameraBeforeReload?: Camera;
  /** A place that was gone to before there was a chart. */
  private awaitedPlace: Place | null = null;

  constructor(private readonly tab: Tab) {
    this.query = new QueryState(tab);
    const Body = (): JSX.Element => (
      <QueryPanel tab={tab} query={this.query} onDraw={() => this.draw()} />
    );
    const Spots = (): JSX.Element | null =>
      this.chart.value && <HotSpotsDock spots={this.chart.value.hotSpots} />;
    this.tools = [
      { title: "Query", keys: ["Q"], width: 560, hasField: true, Body },
      { title: "Hot spots", keys: ["E"], width: 0, isDocked: true, Body: Spots },
    ];
    if (tab.app.announce) this.events = new QueryEvents(tab, this.query, () => this.figureParams());
    const extent = tab.follow(() => {
      const look = this.look.value;
      const isWhole = !tab.isLoading;
      return async () => ({ ...(await tab.call<Extent>("ui.view", { ...look })), isWhole });
    });
    this.stop = effect(() => {
      const known = extent.value;
      if (known && (known.rows > 0 || !tab.isLoading)) untracked(() => this.takeExtent(known));
      const chart = this.chart.peek();
      if (chart && known?.isWhole) untracked(() => tab.app.attempt(this.findPlaceAgain(chart)));
    });
  }

  canvas(): JSX.Element {
    const chart = this.chart.value;
    return chart ? <Chart chart={chart} /> : <p class="waiting">Waiting for the first op…</p>;
  }

  controls(): JSX.Element | null {
    const chart = this.chart.value;
    if (!chart) return null;
    return (
      <>
        {this.tab.isLive && <StickingButton sticking={this.sticking} />}
        <ZoomControls chart={chart} />
      </>
    );
  }

  position(): string {
    const chart = this.chart.value;
    const pointer = chart?.pointer.value;
    const parts = this.tab.place.value ? [describeSelection(this.tab.place.value)] : [];
    const span = chart?.span.value;
    parts.push(...(chart?.twoRuns.position() ?? []));
    if (span) parts.push(`span: cycle ${span.first} to ${span.end}`);
    if (chart && pointer) {
      const row = Math.floor(rowAt(chart.camera, pointer.y));
      const isOnRow = row >= 0 && row < chart.extent.value.rows;
      parts.push(`cycle ${timeAt(chart.camera, pointer.x)}${isOnRow ? `, row ${row}` : ""}`);
    }
    return parts.join("  ·  ");
  }

  commands(): Command[] {
    const live = this.tab.isLive ? [this.sticking.command()] : [];
    return this.chart.value ? [...pipelineCommands(this.chart.value), ...live] : [];
  }

  jumps(text: string): Jump[] {
    return pipelineJumps(this.tab, this.chart.value, text);
  }

  params(): Params {
    return { hide_flushed: this.look.value.hide_flushed };
  }

  comparisonControls(): JSX.Element | null {
    return this.chart.value && <TwoRunsControls chart={this.chart.value} />;
  }

  summaryScope(): { title: string; params: Params } | undefined {
    const chart = this.chart.value;
    const span = chart?.span.value;
    if (!span) return undefined;
    const title = `the selected span, from cycle ${span.first} to ${span.end}`;
    return { title, params: { cycles: chart.spanText } };
  }

  lead(follower: Tab): (() => void) | undefined {
    return this.chart.value?.twoRuns.lead(follower);
  }

  reveal(place: Place): void {
    const chart = this.chart.value;
    this.awaitedPlace = chart ? null : place;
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

  hoveredHit(): bigint | undefined {
    return this.chart.value?.hovered.value?.id;
  }

  deselect(): boolean {
    const span = this.chart.value?.span;
    if (!span?.value) return false;
    span.value = null;
    return true;
  }

  navigator(): Navigator | undefined {
    return this.chart.value?.navigator;
  }

  figureParams(): Params {
    const chart = this.chart.value;
    if (!chart || chart.extent.value.rows === 0) return {};
    const { x, y, width, height } = chart.navigator.area;
    const { camera } = chart;
    const firstRow = Math.max(Math.floor(rowAt(camera, y)), 0);
    return {
      ...chart.size.value,
      ...chart.dressing(),
      rows: `${firstRow}:${Math.max(Math.ceil(rowAt(camera, y + height)), firstRow + 1)}`,
      cycles: `${timeAt(camera, x)}:${timeAt(camera, x + width) + 1n}`,
    };
  }

  save(): SavedView {
    const { hide_flushed, split_lanes, arrows, overlaid, color_by } = this.look.value;
    const chart = this.chart.value;
    const { drawnText } = this.query;
    return {
      ...(chart ? { view: cameraToText(chart.camera) } : this.awaited),
      ...(chart?.spanText && { span: chart.spanText }),
      ...(drawnText !== undefined && this.query.showsDrawings.value && { drawn: drawnText }),
      ...(this.sticking.isOn.value && this.tab.isLive && { end: "stuck" }),
      ...(chart?.twoRuns.isOn.value && { runs: overlaid ? "overlaid" : "aligned" }),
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
      overlaid: saved.runs === "overlaid",
      color_by: saved.colour === "thread" ? "thread" : "stage",
    };
    if (saved.drawn !== undefined) this.query.restore(saved.drawn);
    this.awaited = saved;
    this.aim();
    this.sticking.isOn.value = saved.end === "stuck";
  }

  dispose(): void {
    this.stop();
    this.stopSticking?.();
    this.events?.stop();
    this.chart.value?.dispose();
  }

  private static chartOf(tab: Tab): ChartState | undefined {
    const view = tab.view.value;
    return view instanceof PipelineView ? (view.chart.value ?? undefined) : undefined;
  }

  private takeExtent(extent: Extent): void {
    if (this.chart.value) {
      this.chart.value.extent.value = extent;
      return;
    }
    this.chart.value = new ChartState(
      this.tab,
      signal(extent),
      this.look,
      this.query,
      PipelineView.chartOf,
    );
    this.aim();
    if (this.tab.state.value.reloads > 0)
      this.cameraBeforeReload = cameraFromText(this.awaited.view ?? "") ?? undefined;
    this.stopSticking = this.sticking.attach(this.chart.value);
    if (this.awaitedPlace) this.reveal(this.awaitedPlace);
  }

  /** Once the trace is whole. */
  private async findPlaceAgain(chart: ChartState): Promise<void> {
    const before = this.cameraBeforeReload;
    this.cameraBeforeReload = undefined;
    if (before && !this.sticking.isOn.value) await followMovedOps(chart, before);
    await returnFromBeyondEnd(chart);
  }

  private draw(): void {
    this.query.run();
    this.query.draw(this.query.text.value);
    if (this.chart.value)
      this.tab.app.attempt(changeLook(this.chart.value, { hide_flushed: false }));
  }

  private aim(): void {
    const chart = this.chart.peek();
    if (!chart) return;
    const camera = cameraFromText(this.awaited.view ?? "");
    if (camera) chart.navigator.moveTo(camera);
    else showStart(chart);
    chart.restoreSpan(this.awaited.span);
    chart.twoRuns.isOn.value = this.awaited.runs !== undefined;
  }
}
