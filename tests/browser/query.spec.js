import fs from "node:fs";
import { quirk, scratchFile } from "../support/fermata.js";
import { expect, test } from "./viewer.js";

const V = "from=E & instr=vfirst -> to=E & instr=vmsne";

test.beforeEach(async ({ viewer }) => {
  await viewer.open(scratchFile("examples.log", fs.readFileSync(quirk("query-examples.log"))));
  await viewer.press("q");
});

const field = (viewer, label) => viewer.query.getByLabel(label, { exact: true });
const button = (viewer, name) => viewer.query.getByRole("button", { name, exact: true });

async function run(viewer, text) {
  await field(viewer, "Query text").fill(text);
  await viewer.press("Enter");
}

/** Each result as "number:elapsed". */
function expectResults(viewer, expected) {
  const read = () =>
    viewer.query
      .locator("tbody tr")
      .evaluateAll((rows) =>
        rows.map(({ cells }) => `${cells[0].textContent}:${cells[1].textContent}`),
      );
  return expect.poll(read).toEqual(expected);
}

test("the form writes its text, and runs", async ({ viewer }) => {
  await field(viewer, "Find").selectOption("intervals between phases");
  for (const [label, value] of Object.entries({
    "From phase": "E",
    "From instruction": "vfirst",
    "To phase": "E",
    "To instruction": "vmsne",
  }))
    await field(viewer, label).fill(value);
  await expect(field(viewer, "Query text")).toHaveValue(`${V}; gap>=0`);
  await viewer.press("Enter");
  await expectResults(viewer, ["1:3", "2:0"]);

  await field(viewer, "Keep").selectOption("overlaps");
  await button(viewer, "Run").click();
  await expectResults(viewer, ["1:-1"]);
  await expect(viewer.query.locator("tbody")).toContainText("overlap");

  await field(viewer, "Keep").selectOption("delays and overlaps");
  await field(viewer, "To boundary").selectOption("end");
  await button(viewer, "Add a limit").click();
  await field(viewer, "Limit 1 value").fill("5");
  await button(viewer, "Add a condition to From").click();
  await field(viewer, "From condition 1 field").selectOption("op metadata has");
  await field(viewer, "From condition 1 value").fill('free; "rqu"');
  await expect(field(viewer, "Query text")).toHaveValue(
    'from=E & instr=vfirst & op_meta_contains="free; \\"rqu\\"" -> to=E & instr=vmsne & phase_pos=END; gap<=5',
  );
  await field(viewer, "From condition 1 value").fill("free");
  await viewer.press("Enter");
  await expectResults(viewer, ["1:3"]);
  await expect(viewer.query.getByRole("status")).toHaveText("1 result, 1 unknown end skipped");
});

test("the text fills the form, and an exclusion keeps its values while it is off", async ({
  viewer,
}) => {
  await run(
    viewer,
    `${V} & thread=0; skip=0; exclude="phase=stl"; exclude_scope=all; row_distance<9; label=wait`,
  );
  const expected = {
    "From instruction": "vfirst",
    "To condition 1 value": "0",
    "Targets to skip": "0",
    "Not phase": "stl",
    "Exclusion scope": "all",
    "Limit 1 field": "row_distance",
    "Label of the drawings": "wait",
    Keep: "",
  };
  for (const [label, value] of Object.entries(expected))
    await expect(field(viewer, label)).toHaveValue(value);
  await expectResults(viewer, ["1:-1", "2:0"]);

  const excludes = viewer.query.getByLabel("Exclude pairs");
  await excludes.uncheck();
  await expect(field(viewer, "Query text")).toHaveValue(
    `${V} & thread=0; row_distance<9; skip=0; label=wait`,
  );
  await run(viewer, `${V}; same_op`);
  await expect(field(viewer, "Same op")).toBeChecked();
  await excludes.check();
  await expect(field(viewer, "Query text")).toHaveValue(
    `${V}; same_op; exclude="phase=stl"; exclude_scope=all`,
  );
});

test("fields suggest values from the trace", async ({ viewer, page }) => {
  await field(viewer, "With instruction").fill("vm*v?");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([
    "vmsne.vv v1",
    "vmsne.vv v2",
    "vmsne.vv v3",
  ]);
  await viewer.press("ArrowDown", "ArrowDown", "Enter");
  await field(viewer, "With phase").click();
  await page.getByRole("listbox").getByRole("option", { name: "E", exact: true }).click();
  await expect(field(viewer, "Query text")).toHaveValue("phase=E & instr=vmsne.vv v2");
});

test("results sort, narrow by a bar, and keep their numbers", async ({ viewer }) => {
  await run(viewer, "phase=e & duration>=4");
  await expect(viewer.query).toContainText("minimum4median499th percentile8maximum8");
  await button(viewer, "Elapsed").click();
  await expectResults(viewer, ["2:8", "4:6", "1:4", "3:4"]);
  await button(viewer, "Elapsed").click();
  await expectResults(viewer, ["1:4", "3:4", "4:6", "2:8"]);
  await button(viewer, "4 cycles: 2").click();
  await expectResults(viewer, ["1:4", "3:4"]);
  await expect(viewer.query.getByRole("status")).toHaveText("2 of 4 results");

  await viewer.query.getByText("vmsne.vv v2").click();
  await expect(viewer.status).toContainText("selected: op 3, stage E, cycle 19");
  await viewer.query.getByRole("button", { name: /show all/ }).click();
  await expectResults(viewer, ["1:4", "3:4", "4:6", "2:8"]);
});

test("drawings bring flushed rows back, outlast other queries, hide and clear", async ({
  viewer,
}) => {
  await viewer.command("hide flushed");
  await run(viewer, `${V}; label=wait`);
  await button(viewer, "Draw").click();
  await expect(viewer.labels).toContainText("vmsne.vv v2");
  await run(viewer, "phase=F");
  const tags = async () =>
    [...(await viewer.svg()).matchAll(/>(wait [^<]*)</g)].map(([, text]) => text).sort();
  expect(await tags()).toEqual([
    "wait #1: 3 cycles",
    "wait #2: overlap 1 cycle",
    "wait #3: 0 cycles",
  ]);
  expect((await viewer.pixelsOf("--accent")).length).toBeGreaterThan(500);

  await field(viewer, "Show").uncheck();
  expect(await tags()).toEqual([]);
  await field(viewer, "Show").check();
  expect(await tags()).toHaveLength(3);
  await button(viewer, "Clear the drawings").click();
  await viewer.settled();
  expect(await viewer.pixelsOf("--accent")).toEqual([]);
});

test("a bad query is explained with its position", async ({ viewer }) => {
  await run(viewer, "phase=E & duration>=x");
  await expect(viewer.query.getByRole("alert")).toContainText("bad query at byte 21");
  await expect(viewer.query.getByRole("alert").locator("mark")).toHaveText("x");
  await run(viewer, "phase=E & instr_re=v[a");
  await expect(viewer.query.getByRole("alert").locator("mark")).toHaveText("[");
});

test("a query saved by name is there in a later run", async ({ viewer }) => {
  await field(viewer, "Query text").fill(V);
  await field(viewer, "Name to save the query under").fill("mask wait");
  await button(viewer, "Save").click();
  await expect(button(viewer, "mask wait")).toBeVisible();

  await viewer.open(...viewer.words);
  await viewer.press("q");
  await button(viewer, "mask wait").click();
  await expectResults(viewer, ["1:3", "2:-1", "3:0"]);
  await button(viewer, "Remove mask wait").click();
  await expect(button(viewer, "mask wait")).toHaveCount(0);
});

test("a reload brings back the drawn query, with its form and list", async ({ viewer }) => {
  await run(viewer, V);
  await button(viewer, "Draw").click();
  await viewer.settled();
  await viewer.reload();
  await viewer.press("q");
  await expect(field(viewer, "To instruction")).toHaveValue("vmsne");
  await expectResults(viewer, ["1:3", "2:-1", "3:0"]);
});
