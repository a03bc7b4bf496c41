import fs from "node:fs";
import path from "node:path";

import { folderOf, heatRun } from "../support/ranks.js";
import { training } from "../support/timelines.js";
import { expect, test } from "./viewer.js";

const MILLISECOND = 1e6;
const HOTTEST_COLOR = "#6b1453";
const RANK_3_COLOR = "#2fac9d";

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

/** Points at the highest pixel of a canvas that has the colour and passes the test. */
async function pointAt(viewer, canvas, color, passes = () => true) {
  const { x, y } = await canvas.boundingBox();
  let pixel;
  await expect
    .poll(async () => {
      pixel = (await viewer.pixelsOf(color, canvas)).find(([across]) => passes(x + across));
      return pixel;
    })
    .toBeDefined();
  await viewer.page.mouse.move(x + pixel[0] + 1, y + pixel[1] + 1);
}

test("the lanes, the calls and the matrix share a selection, a search and a span", async ({
  viewer,
  page,
}) => {
  const { calls, matrix, messages, rowOf } = partsOf(page);
  await viewer.open(heatRun());
  await expect(rowOf("relax")).toContainText(/326.3 ms.*74.4\d msrank 3144/);
  await expect(rowOf("main")).toContainText("~");

  const cells = matrix.getByRole("img");
  const { x: left, width } = await cells.boundingBox();
  const pointAtHottest = () => pointAt(viewer, cells, HOTTEST_COLOR, (x) => x < left + width / 2);
  await pointAtHottest();
  await expect(matrix).toContainText(/rank \d → rank \d: 28 messages, total bytes 768 KiB/);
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
  const [view, lanes] = [await viewer.view(), await viewer.timeline.boundingBox()];
  const xOf = (time) => lanes.x + (time * MILLISECOND - view.time) * view.xScale;
  await page.mouse.click(xOf(13), lanes.y + (2.5 - view.row) * view.yScale);
  await expect(viewer.inspector).toContainText(/Depth1.*Accuracyexact.*relax<main<init/);
  await expect(rowOf("relax")).toHaveAttribute("aria-current", "true");
  await page.getByRole("button", { name: "only relax" }).click();
  await viewer.inspector.getByLabel("Close Inspector").click();

  await calls.getByRole("button", { name: "Expand all" }).click();
  await viewer.drag([xOf(11.95), lanes.y + 10], [xOf(15), lanes.y + 10]);
  await expect(rowOf("MPI_Allreduce")).toHaveCount(0);
  await pointAtHottest();
  await expect(matrix).toContainText(/rank \d → rank \d: 1 message,/);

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
  const [x] = await viewer.pointOf(38 * MILLISECOND, 0, viewer.timeline);
  await pointAt(viewer, plot, RANK_3_COLOR, (across) => across === Math.round(x));
  await expect(counters).toContainText(/rank 3.*relax.*160,000/);
  await page.mouse.down();
  await page.mouse.up();
  await expect(viewer.status).toContainText("selected: relax");

  await viewer.settled();
  await viewer.reload();
  await expect(formula).toHaveValue("misses/CALLS");
  await expect(counters.getByLabel("Known formulas")).toContainText("Misses a call");
});

test("ranks fold, come, go and are left unaligned; a Chrome trace has the plot too", async ({
  viewer,
  page,
}) => {
  const { ranks, lanes, counters, rowOf } = partsOf(page);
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
  await expect(page.getByRole("button", { name: /^Slow: rank 7 in relax/ })).toBeVisible();

  await ranks.getByLabel("rank 1", { exact: true }).click();
  await expect(lanes.getByRole("button", { name: "rank 1" })).toHaveCount(0);
  await expect(rowOf("relax")).toContainText("rank 754");
  await expect(ranks).toContainText("at the end of MPI_Init");
  await ranks.getByLabel("Align the clocks").click();
  await expect(ranks).toContainText("Clocks: each rank's own");

  await viewer.choose(training());
  await expect(lanes).not.toContainText("rank 0");
  await expect(viewer.timeline).toBeVisible();
  await page.keyboard.press("3");
  await expect(counters.getByRole("combobox", { name: "Formula", exact: true })).toHaveValue(
    "memory_used",
  );
  await expect(counters.getByLabel("trainer")).toBeChecked();
  await expect(counters.getByRole("img")).toBeVisible();

  await viewer.tabs.first().click();
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await expect(page.getByLabel("Compare by")).toHaveText("total timeself timecountimbalance");
});

test("a pinned lane names its rank, also in a figure @native", async ({ viewer, page }) => {
  const { lanes } = partsOf(page);
  await viewer.open(heatRun());
  await lanes.getByRole("button", { name: "Pin Sends" }).first().click();
  await expect(lanes.getByRole("list", { name: "Pinned lanes" })).toHaveText("rank 0 · Sends");
  expect(await viewer.svg()).toContain(">rank 0 · Sends<");
});
