import type { KindModule } from "../shell/kind.ts";
import { PipelineView } from "./view.tsx";

export const pipelineModule: KindModule = {
  name: "pipeline",
  headline: ["ops", "cycles", "ipc"],
  sources: [
    {
      title: "Kanata logs",
      recipe: "Written by RSD, Onikiri2, Sargantana, VexiiRiscv and other cores and simulators.",
    },
    {
      title: "gem5 O3PipeView",
      recipe: "gem5.opt --debug-flags=O3PipeView --debug-file=trace.out CONFIG.py",
    },
    {
      title: "Examples",
      recipe: "scripts/run, given no path, opens two traces of a simulated core.",
    },
  ],
  createView: (tab) => new PipelineView(tab),
};
