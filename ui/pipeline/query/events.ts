// What a page that embeds the viewer hears of a query, in Xonata's shapes.
import { effect } from "@preact/signals";
import type { Params } from "../../engine/engine.ts";
import type { Findings, TableSlice } from "../../engine/replies.ts";
import type { Tab } from "../../shell/tab.ts";
import type { QueryParts } from "./form.ts";
import type { QueryState } from "./state.ts";

const DRAWN_LIMIT = 2048;
/** A gesture moves the view many times a second, and a drawing's hits are many. */
const RESTING_MILLISECONDS = 100;

function hitsOf({ results }: TableSlice): object[] {
  return results.map(({ index, elapsed, source, target }) => ({ index, elapsed, source, target }));
}

async function optionsOf(tab: Tab, query: unknown): Promise<object> {
  const { options } = await tab.call<QueryParts>("ui.query", { query });
  const option = (name: string): string | undefined =>
    options.find(({ field }) => field === name)?.value;
  return {
    label: option("label") ?? "",
    span: option("span")?.toLowerCase() ?? "both",
    row_pad: option("row_pad") ?? "0",
  };
}

export class QueryEvents {
  readonly stop: () => void;
  private drawingCount = 0;

  /** `inSight` gives the window as a figure's parameters. */
  constructor(
    private readonly tab: Tab,
    private readonly query: QueryState,
    inSight: () => Params,
  ) {
    const stops = [
      effect(() => this.tellProblem()),
      tab.watch(() => this.planList()).stop,
      tab.watch(() => this.planDrawn()).stop,
      tab.watch(() => this.planDrawing(inSight())).stop,
    ];
    this.stop = () => {
      for (const stop of stops) stop();
    };
  }

  private tellProblem(): void {
    const { problem, generation } = this.query.listed;
    if (problem) this.tab.announce("filter_error", { generation, message: problem.message });
  }

  private planList(): (() => Promise<void>) | null {
    const { listed } = this.query;
    const { answer, generation, revision } = listed;
    if (!answer) return null;
    const params: Params = { ...listed.answeredParams, brief: false };
    return async () => {
      const { total, progress, done } = answer;
      const isSorted = params.sort !== undefined;
      if (isSorted) {
        const sorting = { generation, revision, total: `${total}`, progress, done };
        this.tab.announce("filter_sort_progress", sorting);
      } else {
        await this.tellProgress(generation, answer, params.query);
      }
      if (isSorted && !done) return;
      const page = await this.tab.call<Findings>("trace.query", params);
      const results = { generation, start: `${page.offset}`, hits: hitsOf(page) };
      if (isSorted) this.tab.announce("filter_sorted_results", { ...results, revision });
      else this.tab.announce("filter_results", results);
    };
  }

  private async tellProgress(generation: number, answer: Findings, query: unknown): Promise<void> {
    const { total, skipped = 0, progress, done } = answer;
    const counts = { total: `${total}`, skipped: `${skipped}` };
    const options = await optionsOf(this.tab, query);
    this.tab.announce("filter_progress", { generation, ...counts, progress, done, options });
  }

  private planDrawn(): (() => Promise<void>) | null {
    const { drawn, drawnText, drawnGeneration: generation } = this.query;
    if (!drawn.answer?.done) return null;
    return async () =>
      this.tab.announce("filter_drawn", {
        generation,
        options: await optionsOf(this.tab, drawnText),
      });
  }

  private planDrawing(window: Params): (() => Promise<void>) | null {
    const { drawn, drawnGeneration: generation } = this.query;
    if (!drawn.answer?.done || !window.query) return null;
    return async () => {
      const seen = await this.tab.call<TableSlice & { visible: string }>("ui.drawn", {
        ...window,
        limit: DRAWN_LIMIT,
      });
      const drawing = { request: ++this.drawingCount, visible: seen.visible, hits: hitsOf(seen) };
      this.tab.announce("filter_drawing", { generation, ...drawing });
      await new Promise((resolve) => setTimeout(resolve, RESTING_MILLISECONDS));
    };
  }
}
