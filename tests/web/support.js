// For tests of what only the WebAssembly forms have.
import fs from "node:fs";
import path from "node:path";
import { modelTrace } from "../support/fermata.js";
import { siteFolder } from "../support/site.js";

let large;

/** 15 MB, so that it takes many pieces and spills several extents. */
export function largeTrace() {
  large ??= modelTrace({ ops: 60_000 }, "large.log").file;
  return large;
}

/** Runs `patch` in the site's workers before their own script, to stand in for a browser's fault. */
export function patchWorkers(page, patch) {
  const script = fs.readFileSync(path.join(siteFolder, "worker.js"));
  return page.route("**/worker.js", (route) => route.fulfill({ body: `(${patch})();${script}` }));
}

/** The size of each file in the origin-private file system. */
export function storedSizes(page) {
  return page.evaluate(async () => {
    const sizesIn = async (folder) => {
      const sizes = [];
      for await (const entry of folder.values()) {
        if (entry.kind === "directory") sizes.push(...(await sizesIn(entry)));
        else sizes.push((await entry.getFile().catch(() => null))?.size);
      }
      return sizes;
    };
    return sizesIn(await navigator.storage.getDirectory());
  });
}
