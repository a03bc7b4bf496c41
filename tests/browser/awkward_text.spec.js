// A trace's text stays text in the page, whatever its kind. Pipelines are in panels.spec.js.
import { awkwardTraces, TAG } from "../support/awkward.js";
import { expect, test } from "./viewer.js";

test("no text becomes an element, or turns round", { tag: "@native" }, async ({ viewer, page }) => {
  const names = ["vfd", "perf", "turbofan"];
  await viewer.open(...names.map((name) => awkwardTraces[name]()));
  for (const [index, name] of names.entries()) {
    await viewer.tabs.nth(index).click();
    await viewer.ready();
    await page.keyboard.press("Control+f");
    await viewer.search.getByLabel("Search for").fill(TAG);
    await viewer.search.getByText(`<${TAG}>`).first().click();
    await viewer.settled();
    await expect(page.locator(TAG), name).toHaveCount(0);
    expect((await page.locator("body").textContent()).match(/.{0,40}\u202e/g), name).toBeNull();
  }
});
