// Opens an example of each kind from the start page, and saves what the window shows.
import fs from "node:fs";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { withServer } from "../../tests/support/server.js";

const FOLDER = "docs/pictures";
const RESTING_MILLISECONDS = 3000;

const pictures = {
  pipeline: { example: /Kanata/, keys: ["e"] },
  stalls: { example: /EU stall/, keys: ["h"] },
  timeline: { example: /NVTX/, keys: ["r"] },
  mpi: { example: /MPI/, keys: [] },
  graph: { example: /V8/, keys: [] },
};

async function take(browser, address, name, { example, keys }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(address);
  await page.getByRole("button", { name: example }).click();
  for (const key of [...keys, "Shift"]) {
    await page.waitForTimeout(RESTING_MILLISECONDS);
    await page.keyboard.press(key);
  }
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `${FOLDER}/${name}.png` });
  await page.close();
}

fs.mkdirSync(FOLDER, { recursive: true });
const browser = await chromium.launch(config.use.launchOptions);
for (const [name, picture] of Object.entries(pictures))
  await withServer([], (server) => take(browser, server.address, name, picture));
await browser.close();
