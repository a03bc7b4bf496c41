import type { KindModule } from "../shell/kind.ts";
import { PipelineView } from "./view.tsx";

export const pipelineModule: KindModule = {
  name: "pipeline",
  title: "Pipelines",
  purpose: "what each instruction did in each cycle",
  headline: ["ops", "cycles", "ipc"],
  sources: [
    {
      title: "Kanata logs",
      recipe: "Written by RSD, Onikiri2, Sargantana, VexiiRiscv and other cores and simulators.",
      example: "two-threads.log.gz",
    },
    {
      title: "gem5 O3PipeView",
      recipe: "gem5.opt --debug-flags=O3PipeView --debug-file=trace.out CONFIG.py",
      example: "one-thread.out.gz",
    },
  ],
  jumpHint: "op 812, cycle 1214, a span as 1200:1300",
  searchHint: "disassembly, metadata, stage",
  searchFilters: [
    { name: "cycles", title: "Cycles", isRange: true },
    { name: "op", title: "Op id", isRange: true },
    { name: "global", title: "Simulator id", isRange: true },
    { name: "rid", title: "Retired id", isRange: true },
    { name: "thread", title: "Thread", isRange: true },
    { name: "stage", title: "Has stage" },
    {
      name: "status",
      title: "Status",
      choices: { "": "any", retired: "retired", flushed: "flushed", incomplete: "incomplete" },
    },
  ],
  comparisons: {
    instruction: "instruction",
    reason: "stage",
    "instruction-reason": "both",
    op: "big step",
  },
  timeName: "Cycle",
  placeFrom: (op) => ({ op }),
  createView: (tab) => new PipelineView(tab),
};
