// pictures.mjs [NAME...]: opens examples from the start page, and saves what the window shows.
import fs from "node:fs";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { withServer } from "../../tests/support/server.js";

const FOLDER = "docs/pictures";
const RESTING_MILLISECONDS = 3000;

const pictures = {
  start: { keys: [] },
  pipeline: { example: /Kanata/, click: [700, 240], keys: [] },
  "hot-spots": { example: /Kanata/, keys: ["e"] },
  stalls: { example: /EU stall/, keys: ["Shift+N"] },
  timeline: { example: /NVTX/, keys: ["e"] },
  mpi: { example: /MPI/, keys: [] },
  graph: { example: /V8/, keys: [] },
};

async function take(browser, address, name, { example, click, keys }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(address);
  if (example) await page.getByRole("button", { name: example }).click();
  if (click) {
    await page.waitForTimeout(RESTING_MILLISECONDS);
    await page.mouse.click(...click);
  }
  for (const key of [...keys, "Shift"]) {
    await page.waitForTimeout(RESTING_MILLISECONDS);
    await page.keyboard.press(key);
  }
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `${FOLDER}/${name}.png` });
  await page.close();
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(pictures);
if (names.some((name) => !pictures[name])) {
  console.error(`usage: scripts/pictures [NAME...], of: ${Object.keys(pictures).join(" ")}`);
  process.exit(2);
}
fs.mkdirSync(FOLDER, { recursive: true });
const browser = await chromium.launch(config.use.launchOptions);
for (const name of names)
  await withServer([], (server) => take(browser, server.address, name, pictures[name]));
await browser.close();
