// From a real program to its picture.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { built } from "../recorder/recording.js";
import { executable, scratchPath } from "../support/fermata.js";
import { expect, test } from "./viewer.js";

const program = built("fermata-zoom");

async function expectZoom(viewer, page) {
  const chart = page.getByRole("img", { name: /^Timeline of zoom/ });
  await expect(chart).toBeVisible();
  const lanes = page.getByRole("region", { name: "Lanes" });
  for (const name of ["output", "writer", "render", "main", "worker 1", "worker 4"]) {
    await expect(lanes.getByText(name, { exact: true })).toBeVisible();
  }
  expect(await viewer.svg()).toContain(">frame<");
  await page.keyboard.press("Control+f");
  await page.keyboard.type("smooth edges");
  await page.keyboard.press("Enter");
  await expect(viewer.search).toContainText("240 matches");
  await expect(viewer.status).toContainText("selected: smooth edges");
}

test("a threaded C program is recorded, and then viewed", async ({ viewer, page }) => {
  test.skip(!process.env.CI && !fs.existsSync(program), "it needs NVTX's headers");
  const file = scratchPath("zoom.fermata");
  execFileSync(executable, ["record", "-o", file, "--", program], { stdio: "ignore" });
  await viewer.serve(file);
  await expectZoom(viewer, page);
});

test("the start page offers its recording", async ({ viewer, page }) => {
  await viewer.serve();
  await page.getByRole("button", { name: "Open an example of NVTX" }).click();
  await expectZoom(viewer, page);
});
