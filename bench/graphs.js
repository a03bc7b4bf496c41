// Compiler graphs: laying out, against Graphviz and against size; a frame; and loading.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { executable, scratchPath, summary } from "../tests/support/fermata.js";
import { graphSample, traceWithNode } from "../tests/support/graphs.js";
import { withServer } from "../tests/support/server.js";
import { fromCorpus, made } from "./lib/inputs.js";
import { compare, median, millisecondsOf, parseInNode, peakOfCommand, row } from "./lib/measure.js";
import { startTimer } from "./lib/timer.js";

const MILLION = 1e6;
const REPEATS = 7;
const FRAME_MILLISECONDS = 16;
const PANNED_FRAMES = 300;
const WINDOW = { width: 1920, height: 1080, margin: 400 };

/** Without the corpus, this machine's node compiles a function of much the same size. */
function traceOfBranches(count) {
  const statement = (k) =>
    k % 5 === 4
      ? `for (let i = 0; i < x; i++) t = (t + a[(i + ${k}) & 15]) & 65535;`
      : `if (a[${k & 15}] > x) t = (t + a[${(k * 7) & 15}] * ${k + 2}) & 65535; else t ^= x + ${k};`;
  const body = Array.from({ length: count }, (_, k) => statement(k)).join("\n");
  const program = `function big(a, x) { let t = 0;\n${body}\nreturn t; }
    const data = Array.from({ length: 16 }, (_, i) => 2 + (i & 7));`;
  return traceWithNode(program, "big", "big(data, 1); big(data, 12)");
}

function inputOfBranches(name, statementCount) {
  const sample = fromCorpus(`turbofan/v11.3-${name}.json.zst`);
  return sample
    ? made(`${name}.json`, ["zstd", "-qdc", sample], "v11.3")
    : made(`${name}.json`, ["cat", traceOfBranches(statementCount)], "node");
}

function largestGraphOf(file) {
  const graphs = summary(file).phases.filter(({ type }) => type === "graph");
  const { phase, nodes } = graphs.reduce((most, each) => (each.nodes > most.nodes ? each : most));
  return { file, phase, nodes: nodes.toLocaleString("en") };
}

/** The first scene of a process, which has laid nothing out yet, in a window of one pixel. */
async function timeLayout({ file, phase }) {
  const timer = startTimer([file]);
  const { nanoseconds } = await timer.ask("ui.scene", { phase, width: 1, height: 1 });
  timer.stop();
  return nanoseconds / MILLION;
}

/** Graphviz takes so long that it runs once. */
async function againstDot(graph) {
  const dotFile = scratchPath("graph.dot");
  execFileSync(executable, ["export", graph.file, "--phase", `${graph.phase}`, "-o", dotFile]);
  const dot = millisecondsOf("dot", "-Tplain", "-o/dev/null", dotFile);
  const figures = await compare({
    baseline: () => dot,
    subject: () => timeLayout(graph),
    repeats: REPEATS,
  });
  return row(`Lay out ${graph.nodes} nodes, over dot`, 0.001, "x", figures);
}

async function againstSmaller(large, small) {
  const figures = await compare({
    baseline: () => timeLayout(small),
    subject: () => timeLayout(large),
    repeats: REPEATS,
  });
  return row(`Lay out ${large.nodes} nodes, over ${small.nodes}`, 20, "x", figures);
}

/** Down the whole graph, at every power-of-two zoom until all of it is in sight. */
async function slowestScene({ file, phase, nodes }) {
  const timer = startTimer([file]);
  const { height } = (await timer.ask("graph.layout", { phase })).reply;
  let slowest = { median: 0 };
  for (let scale = 2; scale * height > WINDOW.height / 2; scale /= 2) {
    const times = [];
    for (let step = 0; step < REPEATS; step++) {
      const y = Math.max(height - WINDOW.height / scale, 0) * (step / REPEATS);
      times.push(
        (await timer.ask("ui.scene", { phase, ...WINDOW, y, scale })).nanoseconds / MILLION,
      );
    }
    if (median(times) > slowest.median)
      slowest = { median: median(times), detail: `at a scale of ${scale.toPrecision(2)}` };
  }
  timer.stop();
  return row(`Slowest scene of ${nodes} nodes`, FRAME_MILLISECONDS, " ms", slowest);
}

/** Turns the wheel once a frame, and gives the time from each frame to the next. */
async function scrollFor(glass, count) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const gaps = [];
  for (let before = await nextFrame(); gaps.length < count; before += gaps.at(-1)) {
    glass.dispatchEvent(new WheelEvent("wheel", { deltaY: 60, bubbles: true, cancelable: true }));
    gaps.push((await nextFrame()) - before);
  }
  return gaps.sort((left, right) => left - right);
}

async function pan({ file, phase, nodes }) {
  const browser = await chromium.launch(config.use.launchOptions);
  const gaps = await withServer([file], async ({ address }) => {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    await page.goto(address);
    const phases = page.getByLabel("Phase", { exact: true });
    await phases.selectOption(`${phase}`);
    await page.getByRole("button", { name: "Show all" }).click();
    await page.getByText(`${nodes} of ${nodes}`).waitFor();
    return page.locator(".glass").evaluate(scrollFor, PANNED_FRAMES);
  }).finally(() => browser.close());
  return row(`Frame while panning ${nodes} nodes in Chromium, 95th percentile`, 20, " ms", {
    median: gaps[Math.floor(0.95 * gaps.length)],
    detail: `${gaps.length} frames at 60 Hz; the longest ${gaps.at(-1).toFixed(0)} ms`,
  });
}

async function load({ file }) {
  const { size } = fs.statSync(file);
  const what = `${Math.round(size / MILLION)} MB of V8's JSON`;
  const figures = await compare({
    baseline: () => parseInNode(file),
    subject: () => millisecondsOf(executable, "summary", file),
    repeats: 5,
  });
  const { mebibytes } = peakOfCommand('$MEASURED "$@"', [executable, "summary", file]);
  return [
    row(`Load ${what}, over JSON.parse`, 1, "x", figures),
    row(`Peak memory for ${what}, over its size`, 1, "x", {
      median: (mebibytes * 2 ** 20) / size,
      detail: `${Math.round(mebibytes)} MiB`,
    }),
  ];
}

export default async function measure() {
  const files = [
    graphSample("v11.3-osr"),
    inputOfBranches("medium", 30),
    inputOfBranches("huge", 260),
  ];
  const [small, medium, huge] = files.map(largestGraphOf);
  return [
    await againstDot(small),
    await againstSmaller(huge, medium),
    await slowestScene(huge),
    await pan(huge),
    ...(await load(huge)),
  ];
}
