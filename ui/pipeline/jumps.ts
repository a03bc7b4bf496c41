// What text in the palette can mean in a pipeline.

import type { Params } from "../engine/engine.ts";
import type { Jump } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import type { ChartState } from "./chart-state.ts";
import { zoomToSelection } from "./moves.ts";

const JUMPS = [
  { parameter: "op", title: "Go to op", words: ["", "op", "id", "#"] },
  { parameter: "rid", title: "Go to retired id", words: ["", "rid", "retired id"] },
  { parameter: "cycle", title: "Go to cycle", words: ["", "cycle", "@"] },
  { parameter: "row", title: "Go to row", words: ["", "row"] },
  { parameter: "ticks_per_cycle", title: "Set gem5's ticks per cycle to", words: ["ticks"] },
];

async function setClock(tab: Tab, params: Params): Promise<void> {
  await tab.call("trace.configure", params);
  await tab.app.watchTraces();
  await tab
    .jump({ anchor: { op: tab.selection.value?.op ?? "0" } }, { inspects: false })
    .catch(() => {});
}

/** "812" could be any of several; "c 812" or "cycle 812" says which. */
function numberJumps(tab: Tab, text: string): Jump[] {
  const [, word = "", digits] = /^(\D*?)\s*(-?\d[\d,_]*)$/.exec(text.toLowerCase()) ?? [];
  const number = digits?.replace(/[,_]/g, "");
  if (!number) return [];
  return JUMPS.filter(({ words }) =>
    words.some((known) => (word ? known.startsWith(word) : !known)),
  )
    .filter(({ parameter }) => parameter === "cycle" || !number.startsWith("-"))
    .map(({ parameter, title }) => {
      const params = { [parameter]: number };
      const go = (): Promise<void> =>
        parameter === "ticks_per_cycle" ? setClock(tab, params) : tab.jump(params);
      return { title: `${title} ${number}`, go };
    });
}

/** "1200:1300", as on the command line. */
function spanJumps(chart: ChartState, text: string): Jump[] {
  const [, first, end] =
    /^(?:cycles?)?\s*(-?\d{1,18})\s*:\s*(-?\d{1,18})$/i.exec(text.replace(/[,_]/g, "")) ?? [];
  if (!first || !end) return [];
  const go = async (): Promise<void> => {
    chart.selectBetween(BigInt(first), BigInt(end));
    if (!chart.span.value) throw new Error("a span must end after it starts");
    await zoomToSelection(chart);
  };
  return [{ title: `Select the span from cycle ${first} to ${end}`, go }];
}

export function pipelineJumps(tab: Tab, chart: ChartState | null, text: string): Jump[] {
  return [...numberJumps(tab, text), ...(chart ? spanJumps(chart, text) : [])];
}
