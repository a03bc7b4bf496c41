// examples.mjs FOLDER MODEL: gathers the examples that the start page offers. The kinds' modules
// in ui/ name them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { writeHeatRun } from "../../examples/vftrace/heat.js";

const [folder, model] = process.argv.slice(2);

const modelled = {
  "two-threads.log.gz": ["--format", "kanata"],
  "one-thread.out.gz": ["--format", "o3", "--threads", "1"],
};

// Each folder of examples/ becomes one file, which a page can fetch.
const archived = { "gpu-stalls.tar.gz": "gpu-stalls", "cpu-samples.tar.gz": "cpu-samples" };

fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
for (const [name, options] of Object.entries(modelled)) {
  const trace = execFileSync(model, ["--ops", "3000", ...options], { maxBuffer: 1 << 24 });
  fs.writeFileSync(path.join(folder, name), gzipSync(trace));
}
for (const [name, source] of Object.entries(archived)) {
  const cwd = fileURLToPath(new URL("../../examples", import.meta.url));
  execFileSync("cmake", ["-E", "tar", "czf", path.resolve(folder, name), source], { cwd });
}
writeHeatRun(folder, { ranks: 10 });

// These are kept and not made here: one needs NVIDIA's headers, and the other perf.
for (const kept of ["zoom/zoom.fermata.gz", "compiler-graph/turbo-collatz.json.gz"]) {
  const source = new URL(`../../examples/${kept}`, import.meta.url);
  fs.copyFileSync(source, path.join(folder, path.basename(kept)));
}
