import type { KindModule } from "../shell/kind.ts";
import { ListingView } from "./view.tsx";

export const listingModule: KindModule = {
  name: "listing",
  title: "Stall profiles",
  purpose: "which instructions the samples fell on",
  headline: ["samples", "unmatched_samples"],
  sources: [
    {
      title: "Intel GPU EU stalls",
      recipe:
        "A folder with the table of intel_monitor or unitrace, and Mesa's or IGC's shader dumps.",
      example: "gpu-stalls.tar.gz",
    },
    {
      title: "perf samples",
      recipe: "A folder with the output of perf script, and of objdump -d for the program.",
      example: "cpu-samples.tar.gz",
    },
  ],
  jumpHint: "0x2f0, @ and a name",
  searchHint: "instruction, label, source",
  searchFilters: [{ name: "shader", title: "Only in" }],
  comparisons: {
    shader: "shader or function",
    reason: "reason or event",
    "shader-reason": "both",
    instruction: "instruction",
  },
  placeFrom: (offset) => ({ offset }),
  createView: (tab) => new ListingView(tab),
};
