import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { EngineError, type Params } from "../../engine/engine.ts";
import type { Anchor } from "../../engine/replies.ts";
import { Finder } from "../../find/finder.ts";
import type { CodeState } from "../../listing/code-state.ts";
import { type Guest, Lens, STACKED } from "../../listing/lens.ts";
import type { Line } from "../../listing/replies.ts";
import { grouped } from "../../widgets/format.ts";
import type { ChartState } from "../chart-state.ts";

/** What src/pipeline/explain/cost_listing.c adds to a line. */
interface InstructionLine extends Line {
  key: string;
  has_address: boolean;
  executions: number;
  mean_latency: number | null;
  flushes: number;
}

/** How far the charging has come, and on what terms. */
export interface Charging {
  done: boolean;
  progress: number;
  remark: string | null;
  charged: number;
  dispatch_stage: string | null;
  stages: string[];
  threads: string[];
}

/** Where a pipeline's cycles went, as a listing whose lines lead to ops. */
export class HotSpots implements Guest {
  readonly lineParams = { search: undefined };
  readonly wording = {
    count: "Cycles",
    offset: "Address",
    offsetOf: (line: InstructionLine) => (line.has_address ? line.key : ""),
  };
  /** The lines that are shown. */
  code?: CodeState;
  readonly selectedLine = signal(-1);
  /** Empty for all. */
  readonly thread = signal("");
  readonly lens: Lens;
  readonly charging: ReadonlySignal<Charging | null>;
  readonly occurrences: Finder;
  private readonly shown = signal<Params | null>(null);
  private readonly terms = computed(() => ({
    cycles: this.chart.spanText,
    thread: this.thread.value || undefined,
  }));

  constructor(readonly chart: ChartState) {
    const { tab } = chart;
    const charging = signal<Charging | null>(null);
    this.charging = charging;
    this.lens = new Lens(tab, this);
    this.occurrences = new Finder(tab, "trace.top", { one: "occurrence", many: "occurrences" });
    tab.follow(() => {
      const params = this.shown.value && { ...this.shown.value, part: "job" };
      if (!params || tab.isLoading) return null;
      return async () => {
        const known = await tab.call<Charging>("ui.view", params);
        charging.value = known;
        if (!known.done) throw new EngineError("busy", "it is still being worked out");
      };
    });
  }

  get params(): Params {
    return this.shown.value ?? { hot_spots: true };
  }

  get isHidden(): boolean {
    return !this.shown.value;
  }

  /** Keeps the listing up to date until the result is called. */
  keepUp(): () => void {
    return effect(() => {
      const params = { ...this.terms.value, hot_spots: true };
      this.show(params);
      return () => this.show(null);
    });
  }

  headings(): JSX.Element {
    return (
      <>
        <th class="figure" title="Retired ops">
          Executions
        </th>
        <th class="figure" title="Mean cycles from fetch to retirement">
          Latency
        </th>
        <th class="figure" title="How often flushed ops came directly after it">
          Flushes
        </th>
      </>
    );
  }

  cells(_: CodeState, line: InstructionLine): JSX.Element {
    return (
      <>
        <td class="figure">{grouped(line.executions)}</td>
        <td class="figure">{line.mean_latency?.toFixed(1)}</td>
        <td class="figure">{line.flushes > 0 && grouped(line.flushes)}</td>
      </>
    );
  }

  markOf(_: CodeState, number: number): string | undefined {
    return number === this.selectedLine.value ? "selected" : undefined;
  }

  /** Notes are on ops. */
  isAt(): boolean {
    return false;
  }

  follow(target: Anchor): void {
    const { first = 0, lines = [] } = this.code?.lines.value ?? {};
    const index = lines.findIndex(({ offset }) => offset === target.offset);
    if (index >= 0) this.click(first + index);
  }

  /** Goes to the op that paid most. From there `n` and `p` walk the others, the costliest first. */
  click(number: number): void {
    const line = this.code?.line(number) as InstructionLine | undefined;
    if (!line) return;
    this.code?.reveal(number);
    const reason = this.lens.cause?.name;
    this.selectedLine.value = number;
    this.occurrences.find({
      ...this.terms.value,
      instruction: line.key,
      reason: reason === "(other)" ? undefined : reason,
    });
    const { app } = this.chart.tab;
    app.attempt(
      this.occurrences.goTo(0).then((isThere) => {
        if (!isThere) app.notice.value = "no op of this instruction is charged under that reason";
      }),
    );
  }

  async setDispatchStage(dispatch_stage: string): Promise<void> {
    const { tab } = this.chart;
    this.lens.mode.value = STACKED;
    await tab.call("trace.configure", { dispatch_stage });
    await tab.app.watchTraces();
  }

  /** Other terms have other lines and other reasons. */
  private show(params: Params | null): void {
    batch(() => {
      this.lens.mode.value = STACKED;
      this.selectedLine.value = -1;
      this.shown.value = params;
    });
  }
}
