import type { KindModule } from "../shell/kind.ts";
import { GraphView } from "./view.tsx";

export const graphModule: KindModule = {
  name: "graph",
  title: "Compiler graphs",
  purpose: "from source to machine code",
  headline: ["samples"],
  sources: [
    {
      title: "V8 compiler graphs",
      recipe: "node --trace-turbo app.js; open its turbo-*.json, with any perf script text.",
      example: "turbo-collatz.json.gz",
    },
  ],
  jumpHint: "node 17, B3, line 4, 0x5a, a phase",
  searchHint: "node, source, instruction",
  searchFilters: [
    { name: "function", title: "Function" },
    { name: "phase", title: "Phase" },
  ],
  comparisons: { opcode: "opcode, in the phase of this name" },
  placeFrom: (text) => (/^0x/i.test(text) ? { offset: text } : { node: text }),
  createView: (tab) => new GraphView(tab),
};
