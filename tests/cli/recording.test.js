// Recordings in the WebAssembly engine. Making them is tested in tests/recorder.
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { compareEngines } from "../support/both_engines.js";
import { root, scratchFile } from "../support/fermata.js";

const kept = path.join(root, "tests/data/recording/version-1.fermata");
const traces = [
  { name: "version 1", file: kept },
  { name: "cut short", file: scratchFile("cut.fermata", fs.readFileSync(kept).subarray(0, 4700)) },
  { name: "the example", file: path.join(root, "examples/zoom/zoom.fermata.gz") },
];
const requests = [
  ["trace.summary", {}],
  ["nvtx.catalog", {}],
  ["trace.table", { table: "ranges" }],
];

test("the module gives the native answers on recordings", (context) =>
  compareEngines(context, traces, { requests }));
