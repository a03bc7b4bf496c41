import fs from "node:fs";
import { expect, staircase, test } from "./viewer.js";

const text = fs.readFileSync(staircase(900), "utf8");

function ops(first, end) {
  const start = (id) => (id === 0 ? 0 : text.indexOf(`I\t${id}\t`));
  return text.slice(start(first), start(end));
}

test("the view can stick to the end of a pipe @native", async ({ viewer, page }) => {
  await viewer.serve("-");
  viewer.server.stdin.write(ops(0, 100));
  const sticking = page.getByRole("button", { name: "Stick to the end" });
  await sticking.click();
  await expect(viewer.labels).toContainText("addi a99");
  viewer.server.stdin.write(ops(100, 300));
  await expect(viewer.labels).toContainText("addi a299");
  expect(await viewer.colorAt(100 + 4 * 298 + 1.1, 298.2)).toBe(await viewer.legendColor("X"));

  await viewer.press("PageUp");
  await expect(sticking).toHaveAttribute("aria-pressed", "false");
  const before = await viewer.view();
  viewer.server.stdin.write(ops(300, 500));
  await expect(viewer.status).toContainText("Ops 500");
  expect(await viewer.view()).toEqual(before);
  await viewer.press("Shift+End");
  await expect(viewer.labels).toContainText("addi a499");
});

test("a rewritten file reloads at the same place, with its notes @native", async ({
  viewer,
  page,
}) => {
  const file = staircase(400);
  await viewer.open(file);
  const note = {
    type: "comment",
    anchor: { op: "250", cycle: "1100" },
    time: "1101",
    text: "why here",
  };
  await viewer.server.call("notes.change", { put: [note] });
  await viewer.command("op 250");
  await viewer.press("o");
  const before = await viewer.view();

  fs.writeFileSync(file, ops(0, 800).replaceAll("addi", "xori"));
  await expect(viewer.status).toContainText("Ops 800");
  await expect(viewer.labels).toContainText("xori a250");
  await expect(viewer.status).toContainText("selected: op 250");
  await expect(page.getByRole("region", { name: "Notes" })).toContainText("why here");
  expect(await viewer.view()).toEqual(before);

  // As after a change to the core: every op comes later.
  fs.writeFileSync(file, ops(0, 800).replace("C=\t100", "C=\t700"));
  await expect(viewer.status).toContainText("selected: op 250, cycle 1700");
  expect((await viewer.view()).time).toBeCloseTo(before.time + 600);
  await viewer.click(1701, 250.5);
  await page.keyboard.type("?");
  await viewer.press("Enter");
  const [moved] = (await viewer.server.call("notes.list")).notes;
  expect([moved.text, moved.place.time]).toEqual(["why here?", "1701"]);

  await viewer.press("Shift+End");
  fs.appendFileSync(file, ops(800, 850));
  await expect(viewer.labels).toContainText("addi a849");

  await viewer.press("PageUp");
  fs.writeFileSync(file, ops(0, 60));
  await expect(viewer.labels).toContainText("addi a59");
});
