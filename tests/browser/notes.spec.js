import { scratchFile } from "../support/fermata.js";
import { expect, staircase, test, Viewer } from "./viewer.js";

let file;

test.beforeEach(({ viewer }) => {
  file = staircase(200);
  return viewer.open(file);
});

/** What the side file holds, each note as "op@cycle text". */
function expectStored(viewer, expected) {
  const read = async () => {
    const text = await viewer.engine.storedNotes(viewer.page, file);
    if (text === null) return null;
    const { notes } = JSON.parse(text);
    return notes.map(({ anchor, time, text }) => `${anchor.op}@${time}${text ? ` ${text}` : ""}`);
  };
  return expect.poll(read).toEqual(expected);
}

async function comment(viewer, cycle, row, text) {
  await viewer.press("c");
  await viewer.click(cycle, row);
  await expect(viewer.page.getByLabel("Comment", { exact: true })).toBeFocused();
  await viewer.page.keyboard.type(text);
}

async function bubbleOf(viewer, cycle, row) {
  const [x, y] = await viewer.pointOf(cycle, row + 0.5);
  return [x + 26, y + 26];
}

test("markers are placed, measured, dragged, removed, undone and redone", async ({
  viewer,
  page,
}) => {
  await viewer.click(104.2, 2.3, "Shift");
  await viewer.click(110.8, 12.9, "Shift");
  await expectStored(viewer, ["2@104", "12@111"]);
  expect(await viewer.svg()).toContain(">7 cycles, 10 rows<");

  const view = await viewer.view();
  await viewer.drag(await viewer.pointOf(111, 12.5), await viewer.pointOf(103, 20.5));
  await expectStored(viewer, ["2@104", "20@103"]);
  expect(await viewer.view()).toEqual(view);
  expect(await viewer.svg()).toContain(">1 cycle, 18 rows<");

  await viewer.press("ArrowLeft", "ArrowRight");
  await page.mouse.move(...(await viewer.pointOf(108, 15.5)));
  await viewer.press("Delete");
  await expectStored(viewer, ["2@104", "20@103"]);
  await page.mouse.move(...(await viewer.pointOf(104, 2.5)));
  await viewer.press("Delete");
  await expectStored(viewer, ["20@103"]);

  await viewer.press("Control+z", "Control+z");
  await expectStored(viewer, ["2@104", "12@111"]);
  await viewer.press("Control+z", "Control+z", "Control+z");
  await expectStored(viewer, []);
  await viewer.press("Control+Shift+z", "Control+Shift+z", "Control+Shift+z");
  await expectStored(viewer, ["2@104", "20@103"]);
});

test("the inspector lists the markers, to edit, remove and clear", async ({ viewer }) => {
  for (const row of [2, 10, 20]) await viewer.click(103, row + 0.5, "Shift");
  await viewer.click(103, 10.5);
  const { inspector } = viewer;
  await inspector.getByLabel("Cycle of marker 2").fill("108");
  await viewer.press("Enter");
  await inspector.getByLabel("Row of marker 2").fill("5");
  await viewer.press("Enter");
  await expectStored(viewer, ["2@103", "5@108", "20@103"]);
  await expect(inspector.getByRole("row").nth(3).getByRole("cell")).toHaveText([
    "3",
    "",
    "",
    "5",
    "15",
    "×",
  ]);
  await inspector.getByRole("button", { name: "Remove marker 1" }).click();
  await expectStored(viewer, ["5@108", "20@103"]);
  await inspector.getByRole("button", { name: "Clear the markers" }).click();
  await expectStored(viewer, []);
  await viewer.press("Control+z");
  await expectStored(viewer, ["5@108", "20@103"]);
});

test("a comment takes lines and paste, and is edited, cancelled and removed", async ({
  viewer,
  page,
}) => {
  await comment(viewer, 103, 8.5, "swim 0");
  await page.evaluate(() => navigator.clipboard.writeText("pasted\n<b>text</b>"));
  await viewer.press("Shift+Enter", "Control+v", "Enter");
  const saved = "8@103 swim 0\npasted\n<b>text</b>";
  await expectStored(viewer, [saved]);
  expect(await viewer.view()).toMatchObject({ xScale: 32, yScale: 24 });

  await page.mouse.click(...(await bubbleOf(viewer, 103, 8)));
  await page.getByLabel("Comment", { exact: true }).fill("never mind");
  await viewer.press("Escape");
  await expectStored(viewer, [saved]);
  await page.mouse.click(...(await bubbleOf(viewer, 103, 8)));
  await page.getByLabel("Comment", { exact: true }).fill(" ");
  await viewer.press("Enter");
  await expect(page.getByRole("alert")).toContainText("cannot be blank");
  await page.getByLabel("Comment", { exact: true }).fill("shorter");
  await viewer.press("Enter");
  await expectStored(viewer, ["8@103 shorter"]);

  await viewer.press("s");
  await page.mouse.move(...(await bubbleOf(viewer, 103, 8)));
  await viewer.press("Delete");
  await expectStored(viewer, []);
  await viewer.press("Control+z");
  await page.mouse.click(...(await bubbleOf(viewer, 103, 8)));
  await page.getByRole("button", { name: "Delete" }).click();
  await expectStored(viewer, []);
  await viewer.press("Control+z", "Control+z");
  await expectStored(viewer, [saved]);

  await viewer.press("c", "Escape");
  await viewer.click(110, 2.5);
  await expect(page.getByLabel("Comment", { exact: true })).toHaveCount(0);
});

test("a comment survives killing the server, or leaving the site", async ({ viewer, page }) => {
  await comment(viewer, 103, 8.5, "look here");
  await viewer.press("Enter");
  await expect(page.getByLabel("Comment", { exact: true })).toHaveCount(0);
  await viewer.engine.crash(viewer);

  await viewer.open(file);
  await page.mouse.click(...(await bubbleOf(viewer, 103, 8)));
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("look here");
});

test("a comment that cannot be saved stays in its editor, and a damaged file is left alone", async ({
  viewer,
  page,
}) => {
  await comment(viewer, 103, 8.5, "much thought");
  await viewer.engine.storeNotes(page, file, '{"version": 1, "notes": [');
  await viewer.press("Enter");
  await expect(page.getByRole("region", { name: "Comment editor" })).toContainText("it is damaged");
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("much thought");
  expect(await viewer.engine.storedNotes(page, file)).toBe('{"version": 1, "notes": [');
  await viewer.engine.storeNotes(page, file, null);
  await viewer.press("Enter");
  await expectStored(viewer, ["8@103 much thought"]);
});

test("two windows see each other's notes, and each undoes only its own", async ({
  viewer,
  page,
}) => {
  const other = new Viewer(await page.context().newPage(), viewer.engine);
  await other.open(file);

  await viewer.click(104, 2.5, "Shift");
  await other.click(106, 9.5, "Shift");
  await viewer.press("o");
  await expect(page.getByLabel("Row of marker 2")).toHaveValue("9");
  await viewer.press("Control+z");
  await expectStored(viewer, ["9@106"]);
});

test("notes are exported, and imported into another trace", async ({ viewer, page }) => {
  await comment(viewer, 103, 8.5, "take this along");
  await viewer.press("Enter", "o");
  const exported = await viewer.download(() =>
    page.getByRole("button", { name: "Export" }).click(),
  );
  file = staircase(100);
  await viewer.open(file);
  await viewer.press("o");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Import" }).click(),
  ]);
  await chooser.setFiles(scratchFile("notes.json", exported));
  await expect(page.getByRole("region", { name: "Notes" })).toContainText("take this along");
  await expectStored(viewer, ["8@103 take this along"]);
});

test("the view is saved as SVG and PNG, with its annotations", async ({ viewer, page }) => {
  await comment(viewer, 103, 8.5, "a < b");
  await viewer.press("Enter");
  const svg = await viewer.svg();
  for (const text of [">a &lt; b<", ">1020: addi a8<"]) expect(svg).toContain(text);

  const png = await viewer.download("save the view as png");
  const bubblePixels = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(
        context.getImageData(0, 0, image.width, image.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel === 0xff0b40b8).length;
    },
    [...png],
  );
  expect(bubblePixels).toBeGreaterThan(400);
});

test("dragging along the ruler selects a span, and Z zooms to it", async ({ viewer }) => {
  await viewer.press("0");
  const { y } = await viewer.canvas.boundingBox();
  const [[from], [to]] = [await viewer.pointOf(400, 0), await viewer.pointOf(500, 0)];
  await viewer.drag([to, y + 10], [from, y + 10]);
  await expect(viewer.status).toContainText("span: cycle 400 to 500");
  expect(await viewer.svg()).toContain(">100 cycles<");
  await viewer.press("z");
  await expect(viewer.labels.getByText("addi a90")).toBeInViewport();
  expect((await viewer.view()).xScale).toBeGreaterThan(7);
  await viewer.press("Escape");
  await expect(viewer.status).not.toContainText("span");
});

test("a comment takes keys at once, however slow the line", async ({ viewer, page }) => {
  const point = await viewer.pointOf(103, 8.5);
  await viewer.slowDown("trace.locate");
  await page.keyboard.press("c");
  await page.mouse.click(...point);
  await page.keyboard.type("was a slow load");
  await viewer.press("Enter", "Enter");
  await expectStored(viewer, ["8@103 was a slow load"]);
});

test("a key pressed while a comment is being saved is a command", async ({ viewer, page }) => {
  await comment(viewer, 103, 8.5, "slow to save");
  await viewer.slowDown("notes.change");
  await viewer.press("Enter", "o");
  await expect(page.getByRole("region", { name: "Notes" })).toContainText("slow to save");
});

test("opening another comment saves the one being written", async ({ viewer, page }) => {
  await comment(viewer, 103, 2.5, "first");
  await viewer.press("Enter");
  await comment(viewer, 103, 14.5, "second");
  await page.mouse.click(...(await bubbleOf(viewer, 103, 2)));
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("first");
  await expectStored(viewer, ["2@103 first", "14@103 second"]);
});

test("undo leaves a note that another window has changed since", async ({ viewer, page }) => {
  await comment(viewer, 103, 8.5, "mine");
  await viewer.press("Enter");
  await expectStored(viewer, ["8@103 mine"]);
  const stored = await viewer.engine.storedNotes(page, file);
  await viewer.engine.storeNotes(page, file, stored.replace("mine", "theirs"));
  await viewer.press("Control+z");
  await expect(page.getByRole("alert")).toContainText("another window has changed that note");
  await expectStored(viewer, ["8@103 theirs"]);
});

test("the keyboard alone marks and comments on the selection", async ({ viewer, page }) => {
  await viewer.command("op 50");
  await viewer.slowDown("trace.locate");
  await viewer.press("Shift+M", "Shift+ArrowDown", "Shift+C");
  await page.keyboard.type("by keys");
  await viewer.press("Enter");
  await expectStored(viewer, ["50@300", "51@304 by keys"]);
});

test("a bubble near the edges turns to stay in sight", async ({ viewer, page }) => {
  await comment(viewer, 125, 25.5, "a comment that is far wider than the room beside it");
  await viewer.press("Enter");
  const [x, y] = await viewer.pointOf(125, 25.5);
  await page.mouse.click(x - 200, y - 26);
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue(/^a comment/);
});
