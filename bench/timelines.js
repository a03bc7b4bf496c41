// Timelines: the load of Chrome JSON, the memory that a range takes, and the cost of a window.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { executable } from "../tests/support/fermata.js";
import { made } from "./lib/inputs.js";
import {
  compare,
  least,
  median,
  millisecondsOf,
  parseInNode,
  peakOfCommand,
  row,
} from "./lib/measure.js";
import { startTimer } from "./lib/timer.js";

const MILLION = 1e6;
const REPEATS = 15;
const WINDOW = { width: 1920, height: 1080 };
const NARROW_SECONDS = 0.0002;

const writer = fileURLToPath(new URL("lib/chrome-writer.js", import.meta.url));
const command = (shape, ranges) => [process.execPath, writer, shape, `${ranges}`];
const input = (shape, ranges) => made(`${ranges}.json.zst`, packed(shape, ranges), shape);
const packed = (...what) => ["sh", "-c", '"$@" | zstd -qc', "sh", ...command(...what)];

async function load(shape, ranges, what) {
  const file = made("400m.json", command(shape, ranges), shape);
  const figures = await compare({
    baseline: () => parseInNode(file),
    subject: () => millisecondsOf(executable, "summary", file),
    repeats: 3,
  });
  const size = `${Math.round(fs.statSync(file).size / MILLION)} MB`;
  return row(`Load ${size} of ${what}, over JSON.parse`, 0.5, "x", figures);
}

/** The whole process's peak, so with whatever the cache holds. */
function memory(shape, what) {
  const line = '"$@" | $MEASURED "$FERMATA" summary --json -';
  const peak = peakOfCommand(line, command(shape, 50 * MILLION), { FERMATA: executable });
  const { ranges } = JSON.parse(peak.stdout);
  return row(`Peak memory for a range, of 50 million ${what}`, 48, " bytes", {
    median: (peak.mebibytes * 2 ** 20) / ranges,
    detail: `${Math.round(peak.mebibytes)} MiB`,
  });
}

/** A scene in the middle at every power-of-two zoom, and one narrow request of the contract. */
async function planRequests(timer, trace) {
  const { reply: view } = await timer.ask("ui.view", { trace });
  const length = view.end_time - view.first_time;
  const scenes = [];
  for (let x_scale = WINDOW.width / length; x_scale < 1; x_scale *= 2) {
    const time_offset = (length - WINDOW.width / x_scale) / 2;
    const camera = { time: view.first_time, time_offset, x_scale, y_scale: view.row_height };
    scenes.push({ method: "ui.scene", params: { trace, ...WINDOW, ...camera }, times: [] });
  }
  const selections = view.domains.map(({ domain_id, categories }) => ({
    domain_id,
    category_ids: categories.map(({ category_id }) => category_id),
    include_uncategorized: false,
  }));
  const viewport = { start: length / 2e9, end: length / 2e9 + NARROW_SECONDS };
  return [
    scenes,
    [{ method: "nvtx.viewport", params: { trace, viewport, selections }, times: [] }],
  ];
}

function ratioRow(work, baseline, subject) {
  const slowest = (requests, reduce) => Math.max(...requests.map(({ times }) => reduce(times)));
  const ratio = (reduce) => slowest(subject, reduce) / slowest(baseline, reduce);
  const [large, small] = [subject, baseline].map((each) => slowest(each, median).toFixed(2));
  return row(`${work} at 10 million ranges, over that at 1 million`, 2, "x", {
    median: ratio(median),
    best: ratio(least),
    detail: `${large} ms against ${small} ms; ${REPEATS} turns`,
  });
}

async function windows() {
  const timer = startTimer([input("whole", MILLION), input("whole", 10 * MILLION)]);
  const [small, large] = [await planRequests(timer, "1"), await planRequests(timer, "2")];
  for (let turn = 0; turn < REPEATS; turn++) {
    for (const { method, params, times } of [small, large].flat(2))
      times.push((await timer.ask(method, params)).nanoseconds / MILLION);
  }
  timer.stop();
  return [
    ratioRow("Slowest scene", small[0], large[0]),
    ratioRow("A narrow viewport request", small[1], large[1]),
  ];
}

export default async function measure() {
  return [
    await load("torch", 1_200_000, "PyTorch's JSON"),
    await load("whole", 4_500_000, "compact JSON"),
    ...(await windows()),
    memory("whole", "X events"),
    memory("edges", "B and E pairs"),
  ];
}
