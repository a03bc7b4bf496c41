import { computed, signal } from "@preact/signals";
import { messageOf, type Params } from "../../engine/engine.ts";
import type { SavedView } from "../../shell/kind.ts";
import type { ChartState } from "../chart-state.ts";
import { ProfileState } from "../profile/state.ts";

export const PANES = { calls: "Calls", matrix: "Matrix", counters: "Counters" };
export type Pane = keyof typeof PANES;

/** A title for each value of each of the engine's parameters, the usual one first. */
export const MATRIX_CHOICES = {
  quantity: { bytes: "bytes", count: "count", time: "time", bandwidth: "bandwidth", wait: "wait" },
  statistic: { total: "total", minimum: "min", mean: "mean", maximum: "max" },
  direction: { sends: "sends", receives: "receives", both: "both" },
  scale: { linear: "linear", log: "log" },
};

/** The choices that a link keeps. An empty one is the usual. */
const CHOICE_NAMES = [
  "shape",
  "per_rank",
  ...(Object.keys(MATRIX_CHOICES) as (keyof typeof MATRIX_CHOICES)[]),
  "formula",
  "title",
  "low",
  "high",
] as const;
export type Choices = Record<(typeof CHOICE_NAMES)[number], string>;

function choicesFrom(saved: SavedView): Choices {
  const allowed: Record<string, object> = { ...MATRIX_CHOICES, shape: { flat: "" } };
  const entries = CHOICE_NAMES.map((name) => {
    const value = saved[name] ?? "";
    return [name, Object.hasOwn(allowed[name] ?? { [value]: "" }, value) ? value : ""];
  });
  return Object.fromEntries(entries);
}

/** The views that are linked to the lanes: by their time, their search and their selection. */
export class RankState {
  readonly profile: ProfileState;
  private readonly chosenPanes = signal<Pane[] | null>(null);
  readonly choices = signal(choicesFrom({}));
  /** The last formula that the engine understood: one that is half typed changes no view. */
  readonly soundFormula = signal("");
  /** The hit of the matrix's cell whose messages are listed. */
  readonly cell = signal<string | null>(null);
  readonly hasAllLines = signal(true);
  /** The ids of the lines that are off; or without all, on. */
  readonly toggledLines = signal<string[]>([]);

  constructor(readonly chart: ChartState) {
    this.profile = new ProfileState(chart);
  }

  /** Those that the trace has something for. */
  readonly offered = computed((): Pane[] => {
    const { job, matrix_side, variables } = this.chart.extent.value;
    const has = { calls: job !== null, matrix: matrix_side > 0, counters: variables.length > 0 };
    return (Object.keys(PANES) as Pane[]).filter((pane) => has[pane]);
  });

  get isJob(): boolean {
    return this.chart.extent.value.job !== null;
  }

  private isChosen(pane: Pane): boolean {
    return (
      this.offered.value.includes(pane) && (this.chosenPanes.value?.includes(pane) ?? this.isJob)
    );
  }

  /** A docked panel takes the place of the calls and the matrix. */
  private isCovered(pane: Pane): boolean {
    return pane !== "counters" && this.chart.tab.dock.value !== null;
  }

  isShown(pane: Pane): boolean {
    return this.isChosen(pane) && !this.isCovered(pane);
  }

  toggle(pane: Pane): void {
    const shows = !this.isShown(pane);
    if (this.isCovered(pane)) this.chart.tab.dock.value = null;
    this.chosenPanes.value = this.offered.value.filter((each) =>
      each === pane ? shows : this.isChosen(each),
    );
  }

  choose(change: Partial<Choices>): void {
    this.choices.value = { ...this.choices.value, ...change };
  }

  /** The search, and the function whose calls stand out. */
  focus(): Params {
    const { tab, highlight } = this.chart;
    return { search: tab.search.finder.overlay, highlight: highlight.value?.params.highlight };
  }

  matrixParams(): Params {
    const { quantity, statistic, direction, scale } = this.choices.value;
    const chosen = Object.entries({ quantity, statistic, direction, scale });
    return {
      ...this.profile.params(),
      ...this.focus(),
      direction: "sends",
      ...Object.fromEntries(chosen.filter(([, value]) => value)),
    };
  }

  /** Changes how the run is read. Hits are not the same afterwards. */
  async configure(method: "trace.configure" | "trace.absorb", params: Params): Promise<void> {
    const { tab, highlight } = this.chart;
    highlight.value = null;
    this.cell.value = null;
    try {
      await tab.call(method, { ...params, wait: true });
    } catch (error) {
      tab.app.notice.value = messageOf(error);
      if (params.other) await tab.call("trace.close", { trace: params.other });
    }
    await tab.app.watchTraces();
  }

  save(): SavedView {
    const panes = this.chosenPanes.value;
    return {
      ...Object.fromEntries(Object.entries(this.choices.value).filter(([, value]) => value)),
      ...(panes && { panes: panes.join() || "none" }),
    };
  }

  restore(saved: SavedView): void {
    this.choices.value = choicesFrom(saved);
    this.chosenPanes.value = (saved.panes?.split(",") as Pane[] | undefined) ?? null;
  }
}
