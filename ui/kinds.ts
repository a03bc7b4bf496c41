import { pipelineModule } from "./pipeline/module.ts";
import type { KindModule } from "./shell/kind.ts";

export const kinds: KindModule[] = [pipelineModule];
