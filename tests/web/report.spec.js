// Pages that `fermata export` writes, opened from disk with the network off.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, kanata, staircase, test } from "../browser/viewer.js";
import { gzip } from "../support/compression.js";
import { call, output, quirk, scratchFile, scratchPath, summary } from "../support/fermata.js";
import { siteFolder } from "../support/site.js";
import { largeTrace } from "./support.js";

test.use({ offline: true });

function exported(words, page = scratchPath("report.html")) {
  output(["export", ...words, "-o", page]);
  return page;
}

function addComment(file, text) {
  const note = { type: "comment", anchor: { op: "250" }, time: "1101", text };
  call("notes.change", { put: [note] }, file);
}

async function visit(viewer, file) {
  await viewer.page.goto(pathToFileURL(file).href);
  await expect(viewer.page.getByRole("button", { name: "Statistics" }).first()).toBeVisible();
  await expect(viewer.status).not.toContainText("loading");
}

test("it has the viewer, the traces, their notes and the view @whole", async ({ viewer, page }) => {
  const file = staircase(300);
  addComment(file, "look </script> here");
  const link = "http://127.0.0.1:1/#token=0123&trace=1&file=stairs.log&view=1050_0_245_16_20";
  await visit(viewer, exported([file, largeTrace(), "--link", link]));
  await expect(page).toHaveTitle("stairs.log - Fermata");
  expect(await viewer.view()).toEqual({ time: 1050, row: 245, xScale: 16, yScale: 20 });
  expect(await viewer.svg()).toContain("look &lt;/script&gt; here");
  await expect(viewer.status).toContainText("in memory");
  expect(await page.evaluate(() => [...document.fonts].map((font) => font.status))).toEqual([
    "loaded",
    "loaded",
  ]);

  await viewer.press("]", "q");
  await viewer.query.getByLabel("Query text").fill("phase=X & instr_re=l[wd]");
  await viewer.press("Enter");
  const { count } = call("trace.query", { query: "phase=X & instr_re=l[wd]" }, largeTrace());
  await expect(viewer.query).toContainText(`${count.toLocaleString("en-US")} results`);
});

test("notes changed in one page outlast a reload, and stay out of its neighbour", async ({
  viewer,
  page,
}) => {
  const file = staircase(300);
  addComment(file, "first thought");
  const first = exported([file]);
  addComment(file, "second thought");
  const second = exported([file], path.join(path.dirname(first), "second.html"));
  const notes = page.getByRole("region", { name: "Notes" });

  await visit(viewer, first);
  await viewer.press("o");
  await notes.getByRole("button", { name: /^(Remove|Delete)/ }).click();
  await expect(notes).not.toContainText("first thought");
  await page.reload();
  await viewer.ready();
  await viewer.press("o");
  await expect(notes).toContainText("Kept in this browser");
  await expect(notes).not.toContainText("thought");
  await visit(viewer, second);
  await viewer.press("o");
  await expect(notes).toContainText(/first thought.*second thought/);
});

test("a trace's text stays text, and its damage and settings come along", async ({
  viewer,
  page,
}) => {
  const markup = "</script><img/src=x/onerror=alert(1)>";
  const hostile = kanata("<b>&.log", "C= 0", "I 0 0 0", `L 0 0 ${markup}`, "S 0 0 F", "C 1");
  const cut = scratchFile("cut.gz", gzip(fs.readFileSync(largeTrace())).subarray(0, 100_000));
  await visit(viewer, exported([hostile, cut, quirk("o3-store.out"), "--ticks-per-cycle=250"]));
  await expect(viewer.labels).toContainText(markup);
  await expect(page).toHaveTitle("<b>&.log - Fermata");
  await viewer.press("]", "!");
  const [{ line, message }] = summary(cut).warnings;
  await expect(page.getByRole("region", { name: "Warnings" })).toContainText(
    `line ${line}${message}`,
  );
  await viewer.press("]", "t");
  await expect(page.getByRole("region", { name: "Statistics" })).toContainText(
    "Ticks per cycle250",
  );
});

test("every example, of every kind, gives the same figures in a page", async ({ viewer, page }) => {
  const folder = path.join(siteFolder, "../page-examples");
  // One rank stands for its run.
  const names = fs.readdirSync(folder).filter((name) => !/_[1-9]\.vfd$/.test(name));
  const examples = names.map((name) => path.join(folder, name));
  expect(examples.length).toBeGreaterThan(1);
  for (const example of examples) {
    await visit(viewer, exported([example]));
    await page.getByRole("button", { name: "Statistics" }).click();
    const { fields } = call("ui.summary", {}, example);
    for (const { title, type, value } of fields) {
      if (!title || type !== "count" || value === null) continue;
      await expect(page.getByRole("region", { name: "Statistics" })).toContainText(
        `${title}${value.toLocaleString("en-US")}`,
      );
    }
  }
});

test("a cut-out takes the view of a link to the whole, also in a frame made from srcdoc", async ({
  page,
}) => {
  const link = "#token=0&trace=1&file=whole.log&view=1050_0_245_16_20";
  const html = fs.readFileSync(exported([staircase(300, "start.log"), "--link", link]), "utf8");
  await page.setContent('<iframe style="width: 1200px; height: 700px"></iframe>');
  await page.locator("iframe").evaluate((frame, html) => frame.setAttribute("srcdoc", html), html);
  await expect(page.frameLocator("iframe").getByText("addi a250")).toBeInViewport();
  await expect(page.frameLocator("iframe").getByRole("alert")).toHaveCount(0);
});

test("a page that is cut short says so", async ({ viewer, page }) => {
  const whole = fs.readFileSync(exported([largeTrace()]));
  for (const lost of [200, 200_000]) {
    await viewer.page.goto(pathToFileURL(scratchFile("cut.html", whole.subarray(0, -lost))).href);
    await expect(page.getByRole("alert")).toContainText("this file is cut short");
  }
});
