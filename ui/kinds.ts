import { graphModule } from "./graph/module.ts";
import { listingModule } from "./listing/module.ts";
import { pipelineModule } from "./pipeline/module.ts";
import type { KindModule } from "./shell/kind.ts";
import { timelineModule } from "./timeline/module.ts";

export const kinds: KindModule[] = [pipelineModule, listingModule, timelineModule, graphModule];
