// Runs of MPI ranks: real ones from tests/data, and ones that are written as a test goes.
import fs from "node:fs";
import path from "node:path";
import { writeHeatRun } from "../../examples/vftrace/heat.js";
import { root, scratchFolder, scratchPath } from "./fermata.js";

/** A copy, so that notes can be kept beside it. */
export function realRun(name) {
  const folder = scratchPath(name);
  fs.cpSync(path.join(root, "tests/data/timeline/vfd", name), folder, { recursive: true });
  return folder;
}

export function heatRun(options) {
  const folder = scratchPath("heat");
  writeHeatRun(folder, options);
  return folder;
}

/** `files` has the bytes for each name. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, bytes] of Object.entries(files))
    fs.writeFileSync(path.join(folder, name), bytes);
  return folder;
}

/** One of each that a run of ranks answers in its own way. */
export const RANK_REQUESTS = [
  ["trace.summary", {}],
  ["trace.top", { by: "imbalance", format: "csv" }],
  ...["tree", "matrix", "messages", "calls", "counters", "ranks"].map((table) => [
    "trace.table",
    { table, format: "csv" },
  ]),
  [
    "trace.table",
    { table: "tree", per_rank: true, shape: "flat", span: "10ms:300ms", format: "csv" },
  ],
  ["trace.figure", {}],
  ["trace.figure", { fold_tracks: true, ui: true }],
  ["trace.figure", { view: "matrix", quantity: "bandwidth", direction: "both" }],
];
