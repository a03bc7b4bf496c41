import fs from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { folderOf, heatRun } from "../support/ranks.js";
import { training } from "../support/timelines.js";
import { expect, test } from "./viewer.js";

const MILLISECOND = 1e6;

function partsOf(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const calls = region("Calls");
  return {
    calls,
    matrix: region("Matrix"),
    messages: region("Messages"),
    counters: region("Counters"),
    ranks: region("Ranks"),
    lanes: region("Lanes"),
    rowOf: (name) =>
      calls.getByRole("row").filter({ has: page.getByRole("button", { name, exact: true }) }),
  };
}

/** Moves the pointer up a column of a canvas until `locator` has the text. */
async function hoverUntil(page, canvas, share, locator, text) {
  const { x, y, width, height } = await canvas.boundingBox();
  let step = 0;
  await expect(async () => {
    await page.mouse.move(x + width * share, y + height - 2 - ((step++ * 6) % (height - 4)));
    await expect(locator).toContainText(text, { timeout: 120 });
  }).toPass({ intervals: [0], timeout: 30_000 });
}

test("the lanes, the calls and the matrix share a selection, a search and a span", async ({
  viewer,
  page,
}) => {
  const { calls, matrix, messages, rowOf } = partsOf(page);
  await viewer.open(heatRun());
  await expect(rowOf("relax")).toContainText(/326.3 ms.*74.4\d msrank 3144/);
  await expect(rowOf("main")).toContainText("~");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);

  const cells = matrix.getByRole("img");
  await hoverUntil(page, cells, 0.3, matrix, /rank \d → rank \d: 28 messages, total bytes 768 KiB/);
  await page.mouse.down();
  await page.mouse.up();
  await expect(messages).toContainText("28 rows");
  await page.getByLabel("Search functions").fill("All.*ce$");
  await expect(messages).toContainText("4 rows");
  await messages.getByRole("row").nth(1).click();
  await expect(viewer.status).toContainText("selected: send");
  await messages.getByLabel("Close Messages").click();
  await expect(calls).toContainText("2 rows");
  await page.getByLabel("Search functions").fill("");
  await expect(calls).toContainText("5 rows");

  await calls.getByRole("button", { name: "Collapse all" }).click();
  await expect(calls).toContainText("1 row");
  await page.keyboard.press("Home");
  await page.keyboard.press("0");
  await viewer.settled();
  await page.mouse.click(...(await viewer.pointOf(13 * MILLISECOND, 2.5, viewer.timeline)));
  await expect(viewer.inspector).toContainText(/Depth1.*Accuracyexact.*relax<main<init/);
  await expect(rowOf("relax")).toHaveAttribute("aria-current", "true");
  await page.getByRole("button", { name: "only relax" }).click();
  await viewer.inspector.getByLabel("Close Inspector").click();

  await calls.getByRole("button", { name: "Expand all" }).click();
  const ruler = (await viewer.timeline.boundingBox()).y + 10;
  const [[from], [to]] = [
    await viewer.pointOf(11.95 * MILLISECOND, 0, viewer.timeline),
    await viewer.pointOf(15 * MILLISECOND, 0, viewer.timeline),
  ];
  await viewer.drag([from, ruler], [to, ruler]);
  await expect(rowOf("MPI_Allreduce")).toHaveCount(0);
  await hoverUntil(page, cells, 0.3, matrix, /rank \d → rank \d: 1 message,/);

  await calls.getByLabel("Shape").selectOption("list");
  await calls.getByLabel("Ranks", { exact: true }).selectOption("per rank");
  await expect(
    calls.getByRole("row", { name: /heat_3.vfd.*MPI_Sendrecv<main<init/ }),
  ).toBeVisible();
});

test("a formula is completed, checked, plotted, applied to the calls and kept", async ({
  viewer,
  page,
}) => {
  const { counters, rowOf } = partsOf(page);
  await viewer.open(heatRun());
  const formula = counters.getByRole("combobox", { name: "Formula", exact: true });
  await expect(formula).toHaveValue("flops/T*1e-9");
  await formula.fill("mis");
  await expect(counters.getByRole("option", { name: /^misses PAPI_L3_TCM/ })).toBeVisible();
  await formula.press("Tab");
  await formula.pressSequentially("/CALS");
  await expect(counters.getByRole("alert").locator("mark")).toHaveText("C");
  await formula.fill("misses/CALLS");
  await expect(rowOf("relax")).toContainText("16,444");
  await counters.getByLabel("Axis title").fill("Misses a call");
  await formula.press("Enter");
  await expect(counters.getByRole("button", { name: "Forget" })).toBeVisible();

  await counters.getByLabel("all", { exact: true }).uncheck();
  await counters.getByLabel("rank 3").check();
  const plot = counters.getByRole("img");
  const box = await plot.boundingBox();
  const [x] = await viewer.pointOf(38 * MILLISECOND, 0, viewer.timeline);
  await hoverUntil(page, plot, (x - box.x) / box.width, counters, /rank 3.*relax.*160,000/);
  await page.mouse.down();
  await page.mouse.up();
  await expect(viewer.status).toContainText("selected: relax");

  await viewer.settled();
  await viewer.reload();
  await expect(formula).toHaveValue("misses/CALLS");
  await expect(counters.getByLabel("Known formulas")).toContainText("Misses a call");
});

test("many ranks fold, and ranks are added, removed and left unaligned", async ({
  viewer,
  page,
}) => {
  const { ranks, lanes, rowOf } = partsOf(page);
  const run = heatRun({ ranks: 10, steps: 6, slowRank: 7 });
  const late = path.join(folderOf({}), "heat_7.vfd");
  fs.renameSync(path.join(run, "heat_7.vfd"), late);
  await viewer.open(run);
  await expect(lanes.getByRole("button", { expanded: false })).toHaveCount(9);

  await page.keyboard.press("h");
  const choosing = page.waitForEvent("filechooser");
  await ranks.getByRole("button", { name: "Add ranks" }).click();
  await (await choosing).setFiles(late);
  await expect(lanes.getByRole("button", { name: "rank 7" })).toBeAttached();
  await expect(rowOf("relax")).toContainText("rank 760");
  await expect(viewer.tabs).toHaveCount(1);

  await ranks.getByLabel("rank 1", { exact: true }).click();
  await expect(lanes.getByRole("button", { name: "rank 1" })).toHaveCount(0);
  await expect(rowOf("relax")).toContainText("rank 754");
  await expect(ranks).toContainText("at the end of MPI_Init");
  await ranks.getByLabel("Align the clocks").click();
  await expect(ranks).toContainText("Clocks: each rank's own");
});

test("a Chrome trace's counters are plotted too", async ({ viewer, page }) => {
  const { counters } = partsOf(page);
  await viewer.open(training());
  await page.keyboard.press("3");
  await expect(counters.getByRole("combobox", { name: "Formula", exact: true })).toHaveValue(
    "memory_used",
  );
  await expect(counters.getByLabel("trainer")).toBeChecked();
  await expect(counters.getByRole("img")).toBeVisible();
});
