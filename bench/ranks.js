// MPI runs: the load of many large files and of very many small ones, and a new formula's plot.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { writeHeatRun } from "../examples/vftrace/heat.js";
import { executable, root } from "../tests/support/fermata.js";
import { compare, median, millisecondsOf, peakOfCommand, row } from "./lib/measure.js";
import { startTimer } from "./lib/timer.js";

const MILLION = 1e6;
const WINDOW = { width: 1920, height: 1080 };
const REPEATS = 5;

/** Made once. A run that is interrupted leaves no short input. */
function madeRun(ranks, steps) {
  const folder = path.join(root, "build/bench", `heat-${ranks}x${steps}`);
  if (fs.existsSync(folder)) return folder;
  console.error(`Making ${path.relative(root, folder)}`);
  writeHeatRun(`${folder}.part`, { ranks, steps });
  execFileSync("sync", ["-f", `${folder}.part`]);
  fs.renameSync(`${folder}.part`, folder);
  return folder;
}

const filesOf = (folder) => fs.readdirSync(folder).map((name) => path.join(folder, name));
const loadTime = (folder) => millisecondsOf(executable, "summary", folder);

async function large(folder) {
  const files = filesOf(folder);
  const size = files.reduce((sum, file) => sum + fs.statSync(file).size, 0);
  const what = `1,024 ranks and ${Math.round(size / MILLION)} MB`;
  const load = await compare({
    baseline: () => millisecondsOf("sh", "-c", 'cat "$@" >/dev/null', "sh", ...files),
    subject: () => loadTime(folder),
    repeats: REPEATS,
  });
  const { mebibytes } = peakOfCommand('$MEASURED "$@"', [executable, "summary", folder]);
  return [
    row(`Load ${what}, over cat`, 10, "x", load),
    row(`Peak memory for ${what}, over their size`, 2, "x", {
      median: (mebibytes * 2 ** 20) / size,
      detail: `${Math.round(mebibytes)} MiB`,
    }),
  ];
}

async function wholeCamera(timer, trace) {
  const { reply } = await timer.ask("ui.view", { trace });
  const x_scale = WINDOW.width / (reply.end_time - reply.first_time);
  return { trace, ...WINDOW, time: reply.first_time, x_scale, y_scale: reply.row_height };
}

async function formula(folder) {
  const loads = Array.from({ length: REPEATS }, () => loadTime(folder));
  const timer = startTimer([folder]);
  const camera = await wholeCamera(timer, "1");
  let turn = 0;
  const figures = await compare({
    baseline: () => median(loads),
    subject: async () => {
      const params = {
        ...camera,
        view: "counters",
        height: 200,
        formula: `flops/(misses+${++turn})/T`,
      };
      return (await timer.ask("ui.scene", params)).nanoseconds / MILLION;
    },
    repeats: REPEATS,
  });
  timer.stop();
  return row("Draw a new formula for all 1,024 ranks, over the load", 1, "x", figures);
}

/** With four times the ranks, what costs their square would take 16 times as long. */
async function many(fewer, more) {
  const line = 'ulimit -n 1024; $MEASURED "$@"';
  const { mebibytes, stdout } = peakOfCommand(line, [executable, "summary", "--json", more]);
  const load = await compare({
    baseline: () => loadTime(fewer),
    subject: () => loadTime(more),
    repeats: 3,
  });
  load.detail += `; ${JSON.parse(stdout).ranks} ranks in ${Math.round(mebibytes)} MiB under 1,024 descriptors`;
  const rows = [row("Load 16,384 small ranks, over 4,096", 8, "x", load)];

  const timer = startTimer([fewer, more]);
  const cameras = [await wholeCamera(timer, "1"), await wholeCamera(timer, "2")];
  let turn = 0;
  const views = {
    "A frame of folded ranks": () => ({ fold_tracks: true }),
    "A new matrix": () => ({ view: "matrix", span: `${++turn}:` }),
  };
  for (const [what, params] of Object.entries(views)) {
    const [baseline, subject] = cameras.map(
      (camera) => async () =>
        (await timer.ask("ui.scene", { ...camera, ...params() })).nanoseconds / MILLION,
    );
    rows.push(
      row(
        `${what} at 16,384 ranks, over 4,096`,
        8,
        "x",
        await compare({ baseline, subject, repeats: 15 }),
      ),
    );
  }
  timer.stop();
  return rows;
}

export default async function measure() {
  const folder = madeRun(1024, 2910);
  return [
    ...(await large(folder)),
    await formula(folder),
    ...(await many(madeRun(4096, 6), madeRun(16384, 6))),
  ];
}
