// From starting `serve` to the first scene with rows in it; and to the first cell that a browser,
// already running, has painted.
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { pause } from "../tests/support/fermata.js";
import { sceneHasRows } from "../tests/support/scene.js";
import { withServer } from "../tests/support/server.js";
import { large, small } from "./lib/inputs.js";
import { compare, row } from "./lib/measure.js";
import { windowAround } from "./lib/windows.js";

const BUSY = 409;
/** A new tab keeps a core busy for a while, and on a small machine a load then competes with it. */
const TAB_START_MILLISECONDS = 500;

async function showsRows(server) {
  const { status, json: view } = await server.post("ui.view", { wait: false });
  if (status === BUSY) return false;
  if (view.error) throw new Error(view.message);
  const window = windowAround(view, { row: 0, time: view.first_time }, 0);
  const fromTheCorner = { ...window, row: 0, time_offset: 0, wait: false };
  return sceneHasRows(await server.call("ui.scene", fromTheCorner));
}

async function untilScene(server) {
  while (!(await showsRows(server))) await pause(1);
}

/** The first op's first cell starts 16 pixels to the right of the labels, in a colour of its own. */
function hasPaintedCell() {
  const canvas = document.querySelector("canvas");
  const labels = document.querySelector(".labels");
  if (!canvas || !labels) return false;
  const [red, , blue] = canvas
    .getContext("2d")
    .getImageData(labels.offsetWidth + 18, 28, 1, 1).data;
  return blue - red > 32;
}

function millisecondsUntil(file, until) {
  const started = performance.now();
  return withServer([file], async (server) => {
    await until(server);
    return performance.now() - started;
  });
}

function largeOverSmall(time) {
  const [smallFile, largeFile] = [small(), large()];
  return compare({ baseline: () => time(smallFile), subject: () => time(largeFile), repeats: 21 });
}

async function millisecondsToPaint(browser, file, restMilliseconds) {
  const page = await browser.newPage();
  await pause(restMilliseconds);
  const milliseconds = await millisecondsUntil(file, async (server) => {
    await page.goto(server.address, { waitUntil: "commit" });
    await page.waitForFunction(hasPaintedCell);
  });
  await page.close();
  return milliseconds;
}

export default async function measure() {
  const scenes = await largeOverSmall((file) => millisecondsUntil(file, untilScene));
  const browser = await chromium.launch(config.use.launchOptions);
  const paintAfter = (rest) => largeOverSmall((file) => millisecondsToPaint(browser, file, rest));
  const inIdleTab = await paintAfter(TAB_START_MILLISECONDS);
  const inNewTab = await paintAfter(0);
  await browser.close();
  return [
    row("First scene of 1 GB, over that of 3 MB", 1.5, "x", scenes),
    row("First picture of 1 GB in an open tab, over that of 3 MB", 1.5, "x", inIdleTab),
    row("The same in a tab that is still starting", 1.5, "x", inNewTab),
  ];
}
