// An architect's three questions, asked of RSD's trace in the page.
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "../browser/viewer.js";
import { scratchFile } from "../support/fermata.js";

const CYCLES = 4543;

test("which instruction costs most, where IPC drops, and what a change did", async ({
  viewer,
  page,
}) => {
  const file = path.resolve(process.env.FERMATA_CORPUS, "pipeline/rsd-dhrystone.log.gz");
  const log = gunzipSync(fs.readFileSync(file)).toString();
  const slower = log.replace(/^R\t608\t/m, "C\t25\n$&");
  await viewer.open(scratchFile("rsd.log", log), scratchFile("slower.log", slower));

  await viewer.press("e");
  const costliest = viewer.hotSpots.getByRole("row", { name: /0x21dc/ });
  await expect(costliest).toContainText(/307\s*6\.76%\s*337\s*22\.7\s*12\s*0x21dc\s*bne a3/);
  await expect(costliest).toBeInViewport();
  await costliest.click();
  await expect(viewer.status).toContainText(/selected: op 639,.*occurrence 1 of 337/);
  await viewer.press("Shift+N");
  await expect(viewer.hotSpots.locator("tr[aria-current]")).toContainText("0x21d8");
  await expect(viewer.status).toContainText("selected: op 608,");
  await viewer.press("Shift+P");
  await expect(costliest).toHaveAttribute("aria-current");

  await page.mouse.move(...(await viewer.pointOnStrip(4000 / CYCLES)));
  await expect(viewer.activity.getByRole("tooltip")).toContainText(/IPC [1-2]\./);
  await page.mouse.move(...(await viewer.pointOnStrip(1460 / CYCLES)));
  await expect(viewer.activity.getByRole("tooltip")).toContainText("IPC 0.00");
  await viewer.press("t");
  await page.getByRole("row", { name: /^673 40 1440 1480/ }).click();
  await expect(viewer.inspector).toContainText("sb zero, a5, 0x0");

  await viewer.press("x");
  const compare = page.getByRole("region", { name: "Compare" });
  await expect(compare.getByRole("row").nth(1)).toContainText(/0x21d8\s*251\s*276\s*\+25/);
  await viewer.press("Shift+J");
  await expect(viewer.status).toContainText(/selected: op 608,.*step: \+25 cycles/);
});
