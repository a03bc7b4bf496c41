// Loading a generated stall profile, and scrolling one very long shader.
import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { executable, root } from "../tests/support/fermata.js";
import { generateProfile } from "../tests/support/profiles.js";
import { withServer } from "../tests/support/server.js";
import { compare, millisecondsOf, peakOfCommand, row } from "./lib/measure.js";

const FRAMES = 300;
const PIXELS_PER_FRAME = 90;

/** Made once. A run that is interrupted leaves no short input. */
function profile(shaders, loops) {
  const folder = path.join(root, "build/bench", `stalls-${shaders}x${loops}`);
  if (!fs.existsSync(folder)) {
    console.error(`Making ${path.relative(root, folder)}`);
    generateProfile(`${folder}.part`, { shaders, loops });
    fs.renameSync(`${folder}.part`, folder);
  }
  const listings = fs.readdirSync(path.join(folder, "shaders"));
  const names = ["stalls.csv", ...listings.map((name) => `shaders/${name}`)];
  return { folder, files: names.map((name) => path.join(folder, name)) };
}

const load = ({ folder }) => millisecondsOf(executable, "summary", folder);

function memoryOverSize({ folder, files }) {
  const size = files.reduce((sum, file) => sum + fs.statSync(file).size, 0) / 2 ** 20;
  const { mebibytes } = peakOfCommand('$MEASURED "$@"', [executable, "summary", folder]);
  return {
    median: mebibytes / size,
    detail: `${mebibytes.toFixed(0)} MiB against ${size.toFixed(0)} MiB`,
  };
}

/** Turns the wheel once a frame. Gives each frame's milliseconds, and whether it was full of rows. */
async function scrollFrames([count, deltaY]) {
  const lines = document.querySelector(".lines");
  const nextFrame = () => new Promise(requestAnimationFrame);
  const frames = [];
  for (let before = await nextFrame(); frames.length < count; ) {
    lines.dispatchEvent(new WheelEvent("wheel", { deltaY, bubbles: true, cancelable: true }));
    const now = await nextFrame();
    const bottom = lines.querySelector("tbody").getBoundingClientRect().bottom;
    frames.push({
      time: now - before,
      isFull: bottom >= lines.getBoundingClientRect().bottom - 18,
    });
    before = now;
  }
  return frames;
}

async function scrolling(server) {
  const browser = await chromium.launch(config.use.launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(server.address);
    await page.locator(".lines tbody tr").first().waitFor();
    const frames = await page.evaluate(scrollFrames, [FRAMES, PIXELS_PER_FRAME]);
    const times = frames.map(({ time }) => time).sort((left, right) => left - right);
    const lacking = frames.filter(({ isFull }) => !isFull).length;
    return {
      median: times[FRAMES / 2],
      detail: `95th percentile ${times[FRAMES * 0.95].toFixed(1)} ms; ${lacking} of ${FRAMES} frames lacked rows`,
    };
  } finally {
    await browser.close();
  }
}

export default async function measure() {
  const [large, tenth, long] = [profile(10000, 50), profile(1000, 50), profile(1, 10000)];
  const overCounting = await compare({
    baseline: () => millisecondsOf("wc", "-l", ...large.files),
    subject: () => load(large),
    repeats: 5,
  });
  const overLarge = await compare({
    baseline: () => load(large),
    subject: () => load(tenth),
    repeats: 5,
  });
  return [
    row("Load 10,000 shaders, 5 M instructions and 1 M rows, over `wc -l`", 15, "x", overCounting),
    row("Its peak memory, over the size of the files", 1.5, "x", memoryOverSize(large)),
    row("Load a tenth of it, over the whole", 0.15, "x", overLarge),
    row(
      "A frame of scrolling a shader of 100,000 instructions",
      17,
      " ms",
      await withServer([long.folder], scrolling),
    ),
  ];
}
