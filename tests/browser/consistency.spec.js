// What holds for every kind alike: axe finds nothing, a small window is enough, and keys agree.
// None of it depends on the engine.
import axe from "axe-core";
import { quirk } from "../support/fermata.js";
import { expect, test } from "./viewer.js";

test.use({ viewport: { width: 1280, height: 720 } });

/** The keys select something, and open the inspector and any dock. */
const KINDS = {
  "Kanata logs": ["Shift+ArrowDown", "Shift+M", "e"],
  "Intel GPU": ["Shift+N", "Shift+M", "Shift+I"],
  NVTX: ["Shift+ArrowDown", "Shift+M", "e"],
  MPI: ["Shift+ArrowDown", "Shift+M"],
  V8: ["a", "h", "Shift+I"],
};

/** Of the whole page or a part. A theme changes only colours, so the second needs only one rule. */
async function expectAccessible({ page }, part = page.locator("html")) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [colorScheme, runOnly] of [["dark", ["color-contrast"]], ["light"]]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator(".fermata")).toHaveCSS("color-scheme", colorScheme);
    const faults = await part.evaluate(async (element, runOnly) => {
      // Further rows are more of the same.
      const context = {
        include: element,
        exclude: ":is(.results, .dock-rows) tr:nth-child(n + 6)",
      };
      const { violations } = await axe.run(context, { runOnly, resultTypes: ["violations"] });
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    }, runOnly);
    expect(faults, colorScheme).toEqual([]);
  }
}

async function expectAllInSight(boxes) {
  const isCut = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
  for (const box of await boxes.all()) expect(await box.evaluate(isCut), `${box}`).toBe(false);
}

async function openExample(viewer, name) {
  const count = await viewer.tabs.count();
  await viewer.command(`example ${name}`);
  await expect(viewer.tabs).toHaveCount(count + 1);
  await viewer.ready();
}

test("the start page, the dialogs and the forms are accessible @native", async ({
  viewer,
  page,
}) => {
  await viewer.serve();
  await expectAllInSight(page.locator(".start-page"));
  await expectAccessible(viewer);
  await viewer.open(quirk("second-end.log"));
  await viewer.press("!", "Shift+ArrowDown", "Shift+C");
  await page.getByRole("button", { name: "View", exact: true }).click();
  await expectAccessible(viewer);
  await viewer.press("Escape", "Escape", "q");
  await page.getByLabel("Query text").fill('from=* & op<9 -> to=*; same_op; exclude="phase=none"');
  await viewer.press("Enter");
  await page.getByRole("combobox", { name: "From phase" }).click();
  await expect(page.getByRole("listbox")).toBeVisible();
  await expectAccessible(viewer, viewer.query);
  await page.getByRole("button", { name: "Close Query" }).click();
  for (const key of ["Control+k", "?"]) {
    await viewer.press("Escape", key);
    await expectAccessible(viewer, page.getByRole("dialog"));
  }
});

for (const [name, keys] of Object.entries(KINDS)) {
  test(`the example of ${name} is accessible, with each of its panels @native`, async ({
    viewer,
    page,
  }) => {
    await viewer.serve();
    await openExample(viewer, name);
    await openExample(viewer, name);
    for (const key of keys) await viewer.press(key);
    await expect(viewer.inspector).toBeVisible();
    await expectAllInSight(page.locator(".bar, .dock > header, .graph-pane > header"));
    await expectAccessible(viewer);

    await viewer.press("f", "e", "Enter");
    await page.getByText("Filters").click();
    await expectAccessible(viewer, viewer.search);
    const closed = page.getByRole("banner").locator("[aria-pressed=false]");
    for (const text of await closed.allTextContents()) {
      const title = text.replace(/[\d\s]+$/, "");
      if (title === "Query" || title === "Warnings") continue;
      await closed.getByText(title).click();
      await viewer.settled();
      await expectAccessible(viewer, page.getByRole("region", { name: title, exact: true }));
    }

    await viewer.command("split view");
    await expect(page.locator(".pane")).toHaveCount(2);
    const { violations } = await page.evaluate(() => axe.run({ runOnly: ["landmark-unique"] }));
    expect(violations).toEqual([]);
  });
}

test("a command has the same key in every kind, and a key one command in each @native", async ({
  viewer,
  page,
}) => {
  await viewer.serve();
  const keysByTitle = new Map();
  for (const name of Object.keys(KINDS)) {
    await openExample(viewer, name);
    await viewer.press(...(name === "Kanata logs" ? ["e"] : []), "?");
    await expectAllInSight(page.getByRole("dialog"));
    const rows = await page
      .locator("dialog dl > div:has(kbd)")
      .evaluateAll((rows) =>
        rows.map((row) => [...row.querySelectorAll("dt, kbd")].map((each) => each.textContent)),
      );
    const taken = rows.flatMap(([, ...keys]) => keys);
    expect(taken, name).toEqual([...new Set(taken)]);
    for (const [title, ...keys] of rows) {
      const shared = keys.filter((key) => (keysByTitle.get(title) ?? keys).includes(key));
      expect(shared, `${title} in ${name}`).not.toEqual([]);
      keysByTitle.set(title, shared);
    }
    await viewer.press("Escape");
  }
  expect(
    ["Arrows", "Next hot spot", "Inspect the selection"].map((title) => keysByTitle.get(title)),
  ).toEqual([["R"], ["Shift+N"], ["Shift+I"]]);
});

test("the keyboard alone selects a span, and a cell of the matrix", async ({ viewer, page }) => {
  await viewer.serve();
  await openExample(viewer, "Kanata");
  await viewer.command("1,200:1300");
  await expect(viewer.status).toContainText("span: cycle 1200 to 1300");
  await openExample(viewer, "MPI");
  await expect(viewer.tabs.last()).toHaveText("heat_*.vfd");
  await viewer.command("20ms:50 ms");
  await expect(viewer.status).toContainText("span: 30.00 ms from 20.00 ms");
  await page.getByLabel("Scale").focus();
  await viewer.press("Tab", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowUp", "Enter");
  await expect(page.getByRole("region", { name: "Messages" })).toContainText("rank 1 → rank 2");
});

test("a dock that opens leaves the selection in sight", async ({ viewer }) => {
  await viewer.serve();
  await openExample(viewer, "Kanata");
  await viewer.command("op 400");
  await viewer.press("e");
  await expect(viewer.labels.locator("[aria-current]")).toBeInViewport({ ratio: 1 });
});

test("a long list of matches leaves the inspector room @native", async ({ viewer }) => {
  await viewer.serve();
  await openExample(viewer, "NVTX");
  await viewer.press("Shift+ArrowDown", "f", "e", "Enter");
  await expect(viewer.search).toContainText(/\d{3} matches/);
  await expect(viewer.inspector.getByText("Domain")).toBeInViewport({ ratio: 1 });
});

test("a pipeline and a timeline cannot be locked together @native", async ({ viewer, page }) => {
  await viewer.serve();
  await openExample(viewer, "Kanata");
  await openExample(viewer, "NVTX");
  await viewer.press("v");
  await expect(viewer.canvas).toBeVisible();
  await expect(page.getByRole("button", { name: "Lock" })).toHaveCount(0);
});
