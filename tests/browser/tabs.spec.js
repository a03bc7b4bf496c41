import { expect, kanata, staircase, test } from "./viewer.js";

/** As a staircase, but twice as slow. */
function slowStairs(count) {
  const ops = Array.from({ length: count }, (_, id) => [
    `I ${id} 0 0`,
    `L ${id} 0 slow~${id}`,
    `S ${id} 0 X`,
    "C 8",
    `R ${id} 0 0`,
  ]);
  return kanata("slow.log", ops);
}

test.beforeEach(({ viewer }) => viewer.open(staircase(500), slowStairs(500)));

async function views(viewer) {
  await viewer.settled();
  const address = new URLSearchParams(new URL(viewer.page.url()).hash.slice(1));
  return ["view", "right.view"].map((name) => {
    const [time, fraction, row, xScale] = address.get(name).split("_").map(Number);
    return { time: time + fraction, row, xScale };
  });
}

test("each tab owns its view, search, notes and drawings", async ({ viewer, page }) => {
  await viewer.click(104, 2.5, "Shift");
  await viewer.command("op 300");
  await viewer.press("q");
  await page.getByRole("button", { name: "Draw", exact: true }).click();
  await viewer.press("f");
  await page.getByLabel("Search for").fill("a30");
  await expect(viewer.search.getByRole("status")).toHaveText("11 matches");
  const view = await viewer.view();

  await page.getByRole("button", { name: "slow.log", exact: true }).click();
  await expect(viewer.labels.getByText("slow 0")).toBeInViewport();
  await expect(page.locator(".panel")).toHaveCount(0);
  await viewer.settled();
  expect([await viewer.pixelsOf("--accent"), await viewer.pixelsOf("--alert")]).toEqual([[], []]);
  await viewer.press("o");
  await expect(page.getByRole("region", { name: "Notes" })).not.toContainText("Markers");

  await viewer.press("[");
  expect(await viewer.view()).toEqual(view);
  await expect(page.getByLabel("Search for")).toHaveValue("a30");
  expect(await viewer.svg()).toContain("#601: 1 cycle");
});

test("the halves of a split view move alone, or together when locked", async ({ viewer, page }) => {
  await viewer.press("v");
  await expect(viewer.canvas).toHaveCount(2);
  const start = await views(viewer);
  await page.mouse.move(1000, 400);
  await page.mouse.wheel(0, 240);
  expect(await views(viewer)).toMatchObject([start[0], { row: expect.closeTo(start[1].row + 10) }]);

  await page.getByRole("button", { name: "Lock" }).first().click();
  await page.mouse.move(400, 400);
  await page.mouse.wheel(0, 2400);
  const [left, right] = await views(viewer);
  expect([left.row - start[0].row, right.row - start[1].row]).toEqual([
    expect.closeTo(100),
    expect.closeTo(110),
  ]);
  expect([left.time - start[0].time, right.time - start[1].time]).toEqual([
    expect.closeTo(400, 0),
    expect.closeTo(880, 0),
  ]);
  await viewer.press("s", "s");
  expect(await views(viewer)).toMatchObject([
    { xScale: expect.closeTo(16) },
    { xScale: expect.closeTo(16) },
  ]);

  const locked = await views(viewer);
  await viewer.reload();
  expect((await views(viewer)).map(({ row }) => row)).toEqual(
    locked.map(({ row }) => expect.closeTo(row)),
  );
  await expect(page.getByRole("button", { name: "Locked" })).toHaveCount(2);
  await viewer.press("v");
  await expect(viewer.canvas).toHaveCount(1);
});

test("a pasted link leads to the same trace, view and selection", async ({ viewer, page }) => {
  await viewer.press("]");
  await viewer.command("cycle 2001");
  await viewer.press("Control+ArrowLeft");
  const view = await viewer.view();
  await viewer.command("copy a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await viewer.press("Home", "Escape", "[");
  for (const follow of [() => page.goto(link), () => viewer.reload(link)]) {
    await follow();
    await expect(viewer.inspector).toContainText("slow 250");
    expect(await viewer.view()).toEqual(view);
  }
});

test("with many tabs, the active one is in sight, and namesakes are told apart", async ({
  viewer,
  page,
}) => {
  await viewer.open(...Array.from({ length: 9 }, () => staircase(3, "a-rather-long-name.log")));
  await expect(viewer.tabs).toHaveCount(9);
  await viewer.press("[");
  const names = page.getByRole("list", { name: "Open traces" }).locator(".name");
  await expect(names.last()).toBeInViewport({ ratio: 0.9 });
  expect(new Set(await names.allTextContents()).size).toBe(9);
});

test("locked to a longer trace, a shorter one waits at its end, and then goes back with it", async ({
  viewer,
}) => {
  await viewer.open(staircase(500), slowStairs(60));
  await viewer.press("v", "k", "End");
  await expect(viewer.labels.getByText("slow 59")).toBeInViewport();
  await viewer.press("Home");
  await expect(viewer.labels.getByText("slow 0")).toBeInViewport();
});
