import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { modelTrace, quirk, run, scratchFile, scratchPath } from "../support/fermata.js";
import { expect, staircase, test } from "./viewer.js";

async function choose(page, open, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open()]);
  await chooser.setFiles(file);
}

function refusal(file) {
  const { stderr } = run(["summary", path.basename(file)], { cwd: path.dirname(file) });
  return stderr.replace("fermata: ", "").trim();
}

test("the button and Ctrl+O open traces, each in its tab", async ({ viewer, page }) => {
  await viewer.serve();
  await expect(page.getByRole("main")).toContainText("O3PipeView");
  const large = modelTrace({ ops: 60_000 }).file;
  await choose(page, () => page.getByRole("button", { name: "Open a trace…" }).click(), large);
  await expect(viewer.status).toContainText("Ops 60,000");

  const packed = scratchFile("gem5.gz", zlib.gzipSync(fs.readFileSync(quirk("o3-store.out"))));
  await choose(page, () => page.keyboard.press("Control+o"), packed);
  await expect(page).toHaveTitle("gem5.gz - Fermata");
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("St");
  await page.getByRole("button", { name: "Close gem5.gz" }).click();
  await expect(viewer.status).toContainText("Ops 60,000");
});

test("the start page opens its examples, and gem5's clock can be set", async ({ viewer, page }) => {
  await viewer.serve();
  await page.getByRole("button", { name: "Open an example of Kanata logs" }).click();
  await expect(viewer.status).toContainText("Ops 3,000");
  await page.getByRole("button", { name: /^Close two-threads/ }).click();
  await page.getByRole("button", { name: "Open an example of gem5" }).click();
  await viewer.ready();
  await viewer.press("t");
  await viewer.command("ticks 250");
  await expect(page.getByRole("region", { name: "Statistics" })).toContainText(
    "Ticks per cycle250",
  );
});

test("a dropped file opens", async ({ viewer, page }) => {
  await viewer.serve();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped & ünï.log"));
      return transfer;
    },
    fs.readFileSync(staircase(12), "utf8"),
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(viewer.labels).toContainText("addi a11");
  await expect(page).toHaveTitle("dropped & ünï.log - Fermata");
});

test("a trace is explored while it loads, and cancelling keeps what was read @native", async ({
  viewer,
  page,
}) => {
  const text = fs.readFileSync(staircase(3000), "utf8");
  const [first, second] = ["I\t1000\t", "I\t2000\t"].map((line) => text.indexOf(line));
  await viewer.serve("-");
  await expect(page.getByRole("main")).toContainText("Waiting");
  viewer.server.stdin.write(text.slice(0, first));
  await expect(viewer.status).toContainText(/loading.*Ops 1,000/);
  await viewer.command("op 900");
  await expect(viewer.inspector).toContainText("note of op 900");
  const view = await viewer.view();

  viewer.server.stdin.write(text.slice(first, second));
  await expect(viewer.status).toContainText("Ops 2,000");
  expect(await viewer.view()).toEqual(view);
  await viewer.press("Escape", "Escape", "Escape");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(viewer.status).toContainText("loading was cancelled");
  await viewer.press("End");
  await expect(viewer.labels.getByText("addi a1999")).toBeInViewport();
});

test("an upload shows its progress, and Esc cancels it once nothing else is open @native", async ({
  viewer,
  page,
}) => {
  await viewer.serve();
  const bytes = fs.readFileSync(staircase(1000));
  await viewer.server.uploadSlice({ name: "half.log", size: bytes.length * 2 }, bytes);
  await expect(viewer.status).toContainText("loading 50%");
  await expect(page.getByRole("progressbar")).toHaveJSProperty("value", 0.5);
  await viewer.press("t", "Escape");
  await expect(viewer.status).toContainText("loading 50%");
  await viewer.press("Escape");
  await expect(viewer.status).toContainText(/loading was cancelled.*Ops 1,000/);
});

for (const [name, content] of [
  ["empty.log", ""],
  ["letter.txt", "Dear reader,\n"],
]) {
  test(`${name} gets the terminal's words in the page`, async ({ viewer, page }) => {
    const file = scratchFile(name, content);
    await viewer.serve();
    await choose(page, () => page.keyboard.press("Control+o"), file);
    await expect(page.getByRole("alert")).toHaveText(refusal(file));
  });
}

test("a missing file beside a good one gets the terminal's words in its tab @native", async ({
  viewer,
  page,
}) => {
  const missing = scratchPath("gone.log");
  await viewer.open(staircase(5), missing);
  await page.getByRole("button", { name: "gone.log", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText(refusal(missing));
});

test("a trace with no ops says so", async ({ viewer, page }) => {
  await viewer.open(quirk("header-only.log"));
  await expect(page.getByRole("main")).toContainText("This trace has no ops");
  await viewer.press("0", "End", "w", "PageDown");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a wrong token, and a server that has gone, are both explained @native", async ({
  viewer,
  page,
}) => {
  await viewer.open(staircase(5));
  await page.goto(viewer.server.address.replace(/token=.*/, "token=wrong"));
  await expect(page.getByRole("alert")).toContainText("the token is missing or wrong");
  await page.goto("about:blank");
  await page.goto(viewer.server.address);
  await viewer.ready();
  await viewer.server.stop();
  await expect(page.getByRole("alert")).toContainText("fermata does not answer");
});
