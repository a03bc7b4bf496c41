import { expect, staircase, test } from "./viewer.js";

test.beforeEach(({ viewer }) => viewer.open(staircase(2000)));

async function inkInSight(viewer) {
  const labelsEnd = (await viewer.labels.count()) ? (await viewer.labels.boundingBox()).width : 0;
  return (await viewer.pixelsOf(await viewer.legendColor("X"))).filter(([x]) => x > labelsEnd)
    .length;
}

test("time and rows zoom apart, and each percentage resets its own", async ({ viewer, page }) => {
  const [time, rows] = [
    page.getByTitle("Reset time to 100%"),
    page.getByTitle("Reset rows to 100%"),
  ];
  await viewer.press("Control+ArrowRight", "Control+ArrowRight");
  await expect(time).toHaveText("200%");
  await expect(rows).toHaveText("100%");
  await viewer.press("Control+ArrowDown", "Control+ArrowDown", "Control+ArrowLeft");
  await expect(time).toHaveText("141%");
  await expect(rows).toHaveText("50%");
  await viewer.press("Control+ArrowUp");
  await time.click();
  await expect(time).toHaveText("100%");
  await expect(rows).toHaveText("71%");
  await rows.click();
  await expect(rows).toHaveText("100%");
});

test("Ctrl+wheel zooms both, and holds the point under the pointer", async ({ viewer, page }) => {
  await viewer.command("op 1000");
  await viewer.press("Escape");
  const point = await viewer.pointOf(4101, 1000.5);
  await page.mouse.move(...point);
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 8; turn++) await page.mouse.wheel(0, 100);
  await page.keyboard.up("Control");
  const view = await viewer.view();
  expect(view.xScale).toBeLessThan(8);
  expect(view.xScale / view.yScale).toBeCloseTo(32 / 24);
  const after = await viewer.pointOf(4101, 1000.5);
  expect(Math.hypot(after[0] - point[0], after[1] - point[1])).toBeLessThan(12);
});

test("two fingers pinch", async ({ viewer, page }) => {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x, id) => ({ x, y: 150, id })),
    });
  await touch("touchStart", 600, 700);
  for (const reach of [60, 80, 100]) await touch("touchMove", 650 - reach, 650 + reach);
  await touch("touchEnd");
  expect(await viewer.view()).toMatchObject({
    xScale: expect.closeTo(64),
    yScale: expect.closeTo(48),
  });
});

test("zoom runs from the whole trace to a single cycle", async ({ viewer }) => {
  await viewer.press("0");
  const box = await viewer.canvas.boundingBox();
  const [endX, endY] = await viewer.pointOf(8100, 2000);
  expect(box.x + box.width - endX).toBeGreaterThan(0);
  expect(box.y + box.height - endY).toBeGreaterThan(0);
  expect(box.x + box.width - endX + (box.y + box.height - endY)).toBeLessThan(60);
  await viewer.press(...Array(15).fill("w"), ...Array(20).fill("Control+ArrowRight"));
  expect((await viewer.view()).xScale).toBeGreaterThan(box.width / 2);
  expect(await inkInSight(viewer)).toBeGreaterThan(0);
});

test("dragging and the keys pan", async ({ viewer }) => {
  await viewer.command("op 1000");
  await viewer.press("Escape");
  const before = await viewer.view();
  await viewer.drag([700, 500], [636, 452]);
  expect(await viewer.view()).toMatchObject({
    time: expect.closeTo(before.time + 2),
    row: expect.closeTo(before.row + 2),
  });
  await viewer.press("d", "ArrowRight", "ArrowRight", "a", "ArrowLeft");
  expect((await viewer.view()).time).toBeCloseTo(before.time + 5);
  await viewer.press("s", "s");
  expect(await viewer.view()).toMatchObject({
    xScale: expect.closeTo(16),
    yScale: expect.closeTo(12),
  });
  await expect(viewer.inspector).toHaveCount(0);
});

test("the wheel and the keys scroll along the diagonal", async ({ viewer, page }) => {
  const start = await viewer.view();
  const expectOnDiagonal = async (rows) => {
    const view = await viewer.view();
    if (rows) expect(view.row - start.row).toBeCloseTo(rows);
    expect(view.time - start.time).toBeCloseTo(4 * (view.row - start.row), 0);
    return view;
  };
  await page.mouse.move(700, 400);
  await page.mouse.wheel(0, 240);
  await expectOnDiagonal(10);
  await page.mouse.wheel(0, 12000);
  await expectOnDiagonal(510);
  await viewer.press("ArrowDown", "ArrowDown", "ArrowUp");
  await expectOnDiagonal(512);
  await viewer.press("PageDown");
  expect((await expectOnDiagonal()).row).toBeGreaterThan(530);
  await viewer.press("PageUp");
  await expectOnDiagonal(512);
  await viewer.press("End");
  await expect(viewer.labels.getByText("addi a1999")).toBeInViewport();
  await viewer.press("Home");
  expect(await viewer.view()).toEqual(start);
});

test("the view cannot get lost in empty space", async ({ viewer }) => {
  await viewer.command("op 1000");
  await viewer.press("Escape", ...Array(80).fill("d"));
  expect(await inkInSight(viewer)).toBeGreaterThan(0);
  await viewer.press(...Array(160).fill("a"));
  expect(await inkInSight(viewer)).toBeGreaterThan(0);
  await viewer.press("Home");
  for (let i = 0; i < 3; i++) await viewer.drag([500, 100], [1100, 700]);
  expect(await inkInSight(viewer)).toBeGreaterThan(0);
});

test("jumps go to an op, a retired id or a cycle, and Back undoes them", async ({
  viewer,
  page,
}) => {
  const start = await viewer.view();
  for (const [text, op] of [
    ["op 700", 700],
    ["rid 2,500", 1500],
    ["cycle 1301", 300],
  ]) {
    await viewer.command(text);
    await expect(viewer.status).toContainText(`selected: op ${op},`);
    await expect(viewer.labels.getByText(`addi a${op}`, { exact: false }).first()).toBeInViewport();
  }
  await page.goBack();
  await expect(viewer.status).toContainText("selected: op 1500,");
  await page.goBack();
  await page.goBack();
  expect(await viewer.view()).toEqual(start);

  await viewer.command("op 5000");
  await expect(page.getByRole("dialog")).toContainText("there is no op 5000");
});

test("a jump is animated unless reduced motion is set, and ends in the same place", async ({
  viewer,
  page,
}) => {
  await viewer.command("op 700");
  const arrived = await viewer.view();
  await viewer.press("Home");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await viewer.command("op 700");
  expect(await viewer.view()).toEqual(arrived);
});

test("Z zooms to the selection", async ({ viewer }) => {
  await viewer.command("op 700");
  await viewer.press("0", "z");
  expect(await viewer.view()).toMatchObject({ xScale: 32, yScale: 24 });
  await expect(viewer.labels.getByText("addi a700")).toBeInViewport();
});

test("the overview marks the viewport, and a click or drag goes to that row", async ({
  viewer,
}) => {
  const strip = await viewer.overview.getByRole("img").boundingBox();
  const at = (share) => [strip.x + 30, strip.y + strip.height * share];
  const expectAround = async (share) => {
    const view = await viewer.view();
    expect(Math.abs(view.row + 15 - 2000 * share)).toBeLessThan(5);
    expect(await inkInSight(viewer)).toBeGreaterThan(1000);
    const mark = await viewer.overview.locator(".viewport-mark").boundingBox();
    expect(Math.abs(mark.y + mark.height / 2 - at(share)[1])).toBeLessThan(3);
  };
  await viewer.page.mouse.click(...at(0.5));
  await expectAround(0.5);
  await viewer.drag(at(0.5), at(0.8));
  await expectAround(0.8);
});

test("reload returns to the same view, selection and look", async ({ viewer }) => {
  await viewer.command("op 700");
  await viewer.press("h", "s");
  const view = await viewer.view();
  await viewer.reload();
  expect(await viewer.view()).toEqual(view);
  await expect(viewer.inspector).toContainText("addi a700");
  await expect(viewer.labels.getByText("addi a699")).toHaveCount(0);
});

test("Shift and the arrows move the selection, and the view follows", async ({ viewer }) => {
  await viewer.command("op 700");
  await viewer.press("Shift+ArrowDown", "Shift+ArrowRight");
  await expect(viewer.status).toContainText("op 701, stage F");
  await viewer.press("Shift+ArrowRight");
  await expect(viewer.status).toContainText("op 701, stage X");
  await viewer.press("Shift+ArrowLeft");
  await expect(viewer.status).toContainText("op 701, stage F");
  await viewer.press("Shift+ArrowUp");
  await expect(viewer.status).toContainText("op 700, cycle");
});

test("a fitted view stays fitted through a jump and a resize", async ({ viewer, page }) => {
  await viewer.press("0");
  const fitted = await viewer.view();
  await viewer.command("op 1500");
  expect(await viewer.view()).toEqual(fitted);
  await viewer.press("0");
  await page.setViewportSize({ width: 800, height: 500 });
  expect((await viewer.view()).xScale).toBeLessThan(fitted.xScale * 0.7);
});

test("zooming into empty space, or out without end, keeps the trace in sight", async ({
  viewer,
  page,
}) => {
  await viewer.press("0");
  const fitted = await viewer.view();
  await page.mouse.move(1100, 100);
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 12; turn++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await viewer.settled();
  expect(await inkInSight(viewer)).toBeGreaterThan(100);
  await viewer.press(...Array(20).fill("Control+ArrowLeft"), ...Array(25).fill("s"));
  expect((await viewer.view()).xScale).toBeGreaterThan(fitted.xScale / 4);
});
