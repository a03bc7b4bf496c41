import type { KindModule } from "../shell/kind.ts";
import { GraphView } from "./view.tsx";

export const graphModule: KindModule = {
  name: "graph",
  headline: ["samples"],
  sources: [
    {
      title: "V8 compiler graphs",
      recipe: "node --trace-turbo app.js; open its turbo-*.json, with any perf script text.",
      example: "turbo-collatz.json.gz",
    },
  ],
  searchHint: "node, source, instruction",
  searchFilters: [
    { name: "function", title: "Function" },
    { name: "phase", title: "Phase" },
  ],
  comparisons: { opcode: "opcode, in the phase of this name" },
  createView: (tab) => new GraphView(tab),
};
