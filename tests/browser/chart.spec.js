import fs from "node:fs";
import { modelTrace, quirk } from "../support/fermata.js";
import { expect, kanata, staircase, test } from "./viewer.js";

test("a 500-cycle stall among a million ops is seen when fully zoomed out", async ({
  viewer,
  page,
}) => {
  const { file, answers } = modelTrace({ ops: 1_000_000, stall: "654321:500", bare: true });
  await viewer.open(file);
  await expect(viewer.status).toContainText("1,000,000");
  await viewer.press("0");
  const { op, cycle } = answers.stall;
  const [x, y] = await viewer.pointOf(Number(cycle), Number(op));
  const box = await viewer.canvas.boundingBox();

  const marked = await viewer.pixelsOf("--alert");
  expect(marked.length).toBeGreaterThan(100);
  expect(marked.filter(([, markY]) => Math.abs(box.y + markY - y) > 12)).toEqual([]);
  expect(Math.min(...marked.map(([markX]) => Math.abs(box.x + markX - x)))).toBeLessThan(2);

  await page.mouse.click(x + 60, y);
  await expect(viewer.inspector).toContainText("500 cycles");
  await expect(viewer.status).toContainText(`selected: op ${op}`);
});

test("a deadlock is named when fully zoomed out", async ({ viewer }) => {
  const file = staircase(5000);
  const restarts = "C\t1\nS\t5000\t0\tX\n".repeat(300);
  fs.appendFileSync(file, `I\t5000\t0\t0\nS\t5000\t0\tX\n${restarts}`);
  await viewer.open(file);
  await viewer.press("0");
  expect(await viewer.svg()).toContain(">X never ends: 301 cycles<");
});

test("a row whose op is out of sight says where it is, and its label leads there", async ({
  viewer,
}) => {
  await viewer.open(staircase(40));
  expect(await viewer.svg()).toContain(">180 ›<");
  await viewer.labels.getByText("addi a20").click();
  await viewer.press("Escape");
  expect(await viewer.colorAt(181.1, 20.2)).toBe(await viewer.legendColor("X"));
});

test("cells lie at their cycle and row, in the legend's colours", async ({ viewer }) => {
  await viewer.open(staircase(40));
  expect(await viewer.view()).toMatchObject({ xScale: 32, yScale: 24 });
  expect(await viewer.colorAt(108.1, 2.2)).toBe(await viewer.legendColor("F"));
  expect(await viewer.colorAt(111.1, 2.2)).toBe(await viewer.legendColor("X"));
  expect(await viewer.colorAt(112.5, 2.2)).toBe("#ffffff");

  await viewer.press("b");
  expect(await viewer.colorAt(111.1, 2.2)).toBe(await viewer.legendColor("thread 0"));
  expect(await viewer.colorAt(115.1, 3.2)).toBe(await viewer.legendColor("thread 1"));
});

test("flushed rows are dimmed, or hidden with the view kept in place", async ({ viewer }) => {
  await viewer.open(staircase(200));
  await viewer.command("op 109");
  await viewer.press("Escape");
  const solid = await viewer.colorAt(533.1, 108.2);
  expect(solid).toBe(await viewer.legendColor("X"));
  expect([solid, await viewer.colorAt(545.1, 109.2)]).not.toContain(
    await viewer.colorAt(537.1, 109.2),
  );

  const { y } = await viewer.labels.getByText("addi a94").boundingBox();
  await viewer.press("h");
  await expect(viewer.labels.getByText("addi a109")).toHaveCount(0);
  expect((await viewer.labels.getByText("addi a94").boundingBox()).y).toBeCloseTo(y, -0.5);

  await viewer.command("op 109");
  await expect(viewer.labels.getByText("addi a109")).toBeInViewport();
});

test("lanes are overlaid, or split", async ({ viewer }) => {
  await viewer.open(kanata("lanes.log", "I 0 0 0", "S 0 0 X", "S 0 1 stl", "C 6", "R 0 0 0"));
  const [main, stall] = [await viewer.legendColor("X"), await viewer.legendColor("stl")];
  expect([await viewer.colorAt(2.05, 0.6), await viewer.colorAt(2.05, 0.88)]).toEqual([
    main,
    stall,
  ]);
  await viewer.press("l");
  expect([await viewer.colorAt(2.05, 0.3), await viewer.colorAt(2.05, 0.6)]).toEqual([main, stall]);
  expect((await viewer.view()).yScale).toBe(40);
  await viewer.press("ArrowLeft");
  expect(await viewer.svg()).toMatch(/>lane 0<.*>lane 1</s);
});

test("a phase of no length, and one that never ends, are both seen", async ({ viewer }) => {
  await viewer.open(kanata("ends.log", "I 0 0 0", "S 0 0 F", "C 1", "S 0 0 Dc", "S 0 0 X", "C 5"));
  expect(await viewer.colorAt(1.05, 0.5)).toBe(await viewer.legendColor("Dc"));
  expect(await viewer.colorAt(6.9, 0.2)).not.toBe(await viewer.colorAt(7.9, 0.2));
});

test("dependency arrows can be switched off", async ({ viewer }) => {
  await viewer.open(quirk("dependencies.log"));
  const picture = () => viewer.canvas.evaluate((canvas) => canvas.toDataURL());
  const withArrows = await picture();
  await viewer.press("r");
  expect(await picture()).not.toBe(withArrows);
  await viewer.press("r");
  expect(await picture()).toBe(withArrows);
});

test("cycles beyond 2^53 stay exact", async ({ viewer, page }) => {
  const start = "9007199254740993000";
  await viewer.open(
    kanata("late.log", `C= ${start}`, "I 0 0 0", "S 0 0 F", "C 1", "S 0 0 X", "C 1", "R 0 0 0"),
  );
  const { x, y, width } = await viewer.labels.boundingBox();
  await page.mouse.click(x + width + 16 + 48, y + 24 + 12);
  await expect(viewer.status).toContainText(
    "stage X, cycle 9007199254740993001  ·  cycle 9007199254740993001",
  );
  expect(await viewer.svg()).toContain(">9,007,199,254,740,993,000<");
});

test("the theme follows the system, on the canvas too, unless one is chosen", async ({
  viewer,
  page,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await viewer.open(staircase(5));
  expect(await viewer.colorAt(112.5, 0.5)).toBe("#12151b");
  await page.emulateMedia({ colorScheme: "light" });
  expect(await viewer.colorAt(112.5, 0.5)).toBe("#ffffff");
  await viewer.command("theme dark");
  expect(await viewer.colorAt(112.5, 0.5)).toBe("#12151b");
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });
  test("the canvas has a pixel for each of the screen's", async ({ viewer }) => {
    await viewer.open(staircase(5));
    const box = await viewer.canvas.boundingBox();
    await expect(viewer.canvas).toHaveJSProperty("width", box.width * 2);
    expect(await viewer.colorAt(108.1, 2.2)).toBe(await viewer.legendColor("F"));
  });
});
