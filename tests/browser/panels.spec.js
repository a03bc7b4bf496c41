import { modelTrace, summary } from "../support/fermata.js";
import { expect, kanata, staircase, test } from "./viewer.js";

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test("labels are aligned with their rows at any zoom, and can be copied", async ({
  viewer,
  page,
}) => {
  await viewer.open(staircase(400));
  await viewer.command("op 200");
  for (const keys of [["Escape"], ["Control+ArrowDown"], ["Control+ArrowDown", "ArrowDown"]]) {
    await viewer.press(...keys);
    const label = await viewer.labels
      .getByRole("listitem")
      .filter({ hasText: "addi a210" })
      .boundingBox();
    expect(Math.abs(label.y - (await viewer.pointOf(0, 210))[1])).toBeLessThan(1);
  }
  const [first, last] = await Promise.all(
    ["a205", "a206"].map((text) => viewer.labels.getByText(text).boundingBox()),
  );
  await viewer.drag([first.x + 1, first.y + 5], [last.x + last.width + 5, last.y + 5]);
  await viewer.press("Control+c");
  expect((await clipboard(page)).trim().split("\n")).toEqual([
    "1334: addi a205",
    "1338: addi a206",
  ]);
});

test("labels and overview resize, compact and hide, and a later run remembers", async ({
  viewer,
  page,
}) => {
  const file = staircase(40);
  const widthOf = async (region) => (await region.boundingBox()).width;
  await viewer.open(file);
  await viewer.dragBy(page.getByLabel("Width of the labels"), 80, 0);
  await viewer.dragBy(page.getByLabel("Width of the overview"), -40, 0);
  await viewer.open(file);
  expect([await widthOf(viewer.labels), await widthOf(viewer.overview)]).toEqual([400, 136]);

  await page.getByRole("button", { name: "Compact the labels" }).click();
  await page.getByRole("button", { name: "Compact the overview" }).click();
  await expect(viewer.labels).not.toContainText("addi");
  expect(await widthOf(viewer.labels)).toBeLessThan(60);
  expect(await widthOf(viewer.overview)).toBeLessThan(30);
  await viewer.press("m");
  await expect(viewer.overview).toHaveCount(0);
  await viewer.press("m");
  await expect(viewer.overview).toBeVisible();
});

test("hovering gives a tooltip, and a click the inspector with all metadata", async ({
  viewer,
  page,
}) => {
  await viewer.open(staircase(40));
  const point = await viewer.pointOf(106.5, 1.5);
  await page.mouse.move(...point);
  await expect(page.getByRole("tooltip")).toContainText(/1004: addi a1.*X.*3 cycles.*port 1/s);
  await page.mouse.click(...point);
  await expect(viewer.inspector).toContainText(/StageX.*port 1.*Log line12.*note of op 1/s);
  expect((await viewer.pixelsOf("--accent")).length).toBeGreaterThan(200);

  await viewer.inspector.getByRole("button", { name: "F", exact: true }).click();
  await expect(viewer.status).toContainText("op 1, stage F, cycle 104");
  await viewer.labels.getByText("addi a20").click();
  await expect(viewer.inspector).toContainText("note of op 20");
  await viewer.press("Escape");
  await expect(viewer.inspector).toHaveCount(0);
});

test("the statistics are the summary's, and their tables sort and copy", async ({
  viewer,
  page,
}) => {
  const { file } = modelTrace({ ops: 3000 });
  const expected = summary(file);
  await viewer.open(file);
  await page.getByRole("button", { name: "Statistics" }).click();
  const panel = page.getByRole("region", { name: "Statistics" });
  await expect(panel).toContainText(`IPC${expected.ipc.toFixed(4)}`);
  await expect(panel.getByRole("heading", { name: "Threads", exact: true })).toBeVisible();

  await panel.getByRole("button", { name: "Retired" }).first().click();
  await panel.getByRole("button", { name: "Copy Flushes by estimated cause" }).click();
  await expect(panel).toContainText("Copied");
  const rows = (await clipboard(page))
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  const byRetired = [...expected.flush_causes].sort((a, b) => b.retired - a.retired);
  expect(rows.slice(1).map(([cause, misses]) => [cause, Number(misses)])).toEqual(
    byRetired.map(({ cause, misses }) => [cause, misses]),
  );
});

test("warnings are counted, and listed with their lines", async ({ viewer, page }) => {
  await viewer.open(kanata("odd.log", "I 0 0 0", "S 7 0 F", "nonsense here", "S 8 0 F"));
  await page.getByRole("button", { name: "Warnings 3" }).click();
  const panel = page.getByRole("region", { name: "Warnings" });
  await expect(panel).toContainText(
    /unknown-op 2 times.*line 3.*op 7.*line 5.*op 8.*unknown-command.*line 4/s,
  );
});

test("the key guide lists the keys, and typing in the palette presses none", async ({
  viewer,
  page,
}) => {
  await viewer.open(staircase(40));
  await viewer.press("?");
  await expect(page.getByRole("dialog", { name: "Key guide" })).toContainText(
    /Zoom time in.*Ctrl\+Right/s,
  );
  await viewer.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const view = await viewer.view();
  await viewer.press("Control+k", "s", "m", "0", "Escape");
  expect(await viewer.view()).toEqual(view);
  await expect(viewer.overview).toBeVisible();
});

test("a trace's text stays text", async ({ viewer, page }) => {
  const markup = "<img~src=x~onerror=alert(1)>";
  const lines = [
    "I 0 0 0",
    `L 0 0 ${markup}`,
    `L 0 1 ${markup}`,
    "S 0 0 <b>",
    "L 0 2 =1+1",
    "C 2",
    "R 0 0 0",
    `${markup} x`,
  ];
  await viewer.open(kanata("<i>.log", lines));
  await viewer.command("op 0");
  await viewer.press("!");
  for (const region of [
    viewer.labels,
    viewer.inspector,
    page.getByRole("region", { name: "Warnings" }),
  ]) {
    await expect(region).toContainText("<img src=x onerror=alert(1)>");
  }
  await expect(page.locator("main img, b, i")).toHaveCount(0);
  await page.getByRole("button", { name: "Copy Phases" }).click();
  await expect.poll(() => clipboard(page)).toContain("\t'=1+1");
});
