// A folder with all that the manual's commands name: traces, and the programs of its reader.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import {
  environment,
  executable,
  modelExecutable,
  modelTrace,
  root,
  scratchFolder,
} from "../support/fermata.js";
import { heatRun } from "../support/ranks.js";
import { chromeTrace, nsysExport, training } from "../support/timelines.js";

/** It is built only where NVIDIA's headers are. */
export const nvtxProgram = path.join(root, "build/fermata-zoom");

// Where Open MPI is installed too, it is `mpirun`, and refuses to run as root.
const MPICH = "/usr/bin/mpirun.mpich";

const inProject = (name) => path.join(root, name);
const unzipped = (name) => gunzipSync(fs.readFileSync(inProject(name)));
const writeScript = (file, line) => fs.writeFileSync(file, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
const zipped = (file) => gzipSync(fs.readFileSync(file), { level: 1 });

/** Nsight Systems counts nanoseconds, and the sample's few hundred would lie outside any span. */
function longerNsysExport() {
  const file = nsysExport();
  const tables = ["RUNTIME", "KERNEL", "MEMCPY"].map((kind) => `CUPTI_ACTIVITY_KIND_${kind}`);
  const stretch = (table) => `UPDATE ${table} SET start = start * 400000, "end" = "end" * 400000;`;
  execFileSync("sqlite3", [file, ["NVTX_EVENTS", ...tables].map(stretch).join("")]);
  return file;
}

/** For each name, the path to copy or the bytes to write. */
function gatherFiles() {
  const pipeline = modelTrace().file;
  const slower = modelTrace({ "memory-latency": 41 }).file;
  const timeline = training(300);
  const ranks = heatRun();
  const recording = unzipped("examples/zoom/zoom.fermata.gz");
  const parse = { ph: "X", name: "Source", pid: 1, tid: 1, ts: 0, dur: 9 };
  return {
    "run.log": pipeline,
    "run.log.gz": zipped(pipeline),
    "before.log": pipeline,
    "after.log": slower,
    "base.log": pipeline,
    "new.log": slower,
    "runs/a.log": pipeline,
    "runs/b.log": slower,
    "gem5.out": modelTrace({ format: "o3", ops: 3000 }).file,

    "trace.json": timeline,
    "trace.json.gz": zipped(timeline),
    "before.json": timeline,
    "after.json": training(300, 3),
    "clang-trace.json": chromeTrace([{ ...parse, args: { detail: "bits/stl_vector.h" } }]),
    "report.sqlite": longerNsysExport(),
    "run.fermata": recording,

    "examples/gpu-stalls": inProject("examples/gpu-stalls"),
    profile: inProject("examples/gpu-stalls"),
    shaders: inProject("examples/gpu-stalls/shaders"),
    "stalls.csv": inProject("examples/gpu-stalls/stalls.csv"),

    run: ranks,
    before: ranks,
    after: heatRun({ slowRank: 1, steps: 30 }),

    "turbo-collatz-0.json": unzipped("examples/compiler-graph/turbo-collatz.json.gz"),
    "perf.txt": unzipped("tests/data/graph/v11.3-hot.perf-script.txt.gz"),
  };
}

let files;

/** A new folder, as `{ cwd, env }` for the commands that run in it. */
export function stockedFolder() {
  files ??= gatherFiles();
  const cwd = scratchFolder();
  for (const [name, source] of Object.entries(files)) {
    const file = path.join(cwd, name);
    if (typeof source === "string") fs.cpSync(source, file, { recursive: true });
    else fs.writeFileSync(file, source);
  }
  fs.symlinkSync(inProject("build"), path.join(cwd, "build"));
  for (const name of ["app", "solver"]) fs.symlinkSync(nvtxProgram, path.join(cwd, name));

  const home = scratchFolder();
  fs.symlinkSync(executable, path.join(home, "fermata"));
  fs.symlinkSync(modelExecutable, path.join(home, "fermata-model"));
  writeScript(path.join(home, "simulator"), "exec fermata-model");
  if (fs.existsSync(MPICH)) writeScript(path.join(home, "mpirun"), `exec ${MPICH} "$@"`);
  fs.writeFileSync(path.join(home, ".curlrc"), 'fail\nnoproxy = "*"\n');
  const PATH = `${home}:${process.env.PATH}`;
  return { cwd, env: environment({ PATH, CURL_HOME: home, npm_config_offline: "true" }) };
}
