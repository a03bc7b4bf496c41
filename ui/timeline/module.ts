import type { KindModule } from "../shell/kind.ts";
import { TimelineView } from "./view.tsx";

export const timelineModule: KindModule = {
  name: "timeline",
  title: "Timelines",
  purpose: "what each thread, GPU or rank did when",
  headline: ["ranks", "ranges", "duration"],
  sources: [
    {
      title: "NVTX recordings, and Quent's NDJSON",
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
    {
      title: "MPI runs, from Vftrace",
      recipe: "The folder with one .vfd file for each rank, written with sampling switched on.",
      example: Array.from({ length: 10 }, (_, rank) => `heat_${rank}.vfd`),
    },
  ],
  jumpHint: "1.5 ms, a span as 1ms:2ms",
  searchHint: "name of a range, mark or kernel",
  searchFilters: [
    { name: "in", title: "Look in", choices: { "": "names", arguments: "names and arguments" } },
    { name: "domain", title: "Domain" },
    { name: "category", title: "Category" },
    { name: "span", title: "Span, as 1ms:2s" },
  ],
  comparisons: { total: "total time", self: "self time", count: "count" },
  timeName: "Time, ns",
  placeFrom: (time) => ({ time }),
  createView: (tab) => new TimelineView(tab),
};
