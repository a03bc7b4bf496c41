// Compiler graphs in the page.
import fs from "node:fs";

import { graphSample, hotProfile, traceWithNode } from "../support/graphs.js";
import { folderOf } from "../support/profiles.js";
import { expect, test } from "./viewer.js";

const pane = (page, name) => page.getByRole("region", { name: `${name} pane` });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const marked = (scope) => scope.locator("tbody tr[aria-current]");

async function choosePhase(page, pattern) {
  const list = page.getByLabel("Phase", { exact: true });
  await list.selectOption(
    await list.locator("option", { hasText: pattern }).last().getAttribute("value"),
  );
}

test("a selection is followed from source to machine code, in this node's own trace", async ({
  viewer,
  page,
}) => {
  const program = "function scale(a, b) {\n  return a * b;\n}";
  await viewer.open(traceWithNode(program, "scale", "scale(3, 4)"));
  const [source, code] = [pane(page, "Source"), pane(page, "Code")];
  const boxes = await Promise.all([source, viewer.graph, code].map((each) => each.boundingBox()));
  expect(boxes.map(({ width, height }) => width >= 300 && height > 400)).toEqual([
    true,
    true,
    true,
  ]);
  await button(source, "*").click();
  await expect(marked(code).filter({ hasText: /mul/ })).toHaveCount(1);
  expect(await viewer.svg()).toMatch(/Speculative\w*Multiply/);

  await page.keyboard.press("/");
  await page.keyboard.type("Speculative\\w*Multiply\n");
  await expect(viewer.status).toContainText(/selected: \d+: Speculative/);
  await choosePhase(page, /SimplifiedLowering/);
  await viewer.press("h");
  const history = page.getByRole("region", { name: "History" });
  await expect(
    history.getByRole("row", { name: /SimplifiedLowering.*CheckedInt32Mul/ }),
  ).toBeVisible();
  await history
    .getByRole("row", { name: /after register allocation.*mul/i })
    .getByRole("button")
    .click();
  await expect(viewer.status).toContainText(/selected: \d+: .*mul/i);
  await page.keyboard.press("h");
  await page.keyboard.press("l");
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("register");

  await page.keyboard.press("Escape");
  await expect(marked(code)).toHaveCount(0);
  await choosePhase(page, /BytecodeGraphBuilder/);
  await code.getByRole("row", { name: /mul/ }).click();
  await expect(source.locator(".selected")).toHaveText("*");
  await expect(viewer.status).toContainText("selected:");
});

test("the toolbox and its keys; a link and a comment keep the view", async ({ viewer, page }) => {
  await viewer.open(folderOf({ "turbo-add.json": fs.readFileSync(graphSample("v11.3-add")) }));
  const shown = (count) => expect(viewer.status).toContainText(`Shown ${count} of`);
  const selected = (text) => expect(viewer.status).toContainText(`selected: ${text}`);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await shown(3);
  await viewer.command("node 17");
  await press("i");
  await shown(8);
  await press("2");
  await selected("3: Parameter[2]");
  await press("ArrowDown", "e");
  await selected("19: Return");
  await press("Alt+e", "Shift+ArrowUp", "u");
  await shown(5);
  await press("a", "s");
  await shown(0);
  await button(page, "Show all").click();
  await shown(18);

  await viewer.command("node 17");
  await viewer.press("z");
  const { x, y, width, height } = await viewer.graph.boundingBox();
  const middle = [x + width / 2, y + height / 2];
  await viewer.drag(middle, [middle[0] + 40, middle[1] + 90]);
  await page.mouse.move(middle[0] + 40, middle[1] + 92);
  await expect(page.getByRole("tooltip")).toContainText("17: Speculative");
  await press("Shift+C");
  await page.getByLabel("Comment", { exact: true }).fill("overflows?");
  await viewer.press("Enter");
  const figure = await viewer.svg();
  expect(figure).toContain("overflows?");
  await viewer.reload();
  expect(await viewer.svg()).toBe(figure);

  await press("Escape");
  await viewer.command("node 17");
  await press("n", "n", "n", "n", "n", "n", "n", "n", "d");
  await selected("3 nodes");
  await expect(viewer.status).toContainText("−100%+");
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("added");
  await button(page, "Fold the source").click();
  await expect.poll(async () => (await viewer.graph.boundingBox()).width).toBeGreaterThan(width);
});

test("a folder lists its functions, and a dropped profile heats one", async ({ viewer, page }) => {
  const notFound = [];
  page.on(
    "response",
    (reply) => reply.status() === 404 && notFound.push(reply.request().postData()),
  );
  const [add, hot] = ["v11.3-add", "v11.3-hot"].map((name) => fs.readFileSync(graphSample(name)));
  await viewer.open(folderOf({ "turbo-add-0.json": add, "turbo-collatz-0.json": hot }));
  const functions = page.getByRole("list", { name: "Functions" }).getByRole("button");
  await expect(functions).toHaveText(["add184 bytes", "collatz372 bytes"]);
  await viewer.drop(hotProfile);
  await expect(functions).toHaveText(["collatz964 samples", "add184 bytes"]);
  await expect(viewer.tabs).toHaveCount(1);

  const [source, code] = [pane(page, "Source"), pane(page, "Code")];
  await expect(source.getByRole("listitem").filter({ hasText: "while" })).toContainText("54.05%");
  await button(code, "Hottest").click();
  await expect(marked(code)).toContainText(/42\.63%.*0xaf/);
  await expect(source.locator(".selected")).toHaveText("while");
  await button(code, "Bytes").click();
  await button(marked(code), "0x80 <B18>").click();
  await expect(marked(code)).toContainText(/83f901.*0x80.*cmpl/);
  await choosePhase(page, /20 schedule/);
  await code.getByText("B15:").click();
  await expect(viewer.status).toContainText("selected: B15");
  await functions.last().click();
  await expect(source).toContainText("a + b");
  expect(notFound).toEqual([]);
});

test("the example opens, a search leads to its phase, and two traces compare", async ({
  viewer,
  page,
}) => {
  await viewer.serve();
  await page.getByRole("button", { name: "Open an example of V8 compiler graphs" }).click();
  await expect(viewer.status).toContainText(/Samples 964.*Shown/);
  await page.keyboard.press("f");
  await page.keyboard.type("Int32MulWithOverflow");
  await viewer.search
    .getByRole("row", { name: /Int32MulWithOverflow/ })
    .first()
    .getByRole("button")
    .click();
  await expect(viewer.status).toContainText(/selected: \d+: Int32MulWithOverflow/);
  await expect(page.getByLabel("Phase", { exact: true }).first()).toHaveValue("12");

  await viewer.choose([graphSample("v11.3-add")]);
  await expect(pane(page, "Source")).toContainText("a + b");
  await page.keyboard.press("x");
  const comparison = page.getByRole("region", { name: "Compare" });
  await expect(comparison.getByRole("row", { name: / Phi 4 0 / })).toBeVisible();
});
