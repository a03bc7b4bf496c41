// Hot spots, the strip of activity, an op's causes, and two runs, in the page.

import { call, modelTrace, output, summary } from "../support/fermata.js";
import { expect, test } from "./viewer.js";

const top = (file, ...words) => JSON.parse(output(["top", "--json", file, ...words])).results;

test("hot spots lead to ops, and a span on the strip narrows them", async ({ viewer, page }) => {
  // Long enough that its passes are not done at once.
  const { file } = modelTrace({ ops: 40000, threads: 1, "slow-load": "2254:90" });
  const worst = top(file, "--instruction", "0x2254", "--limit", "2");
  await viewer.open(file);
  await viewer.press("e");
  await viewer.hotSpots.getByRole("row", { name: /0x2254/ }).click();
  await expect(viewer.status).toContainText(`selected: op ${worst[0].op},`);
  await page.keyboard.press("n");
  await expect(viewer.status).toContainText(new RegExp(`op ${worst[1].op},.*occurrence 2 of`));

  await viewer.hotSpots.getByLabel("Dispatch stage").selectOption("Cm");
  await expect(viewer.hotSpots.getByRole("button", { name: "M", exact: true })).toBeHidden();
  await viewer.hotSpots.getByLabel("Dispatch stage").selectOption("Ds");

  await viewer.drag(await viewer.pointOnStrip(0.1), await viewer.pointOnStrip(0.3));
  const [, first, end] = /span: cycle (\d+) to (\d+)/.exec(await viewer.status.textContent());
  const span = ["--cycles", `${first}:${end}`];
  const { executions } = top(file, ...span, "--limit", "1")[0];
  const line = viewer.hotSpots.getByRole("row", { name: /0x2254/ });
  await expect(line.locator(".figure").first()).toHaveText(`${executions}`);
  const [worstInSpan] = top(file, ...span, "--instruction", "0x2254", "--limit", "1");
  await page.keyboard.press("n");
  await expect(viewer.status).toContainText(new RegExp(`op ${worstInSpan.op},.*occurrence 1 of`));
  await viewer.press("t");
  const retired = summary(file, span).retired.toLocaleString("en-US");
  await expect(page.getByRole("region", { name: "Statistics" })).toContainText(`Retired${retired}`);

  await page.mouse.click(...(await viewer.pointOnStrip(0.75)));
  expect((await viewer.view()).time / summary(file).cycles).toBeCloseTo(0.75, 2);

  const [flushed] = call("trace.search", { status: "flushed", limit: 1 }, file).results;
  await viewer.press("t");
  await viewer.command(`op ${flushed.op}`);
  await expect(viewer.inspector.getByRole("columnheader", { name: "Median" })).toBeVisible();
  const cause = viewer.inspector.locator("section", { hasText: "Probably flushed by" });
  await cause.getByRole("row").last().click();
  await expect(viewer.status).toContainText(`selected: op ${flushed.op - 1},`);
  await viewer.command(`op ${Number(worst[0].op) + 1}`);
  await expect(viewer.inspector).toContainText(new RegExp(`Waited for.*${worst[0].op}`));
  expect((await viewer.pixelsOf("--alert")).length).toBeGreaterThan(100);
});

test("two runs are overlaid, or locked on the same op", async ({ viewer, page }) => {
  const options = { ops: 4000, threads: 1 };
  const before = modelTrace(options, "before.log").file;
  const after = modelTrace({ ...options, stall: "1000:400" }, "after.log").file;
  const step = call("trace.align", { op: 0, step: "next" }, before, [after]);
  await viewer.open(before, after);
  await viewer.press("x");
  const compare = page.getByRole("region", { name: "Compare" });
  await expect(compare).toContainText("Where the timing first differs");
  await expect(compare.getByText("Aligned ops")).toBeInViewport();
  await expect(page.getByRole("img", { name: /^Accumulated difference/ })).toBeVisible();
  await viewer.press("j");
  await expect(viewer.status).toContainText(`selected: op ${step.before.anchor.op},`);
  await expect(viewer.status).toContainText(`step: +${step.change} cycles`);

  const halves = async () =>
    (await viewer.svg()).match(/<rect[^>]*opacity="0\.6[78]/g)?.length ?? 0;
  await viewer.press("x", "Shift+X");
  await expect(viewer.status).toContainText("lower halves: after.log");
  expect(await halves()).toBeGreaterThan(20);
  await viewer.press("Shift+X");
  expect(await halves()).toBe(0);

  // By now the wrong paths differ, so the same op has another row in each.
  await viewer.press("Shift+V");
  const far = call("trace.align", { op: 3050 }, before, [after]);
  await viewer.command(`op ${far.before.anchor.op}`);
  const [left, right] = [0, 1].map((half) => viewer.labels.nth(half).locator("[aria-current]"));
  await expect(right).toContainText(far.after.anchor.op);
  expect(far.after.row).not.toBe(far.before.row);
  expect((await right.boundingBox()).y).toBeCloseTo((await left.boundingBox()).y, 0);
});
