// Stall profiles in the page.
import fs from "node:fs";
import path from "node:path";

import { scratchPath } from "../support/fermata.js";
import { folderOf, generateProfile, gpuExample, shader } from "../support/profiles.js";
import { expect, test } from "./viewer.js";

const REDUCE = "0xaa290c2b4430de6c-CS";

/** Notes are kept beside a trace. */
function copyOf(folder) {
  const copy = scratchPath(path.basename(folder));
  fs.cpSync(folder, copy, { recursive: true });
  return copy;
}

const paneOf = (page, name) => page.getByRole("region", { name, exact: true });
const rowAt = (scope, offset) =>
  scope.locator("tbody tr", { has: scope.page().getByRole("cell", { name: offset, exact: true }) });
const names = (viewer) => viewer.routines.locator(".name");
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

test("shaders are ranked, filtered, and counted by reason", async ({ viewer, page }) => {
  await viewer.open(gpuExample);
  await expect(names(viewer)).toHaveText([/de6c-CS/, /FS-32/, /b64d-CS/, /FS-16/, /f782-CS/, /VS/]);
  await expect(viewer.routines.getByRole("listitem").first()).toContainText("33,32443.72%");
  const hottest = rowAt(paneOf(page, REDUCE), "0x370");
  await expect(hottest).toContainText("4,9896.55%");
  await expect(rowAt(paneOf(page, REDUCE), "0x318").locator(".block")).toHaveText("17,055");
  const bar = hottest.locator(".cost-bar span");
  await expect(bar).toHaveCSS("background-image", /linear-gradient/);
  await bar.hover();
  await expect(page.getByRole("tooltip")).toContainText(
    /sbid4,862.*Waiting for an earlier load.*Load earlier/,
  );

  const reasons = page.getByRole("group", { name: "Reason" });
  await expect(reasons.getByRole("button")).toHaveCount(12);
  await reasons.getByRole("button", { name: "Sum" }).click();
  await expect(bar).toHaveCSS("background-image", "none");
  await reasons.getByRole("button", { name: "active" }).click();
  await expect(page.getByRole("tooltip")).toContainText("Running, not stalled.");
  await expect(hottest.getByRole("cell").nth(1)).toHaveText("127");

  const filter = page.getByLabel("Filter the shaders");
  await filter.fill("fs, vs");
  await expect(names(viewer)).toHaveText([/FS/, /FS/, /VS/]);
  await filter.fill("FS,-16");
  await expect(names(viewer)).toHaveText([/FS-32/]);
  await page.getByRole("button", { name: /FS-32 beside/ }).click();
  await expect(page.getByRole("table", { name: /^Lines of/ })).toHaveCount(2);
  await viewer.settled();
  await viewer.reload();
  await expect(page.getByRole("table", { name: /^Lines of/ })).toHaveCount(2);
  await expect(filter).toHaveValue("FS,-16");
  await page.getByRole("button", { name: `Close ${REDUCE}` }).click();
  await expect(page.getByRole("table", { name: /^Lines of/ })).toHaveCount(1);
});

test("hot spots, blame, labels, search and comments", async ({ viewer, page }) => {
  await viewer.open(copyOf(gpuExample));
  const pane = paneOf(page, REDUCE);
  const selection = paneOf(page, "Selection");
  await press(page, "Shift+N", "Shift+N");
  await expect(viewer.status).toContainText("selected: 0x380");
  await press(page, "Shift+P");
  await expect(selection).toContainText(/0x370.*May be waiting for\$5\.dst 0x360 send\.slm/);
  await expect(rowAt(pane, "0x360").locator(".blame")).toHaveText("≈5,051");

  await rowAt(pane, "0x320").getByText("sync.nop").click();
  await expect(selection.getByRole("listitem")).toHaveText([/0x268/, /0x388/]);
  await expect(rowAt(pane, "0x388")).toHaveClass(/producer/);
  await selection.getByRole("button", { name: "0x268" }).click();
  await expect(rowAt(pane, "0x268")).toHaveAttribute("aria-current", "true");

  const branch = rowAt(pane, "0x308");
  await expect(branch.locator(".mnemonic")).toHaveText("if");
  await expect(branch.locator("svg path")).toHaveCount(3);
  await branch.getByRole("button", { name: "L1" }).first().click();
  await expect(viewer.status).toContainText("selected: 0x398");

  await press(page, "Shift+N");
  await expect(viewer.status).toContainText("selected: 0x370");
  await branch.getByText("if", { exact: true }).click();
  await press(page, "j");
  await expect(viewer.status).toContainText("selected: 0x398");

  await press(page, "Shift+C");
  await page.getByLabel("Comment", { exact: true }).fill("<b>both sides meet</b>");
  await press(page, "Enter");
  const comment = rowAt(pane, "0x398").getByRole("button", { name: "<b>both sides meet</b>" });
  await expect(comment).toBeVisible();
  expect(await viewer.svg()).toContain("both sides meet");
  await comment.hover();
  await press(page, "Delete");
  await expect(comment).toHaveCount(0);

  await press(page, "f");
  await page.getByLabel("Search for").fill("send.smpl");
  await press(page, "Enter");
  await expect(viewer.status).toContainText(
    /selected: 0x\w+ in 0x5814d8d5f2517e98-FS-16.*match 1 of/,
  );
  await expect(page.locator("tr.match[aria-current]")).toContainText("send.smpl");
});

test("a dropped folder or several files open as one, and two are compared", async ({
  viewer,
  page,
}) => {
  const code = { "s/a": shader(0), "s/b": shader(256), "s/twin": shader(16, ["nop (1)"]) };
  const before = folderOf(
    { ...code, "t.csv": "offset,sbid,send\n0,50,0\n10,4,0\n100,0,8\n999,3,0\nx,1,1\n" },
    "before",
  );
  const after = folderOf({ ...code, "t.csv": "offset,sbid,send\n0,10,0\n100,0,9\n" }, "after");
  await viewer.serve();
  await viewer.drop(before);
  await expect(viewer.tabs).toHaveText(["before"]);
  await page.getByRole("button", { name: "7 unmatched" }).click();
  await expect(paneOf(page, "Unmatched")).toContainText(
    /Matched58.*no instruction there3.*ambiguous4.*0x10.*0x999/,
  );
  await press(page, "!");
  await expect(paneOf(page, "Warnings")).toContainText(/line 6.*t\.csv.*address must be hex/);

  await viewer.drop(...["s/a", "t.csv", "s/b"].map((name) => path.join(after, name)));
  await expect(viewer.status).toContainText("Samples 19");
  await press(page, "x");
  const rows = paneOf(page, "Compare").locator("tbody tr");
  await expect(rows).toHaveText([/a5010-40/, /b89\+1/, /twin000/]);
  await expect(paneOf(page, "Compare")).toContainText("in no row: 7 before, 0 after");
  await rows.nth(1).click();
  await expect(viewer.status).toContainText("selected: 0x100 in b");
  await page.getByLabel("Compare by").selectOption("reason");
  await page.getByRole("button", { name: "Swap" }).click();
  await expect(rows.first()).toHaveText(/sbid1057\+47/);
});

test("of a very long shader, only the rows in sight are in the page", async ({ viewer, page }) => {
  const folder = scratchPath("long");
  generateProfile(folder, { shaders: 1, loops: 10000 });
  await viewer.open(folder);
  const table = page.getByRole("table", { name: /^Lines of/ });
  const rows = table.locator("tbody tr");
  await expect(table).toHaveAttribute("aria-rowcount", "110001");
  await press(page, "End");
  await expect(rows.last()).toContainText("L9999");
  expect(await rows.count()).toBeLessThan(50);
  await press(page, "Home");
  await expect(rows.first()).toHaveText("L0:");
  await table.hover();
  await page.mouse.wheel(0, 18 * 11);
  await expect(rows.first()).toHaveText("L1:");
  await page.getByRole("scrollbar").click();
  await expect(table).toContainText(/L(49[89]|50[01])\d:/);
});

test("the examples open from the start page, with source lines and an event each", async ({
  viewer,
  page,
}) => {
  await viewer.serve();
  await page.getByRole("button", { name: "Open an example of perf samples" }).click();
  await expect(page.getByRole("group", { name: "Event" })).toContainText(/cpu-clock:u/);
  await expect(paneOf(page, "chase").getByRole("columnheader", { name: /:u$/ })).toHaveCount(2);
  await expect(rowAt(paneOf(page, "chase"), "0x115c")).toContainText("68.07%162");
  await page.getByRole("button", { name: "page-faults:u" }).click();
  await names(viewer).first().click();
  await expect(paneOf(page, "main")).toContainText("walk.c:16");
  await paneOf(page, "main")
    .getByRole("button", { name: /<chase>/ })
    .click();
  await expect(viewer.status).toContainText("in chase");
  await press(page, "Control+k");
  await page.getByLabel("Jump or command").fill("close this trace");
  await press(page, "Enter");
  await page.getByRole("button", { name: "Open an example of Intel GPU EU stalls" }).click();
  await expect(viewer.status).toContainText("Samples 76,222");
});
