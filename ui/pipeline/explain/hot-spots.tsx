import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { EngineError, type Params } from "../../engine/engine.ts";
import type { Anchor } from "../../engine/replies.ts";
import { inTurns } from "../../engine/turns.ts";
import { Finder } from "../../find/finder.ts";
import type { CodeState } from "../../listing/code-state.ts";
import { type Guest, Lens, STACKED } from "../../listing/lens.ts";
import type { Line } from "../../listing/replies.ts";
import type { Command } from "../../shell/command.ts";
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
  private readonly inTurn = inTurns();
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
      untracked(() => this.findOccurrencesAnew());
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

  click(number: number): void {
    const line = this.code?.line(number) as InstructionLine | undefined;
    if (line) this.chart.tab.app.attempt(this.open(number, line.key));
  }

  /** To the instruction that is next in cost, or with none selected to the costliest. */
  step(way: "hotter" | "cooler"): void {
    const { tab } = this.chart;
    const go = async (): Promise<void> => {
      const selected = this.selectedLine.value;
      const { line, key } = await tab.call<{ line: number; key: string }>("ui.view", {
        ...this.lens.params,
        part: "neighbour",
        line: selected < 0 ? undefined : selected,
        hotter: way === "hotter",
      });
      await this.open(line, key);
    };
    tab.app.attempt(this.inTurn(go));
  }

  commands(): Command[] {
    const group = "Move";
    if (this.isHidden) return [];
    return [
      { group, title: "Previous hot spot", keys: ["Shift+P"], run: () => this.step("hotter") },
      { group, title: "Next hot spot", keys: ["Shift+N"], run: () => this.step("cooler") },
    ];
  }

  async setDispatchStage(dispatch_stage: string): Promise<void> {
    const { tab } = this.chart;
    this.lens.mode.value = STACKED;
    await tab.call("trace.configure", { dispatch_stage });
    await tab.app.watchTraces();
    this.findOccurrencesAnew();
  }

  /** Goes to the op that paid most. From there `n` and `p` walk the others, the costliest first. */
  private async open(line: number, instruction: string): Promise<void> {
    const name = this.lens.cause?.name;
    const reason = name === "(other)" ? undefined : name;
    this.code?.reveal(line);
    this.selectedLine.value = line;
    this.occurrences.find({ ...this.terms.value, instruction, reason });
    if (!(await this.occurrences.goTo(0)))
      throw new Error("no op of this instruction is charged under that reason");
  }

  /** On other terms an instruction has other occurrences, and `n` begins again at the worst. */
  private findOccurrencesAnew(): void {
    const instruction = this.occurrences.sought.value?.instruction;
    if (instruction === undefined) return;
    this.occurrences.arrange(() => this.occurrences.find({ ...this.terms.value, instruction }));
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
