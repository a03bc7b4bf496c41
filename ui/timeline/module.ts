import type { KindModule } from "../shell/kind.ts";
import { TimelineView } from "./view.tsx";

export const timelineModule: KindModule = {
  name: "timeline",
  headline: ["ranges", "duration"],
  sources: [
    {
      title: "NVTX: our recordings, and Quent's NDJSON",
      recipe: "fermata record -o run.fermata -- ./app",
      example: "zoom.fermata.gz",
    },
    {
      title: "Nsight Systems",
      recipe: "nsys export --type sqlite report.nsys-rep",
    },
    {
      title: "Chrome trace JSON",
      recipe: "PyTorch's export_chrome_trace(), clang -ftime-trace, node, CMake and others.",
    },
  ],
  searchHint: "name of a range, mark or kernel",
  searchFilters: [
    { name: "in", title: "Look in", choices: { "": "names", arguments: "names and arguments" } },
    { name: "domain", title: "Domain" },
    { name: "category", title: "Category" },
    { name: "span", title: "Span, as 1ms:2s" },
  ],
  comparisons: { total: "total time", self: "self time", gpu: "GPU time", count: "count" },
  timeName: "Nanosecond",
  createView: (tab) => new TimelineView(tab),
};
