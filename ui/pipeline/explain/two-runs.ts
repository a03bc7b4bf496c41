import { batch, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { aimed, rowAt, xOfTime, yOfRow } from "../../canvas/camera.ts";
import { EngineError, type Params } from "../../engine/engine.ts";
import { latestOnly } from "../../engine/latest.ts";
import type { Anchor, Findings } from "../../engine/replies.ts";
import type { Tab } from "../../shell/tab.ts";
import { formatValue } from "../../widgets/format.ts";
import type { ChartState } from "../chart-state.ts";
import { changeLook, showWhole } from "../moves.ts";

/** How far down the chart lies the op that two halves are locked on, unless one is selected. */
const LOCK_DEPTH = 0.25;

interface AlignedOp {
  anchor: Anchor;
  thread: string;
  row: number;
  unflushed_row: number;
  start: string;
  end: string;
}

/** The reply to trace.align. */
type Pair = Record<"before" | "after", AlignedOp> & { change?: number };

function shownRow(chart: ChartState, op: AlignedOp): number {
  return chart.look.value.hide_flushed ? op.unflushed_row : op.row;
}

/** A pipeline's chart against the run that its tab is compared with. */
export class TwoRuns {
  /** Whether the runs are aligned, and the curve of their difference is shown. */
  readonly isOn = signal(false);
  /** The parameter `diff` of scenes, once the runs have been aligned. */
  readonly overlay: ReadonlySignal<Params | undefined>;
  readonly dispose: () => void;
  private readonly tab: Tab;
  private readonly step = signal<{ anchor: Anchor; change: number } | null>(null);

  constructor(
    private readonly chart: ChartState,
    /** That of another pipeline's tab. */
    private readonly peerOf: (tab: Tab) => TwoRuns | undefined,
  ) {
    const { tab } = chart;
    const overlay = signal<Params | undefined>(undefined);
    this.tab = tab;
    this.overlay = overlay;
    tab.follow(() => {
      const rival = this.isOn.value ? tab.comparison.rival.value : undefined;
      const runs = rival && !rival.isLoading && !tab.isLoading ? tab.comparison.runs : undefined;
      overlay.value = undefined;
      if (!runs) return null;
      return async () => {
        const { done } = await tab.call<Findings>("trace.diff", { ...runs, limit: 0 });
        if (!done) throw new EngineError("busy", "it is still being worked out");
        overlay.value = runs;
      };
    });
    this.dispose = effect(() => {
      const rival = tab.comparison.rival.value;
      if (!rival) return;
      return () => untracked(() => tab.comparison.rivals.value.length > 0 || this.turnOff());
    });
  }

  get isBeside(): boolean {
    const { panes } = this.tab.app;
    const rival = this.tab.comparison.rival.value;
    return (
      this.isOn.value && panes.isLocked.value && panes.shown.value.some((tab) => tab === rival)
    );
  }

  turnOff(): void {
    this.isOn.value = false;
    if (this.chart.look.value.overlaid)
      this.tab.app.attempt(changeLook(this.chart, { overlaid: false }));
  }

  async toggleBeside(): Promise<void> {
    const { tab, isBeside } = this;
    const { comparison } = tab;
    const rival = this.requireRival();
    const runs = comparison.isEarlier ? [tab.id, rival.id] : [rival.id, tab.id];
    batch(() => {
      rival.comparison.chosenId.value = tab.id;
      rival.comparison.isSwapped.value = comparison.isSwapped.value;
      for (const each of [this, this.peerOf(rival)]) if (each) each.isOn.value = true;
      tab.app.panes.show(isBeside ? [tab.id] : runs);
      tab.app.panes.activate(tab.id);
      tab.app.panes.isLocked.value = !isBeside;
    });
    if (!isBeside) await this.makeRoom();
  }

  async toggleOverlaid(): Promise<void> {
    this.requireRival();
    this.isOn.value = true;
    await changeLook(this.chart, { overlaid: !this.chart.look.value.overlaid });
  }

  /** From the selection, or else from the top of the chart. */
  async goToStep(step: "next" | "previous"): Promise<void> {
    this.requireRival();
    this.isOn.value = true;
    const anchor = this.tab.selection.value;
    const from = anchor ? { anchor } : { row: this.rowAtDepth(0) };
    const [own, others, change] = await this.align({ ...from, step, wait: true });
    this.tab.app.beforeJump();
    this.tab.selection.value = own.anchor;
    this.step.value = { anchor: own.anchor, change };
    const cycles = [own, others].map(({ start, end }) => Number(BigInt(end) - BigInt(start)));
    showWhole(this.chart, BigInt(own.start), Math.max(...cycles), shownRow(this.chart, own));
  }

  /** For the status bar. */
  position(): string[] {
    const step = this.step.value;
    const lower = this.chart.look.value.overlaid && this.tab.comparison.rival.value;
    return [
      ...(step && step.anchor === this.tab.selection.value
        ? [`step: ${formatValue("change", step.change)} cycles`]
        : []),
      ...(lower ? [`lower halves: ${lower.title}`] : []),
    ];
  }

  /** Keeps the follower's op where the same op is here. Undefined unless the two are aligned. */
  lead(follower: Tab): (() => void) | undefined {
    const other = this.peerOf(follower)?.chart;
    if (!other || !this.overlay.value || follower !== this.tab.comparison.rival.value) return;
    const run = latestOnly((error) => this.tab.app.reportInBackground(error));
    let thread: string | undefined;
    return effect(() => {
      const anchor = this.selectionInSight();
      const where = anchor ? { anchor } : { row: this.rowAtDepth(LOCK_DEPTH) };
      run(async () => {
        // Threads drift apart, so the halves would jump about if each op's own were followed.
        const [own, others] = await this.align({ ...where, in_thread: anchor ? null : thread });
        thread = own.thread;
        if (anchor) follower.selection.value = others.anchor;
        this.bringLevel(own, other, others);
      });
    });
  }

  /** In half a window the panels lie low, have no room for two, and may cover the selected op. */
  private async makeRoom(): Promise<void> {
    const { tab } = this;
    const place = tab.place.value;
    const isSeen = this.selectionInSight();
    if (tab.tool.value) tab.inspection.value = null;
    if (!place || !isSeen) return;
    // The chart learns its new width at the end of the next frame.
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const start = BigInt(place.start);
    showWhole(this.chart, start, Number(BigInt(place.end) - start), place.row);
  }

  private bringLevel(own: AlignedOp, other: ChartState, others: AlignedOp): void {
    const { camera } = this.chart;
    const point = {
      x: xOfTime(camera, BigInt(own.start)),
      y: yOfRow(camera, shownRow(this.chart, own)),
    };
    other.navigator.moveTo(aimed(camera, BigInt(others.start), shownRow(other, others), point));
  }

  private selectionInSight(): Anchor | undefined {
    const place = this.tab.place.value;
    const isSeen = place && place.row >= this.rowAtDepth(0) && place.row <= this.rowAtDepth(1);
    return isSeen ? place.anchor : undefined;
  }

  private rowAtDepth(depth: number): number {
    const { y, height } = this.chart.navigator.area;
    const row = Math.floor(rowAt(this.chart.camera, y + height * depth));
    return Math.max(Math.min(row, this.chart.extent.value.rows - 1), 0);
  }

  /** This tab's op, the other's, and for a step its size. */
  private async align(params: Params): Promise<[AlignedOp, AlignedOp, number]> {
    const { runs, isEarlier } = this.tab.comparison;
    const {
      before,
      after,
      change = 0,
    } = await this.tab.call<Pair>("trace.align", {
      ...runs,
      ...params,
      side: isEarlier ? "before" : "after",
      hide_flushed: this.chart.look.value.hide_flushed,
    });
    return isEarlier ? [before, after, change] : [after, before, change];
  }

  private requireRival(): Tab {
    const rival = this.tab.comparison.rival.value;
    if (!rival) throw new Error("open a second pipeline trace to compare this one with");
    return rival;
  }
}
