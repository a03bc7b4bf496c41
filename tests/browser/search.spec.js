import { expect, staircase, test } from "./viewer.js";

test.beforeEach(({ viewer }) => viewer.open(staircase(1000)));

async function searchFor(viewer, text) {
  await viewer.press("f");
  await viewer.page.keyboard.type(text);
  await viewer.settled();
}

test("F, Ctrl+F and / open the search, and Esc closes it", async ({ viewer, page }) => {
  for (const key of ["f", "Control+f", "/"]) {
    await viewer.press(key);
    await expect(page.getByLabel("Search for")).toBeFocused();
    await expect(page.getByLabel("Search for")).toHaveValue("");
    await viewer.press("Escape");
    await expect(viewer.search).toHaveCount(0);
  }
});

test("matches are listed in pages with snippets, and a click goes there", async ({
  viewer,
  page,
}) => {
  await searchFor(viewer, "PORT 1");
  await expect(viewer.search.getByRole("status")).toHaveText("333 matches");
  await expect(viewer.search.getByRole("row").nth(1)).toContainText("addi a1in X: port 1");
  await expect(viewer.search.locator("mark").first()).toHaveText("port 1");
  await page.getByRole("button", { name: "Next page" }).click();
  await viewer.search.getByRole("button", { name: "103", exact: true }).click();
  await expect(viewer.status).toContainText(/selected: op 307,.*match 103 of 333/);
  expect(await viewer.view()).toMatchObject({ xScale: 32, yScale: 24 });

  await page.getByLabel("Case").check();
  await expect(viewer.search.getByRole("status")).toHaveText("0 matches");
});

test("matches are marked in the chart and the overview", async ({ viewer }) => {
  await searchFor(viewer, "addi a750");
  await viewer.press("Enter", "Escape", "Escape");
  const [, top] = await viewer.pointOf(0, 750);
  const { y } = await viewer.canvas.boundingBox();
  const framed = await viewer.pixelsOf("--alert");
  expect(framed.length).toBeGreaterThan(100);
  expect(framed.filter(([, at]) => Math.abs(y + at - top - 12) > 15)).toEqual([]);

  const strip = viewer.overview.getByRole("img");
  const ticks = await strip.evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(1, 0, 1, canvas.height);
    return [...Array(canvas.height).keys()]
      .filter((at) => data[4 * at + 2] < 100)
      .map((at) => at / canvas.height);
  });
  expect(ticks.length).toBeGreaterThan(0);
  for (const share of ticks) expect(share).toBeCloseTo(0.75, 1.5);
  await viewer.press("Escape");
  expect(await viewer.pixelsOf("--alert")).toEqual([]);
});

test("Esc drops the selection that a step is about to make, and not the search @native", async ({
  viewer,
  page,
}) => {
  await searchFor(viewer, "addi a750");
  await viewer.slowDown("trace.locate");
  const located = page.waitForResponse("**/trace.locate");
  await viewer.press("Enter", "Escape", "Escape");
  await located;
  await viewer.settled();
  await expect(viewer.status).not.toContainText("selected");
  expect((await viewer.pixelsOf("--alert")).length).toBeGreaterThan(100);
});

test("Esc clears a search whose scan a step is still waiting for @native", async ({
  viewer,
  page,
}) => {
  await page.route("**/trace.search", async (route) => {
    const json = { ...(await (await route.fetch()).json()), done: false };
    await route.fulfill({ json });
  });
  // While the scan lasts the chart is painted again and again, so the page does not settle.
  await viewer.press("f");
  await page.keyboard.type("nowhere");
  await expect(page).toHaveURL(/search=/);
  for (const key of ["Enter", "Escape", "Escape"]) await page.keyboard.press(key);
  await expect(page).not.toHaveURL(/search=/);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("n and p step, and ask before wrapping", async ({ viewer, page }) => {
  await searchFor(viewer, "addi a99");
  await viewer.press("Escape", "n", "n", "n", "p");
  await expect(viewer.status).toContainText(/selected: op 990,.*match 2 of 11/);
  await viewer.press("p", "p");
  await expect(page.getByRole("alert")).toContainText("This is the first match");
  await expect(viewer.status).toContainText("selected: op 99,");
  await viewer.press("p");
  await expect(viewer.status).toContainText("selected: op 999,");

  await viewer.press("n");
  await page.getByRole("button", { name: "Stay" }).click();
  await expect(viewer.status).toContainText("selected: op 999,");
  await viewer.press("n");
  await page.getByRole("button", { name: /^Wrap round/ }).click();
  await expect(viewer.status).toContainText("selected: op 99,");
});

test("filters narrow the search, with both ends of a range included", async ({ viewer, page }) => {
  const expectCount = (text) => expect(viewer.search.getByRole("status")).toHaveText(text);
  await viewer.press("f");
  await page.getByText("Filters").click();
  await page.getByLabel("Op id from").fill("100");
  await page.getByLabel("Op id to").fill("199");
  await expectCount("100 matches");
  await page.getByLabel("Thread from").fill("1");
  await expectCount("50 matches");
  await page.getByLabel("Status").selectOption("flushed");
  await expectCount("10 matches");
  await page.getByLabel("Cycles to").fill("536");
  await expectCount("1 match");
  await page.getByLabel("Cycles from").fill("600");
  await expect(viewer.search.getByRole("alert")).toContainText("Cycles: give whole numbers");
  await page.getByLabel("Cycles from").fill("");
  await page.getByLabel("Has stage").fill("Cm");
  await expectCount("0 matches");
});

test("a bad regex is explained where it was typed", async ({ viewer, page }) => {
  await viewer.press("f");
  await page.getByLabel("Regex").check();
  await page.getByLabel("Search for").fill("é a(1|2$");
  await expect(viewer.search.getByRole("alert")).toContainText("bad regex at byte 5");
  await expect(viewer.search.getByRole("alert").locator("mark")).toHaveText("(");
  await page.getByLabel("Search for").fill(" a(1|2)$");
  await expect(viewer.search.getByRole("status")).toHaveText("2 matches");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a search made while loading starts when the trace is loaded @native", async ({ viewer }) => {
  await viewer.serve("-");
  viewer.server.stdin.write("Kanata\t0004\nI\t0\t0\t0\nL\t0\t0\tadd\n");
  await expect(viewer.labels).toContainText("add");
  await searchFor(viewer, "add");
  await expect(viewer.search).toContainText("starts once the trace has loaded");
  viewer.server.stdin.end("I\t1\t0\t0\nL\t1\t0\taddi\n");
  await expect(viewer.search.getByRole("status")).toHaveText("2 matches");
});
