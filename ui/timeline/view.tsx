import { effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { cameraFromText, cameraToText, clamp, rowAt, timeAt } from "../canvas/camera.ts";
import type { Navigator } from "../canvas/navigator.ts";
import { spanToText } from "../canvas/time-chart.ts";
import type { Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import type { Command } from "../shell/command.ts";
import type { Jump, KindView, SavedView } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import type { Tool } from "../shell/tools.tsx";
import { formatDuration } from "../widgets/format.ts";
import { anomalyCount, anomalyTool } from "./anomalies.tsx";
import { Chart } from "./chart.tsx";
import { ChartState, type Extent } from "./chart-state.ts";
import { timelineCommands } from "./commands.ts";
import { timelineJumps } from "./jumps.ts";
import { LOWEST_ROW, TALLEST_ROW } from "./lane-navigator.ts";
import { lookFromSaved, lookToSaved } from "./look.ts";
import { reveal } from "./moves.ts";
import { Picker } from "./picker.tsx";
import { ProfileDock } from "./profile/dock.tsx";
import { ProfileState } from "./profile/state.ts";
import { LinkedViews } from "./ranks/linked-views.tsx";
import { RankList } from "./ranks/rank-list.tsx";
import { PANES, RankState } from "./ranks/state.ts";
import { ZoomControls } from "./zoom-controls.tsx";

/** A timeline, as the shell sees it. Events come in any order, so there is no chart until all have. */
export class TimelineView implements KindView {
  private readonly look = signal(lookFromSaved({}));
  private readonly profile = signal<ProfileState | null>(null);
  private readonly ranks = signal<RankState | null>(null);
  private readonly stop: () => void;
  private awaited: SavedView = {};
  /** A place that was gone to before there was a chart. */
  private awaitedPlace: Place | null = null;

  private readonly profileTool: Tool = {
    title: "Profile",
    keys: ["E"],
    width: 0,
    isDocked: true,
    Body: () => this.profile.value && <ProfileDock profile={this.profile.value} />,
  };

  private readonly pickerTool: Tool = {
    title: "Domains",
    keys: ["H"],
    width: 360,
    badge: () => this.look.value.hidden.length,
    Body: () => (this.chart ? <Picker chart={this.chart} /> : null),
  };

  private readonly rankTool: Tool = {
    title: "Ranks",
    keys: ["H"],
    width: 720,
    Body: () => this.ranks.value && <RankList ranks={this.ranks.value} />,
  };

  constructor(private readonly tab: Tab) {
    const extent = tab.follow(() => {
      const look = this.look.value;
      return () => tab.call<Extent>("ui.view", { ...look });
    });
    this.stop = effect(() => {
      const known = extent.value;
      if (known?.settled) untracked(() => this.takeExtent(known));
    });
  }

  private get chart(): ChartState | undefined {
    return this.profile.value?.chart;
  }

  get tools(): Tool[] {
    if (!this.chart) return [];
    if (this.chart.extent.value.job) return [this.rankTool, this.profileTool];
    return [this.pickerTool, this.profileTool, ...(anomalyCount(this.tab) ? [anomalyTool] : [])];
  }

  /** Ranks that come without a folder go by the first file's name, which then stands for them all. */
  title(): string | undefined {
    const ranks = this.tab.summary.value?.fields.find(({ name }) => name === "ranks")?.value;
    return Number(ranks) > 1 ? this.tab.name.replace(/\d+(?=\.vfd\b)/, "*") : undefined;
  }

  canvas(): JSX.Element {
    const { chart, tab } = this;
    const tool = tab.dock.value;
    if (!chart)
      return <p class="waiting">The timeline appears once all its events have been read.</p>;
    return (
      <Chart chart={chart}>
        {this.ranks.value && <LinkedViews ranks={this.ranks.value} />}
        {tool && <tool.Body tab={tab} />}
      </Chart>
    );
  }

  controls(): JSX.Element | null {
    return this.chart ? <ZoomControls chart={this.chart} /> : null;
  }

  position(): string {
    const { chart } = this;
    if (!chart) return "";
    const [place, span, pointer] = [this.tab.place.value, chart.span.value, chart.pointer.value];
    const at = (time: bigint): string => formatDuration(time - chart.whole().first);
    const parts = [
      place && `selected: ${place.anchor.name ?? "a point"} at ${at(BigInt(place.time))}`,
      span && `span: ${formatDuration(span.end - span.first)} from ${at(span.first)}`,
      pointer && at(timeAt(chart.camera, pointer.x)),
    ];
    return parts.filter(Boolean).join("  ·  ");
  }

  commands(): Command[] {
    const ranks = this.ranks.value;
    if (!ranks) return [];
    const panes = ranks.offered.value.map((pane) => ({
      group: "View",
      title: PANES[pane],
      keys: [`${Object.keys(PANES).indexOf(pane) + 1}`],
      checked: ranks.isShown(pane),
      run: () => ranks.toggle(pane),
    }));
    return [...timelineCommands(ranks.chart), ...panes];
  }

  jumps(text: string): Jump[] {
    return this.chart ? timelineJumps(this.chart, text) : [];
  }

  params(): Params {
    const { hidden, folded, fold_tracks, bands, upturned } = this.look.value;
    return { hidden, folded, fold_tracks, bands, upturned };
  }

  comparisons(): Record<string, string> {
    const extent = this.chart?.extent.value;
    return {
      ...this.tab.kind?.comparisons,
      ...(extent?.has_gpu_time && { gpu: "GPU time" }),
      ...(extent?.job && { imbalance: "imbalance" }),
    };
  }

  costParams(): Params {
    return { fold_names: this.look.value.fold_names };
  }

  reveal(place: Place): void {
    if (this.chart) this.tab.app.attempt(reveal(this.chart, place));
    else this.awaitedPlace = place;
  }

  hoveredHit(): bigint | undefined {
    return this.chart?.hovered.value?.id;
  }

  deselect(): boolean {
    const held = [this.ranks.value?.cell, this.chart?.highlight, this.chart?.span].find(
      (each) => each?.value,
    );
    if (held) held.value = null;
    return held !== undefined;
  }

  timeOrigin(): bigint {
    return this.chart?.whole().first ?? 0n;
  }

  navigator(): Navigator | undefined {
    return this.chart?.navigator;
  }

  figureParams(): Params {
    const { chart } = this;
    if (!chart) return {};
    const { y, height } = chart.navigator.area;
    const firstRow = Math.max(Math.round(rowAt(chart.camera, y)), 0);
    const endRow = Math.max(Math.floor(rowAt(chart.camera, y + height)), firstRow + 1);
    return {
      ...chart.size.value,
      ...chart.dressing(),
      rows: `${firstRow}:${endRow}`,
      span: spanToText(chart.visibleSpan),
    };
  }

  save(): SavedView {
    const { chart } = this;
    return {
      ...(chart ? { view: cameraToText(chart.camera) } : this.awaited),
      ...(chart?.spanText && { span: chart.spanText }),
      ...this.ranks.value?.save(),
      ...lookToSaved(this.look.value),
    };
  }

  restore(saved: SavedView): void {
    this.look.value = lookFromSaved(saved);
    this.awaited = saved;
    untracked(() => this.aim());
  }

  dispose(): void {
    this.stop();
    this.profile.peek()?.chart.dispose();
  }

  private takeExtent(extent: Extent): void {
    if (this.chart) {
      this.chart.extent.value = extent;
      return;
    }
    const chart = new ChartState(this.tab, signal(extent), this.look);
    this.ranks.value = new RankState(chart);
    this.profile.value = new ProfileState(chart);
    // The pane Calls has a run's tables already.
    if (extent.job) this.profile.value.shape.value = "flame";
    this.aim();
    if (this.awaitedPlace) this.reveal(this.awaitedPlace);
  }

  private aim(): void {
    const { chart } = this;
    if (!chart) return;
    const camera = cameraFromText(this.awaited.view ?? "");
    chart.fit = camera ? null : chart.navigator.fitted(chart.whole());
    const aimed = camera && { ...camera, yScale: clamp(camera.yScale, LOWEST_ROW, TALLEST_ROW) };
    chart.navigator.moveTo(aimed ?? chart.fit ?? chart.camera);
    chart.restoreSpan(this.awaited.span);
    this.ranks.value?.restore(this.awaited);
    if (!camera && chart.extent.value.job?.has_many_ranks) chart.change({ fold_tracks: true });
  }
}
