import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, staircase, test } from "../browser/viewer.js";
import { call, output, root, scratchFolder } from "../support/fermata.js";
import { siteFolder } from "../support/site.js";
import { Host } from "./host.js";
import { storedSizes } from "./support.js";

const BOX = 'style="width: 900px; height: 360px"';

test("the example page works @whole", async ({ viewer, page }) => {
  await new Host(viewer).visit("example.html");
  await expect(page.locator("#heard")).toHaveText("two-threads.log.gz has 3000 ops.");
  await page.getByRole("button", { name: "Go to the longest phase" }).click();
  const query = { query: "phase=*", sort: "longest" };
  const [longest] = call(
    "trace.query",
    query,
    path.join(root, "build/web/two-threads.log.gz"),
  ).results;
  await expect(page.locator("#heard")).toContainText(
    `Op ${longest.op} spent ${longest.elapsed} cycles`,
  );
  await expect(viewer.labels.first().locator("[aria-current]")).toContainText(longest.label);

  await expect(viewer.labels).toHaveCount(2);
  await viewer.labels.last().getByRole("listitem").nth(3).click();
  await expect(page.locator("#selected")).toHaveText("You selected op 3.");
  await page.getByRole("button", { name: "Destroy the viewer" }).click();
  await expect(page.locator("#heard")).toHaveText("It is gone.");
  await expect(viewer.canvas).toHaveCount(1);
});

test("call gives every request, and navigate waits for the load", async ({ viewer }) => {
  const host = new Host(viewer);
  const file = staircase(3000);
  await host.show(`<div id="a"></div>`);
  expect(await host.start("a", [staircase(3), file])).toEqual([1, 2]);
  await host.use("a", "navigate", 1, "2");
  await host.use("a", "navigate", 2, "2500");
  await expect(viewer.labels.getByText("addi a2500")).toBeInViewport();
  await expect(viewer.inspector).toContainText("note of op 2500");

  expect(await host.use("a", "call", "engine.methods")).toEqual(call("engine.methods", {}, file));
  for (const [method, params] of [
    ["trace.table", { format: "csv", sort: "op", descending: true }],
    ["trace.figure", { rows: "0:9" }],
  ]) {
    expect(await host.use("a", "call", method, { ...params, trace: 2 })).toBe(
      output(["call", method, JSON.stringify(params), file]),
    );
  }
  expect(await host.use("a", "call", "trace.summary", { trace: 9 })).toMatchObject({
    code: "not-found",
  });
  await host.use("a", "call", "trace.close", { trace: 2 });
  await expect(viewer.tabs).toHaveCount(1);
});

test("navigate takes a place in each kind's own terms", async ({ viewer }) => {
  const host = new Host(viewer);
  await host.show(`<div id="a" ${BOX}></div>`);
  const places = [
    ["gpu-stalls.tar.gz", "0x40", /selected: 0x40 in/],
    ["zoom.fermata.gz", "2ms", /selected: .* at 2.000 ms/],
    ["turbo-collatz.json.gz", "62", /selected: 62: End/],
  ];
  await host.start(
    "a",
    places.map(([name]) => path.join(siteFolder, name)),
  );
  for (const [index, [, place, words]] of places.entries()) {
    await host.use("a", "navigate", index + 1, place);
    await expect(viewer.status).toContainText(words);
  }
});

test("styles pass neither in nor out", async ({ viewer, page }) => {
  const hostile = `<style>
    #a, #a * { font: italic 40px serif !important; color: red !important; letter-spacing: 9px !important;
      text-transform: uppercase !important; direction: rtl; --space-2: 70px; --text: red }
    #a * { padding: 30px !important; opacity: 0.2 !important; display: inline !important }
  </style>`;
  const host = new Host(viewer);
  await host.show(`<h1>Host</h1><button>Own</button><canvas></canvas><div id="a" ${BOX}></div>`);
  const outside = () =>
    page.evaluate(() => [
      document.title,
      location.href,
      ...[...document.querySelectorAll("html, body, h1, button, canvas")].map((element) => {
        const style = getComputedStyle(element);
        return [...style].map((name) => style.getPropertyValue(name)).join();
      }),
    ]);
  const before = await outside();
  await host.start("a", [staircase(50)]);
  await host.use("a", "navigate", 1, "7");
  await expect(viewer.inspector).toBeVisible();
  expect(await outside()).toEqual(before);

  await viewer.settled();
  const plain = await page.locator("#a").screenshot();
  await page.evaluate((markup) => document.head.insertAdjacentHTML("beforeend", markup), hostile);
  await expect.poll(async () => plain.equals(await page.locator("#a").screenshot())).toBe(true);
});

test("two viewers share a page, and keys go only where the focus is", async ({ viewer, page }) => {
  const host = new Host(viewer);
  await host.show(
    `<input id="own"><div id="a" ${BOX}></div><div id="b" ${BOX}></div><p style="height: 900px">`,
  );
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", ({ key }) => keys.push(key));
  });
  expect(await host.start("a", [staircase(50)])).toEqual([1]);
  expect(await host.start("b", [staircase(70)])).toEqual([1]);
  const [a, b] = [page.locator("#a"), page.locator("#b")];
  await expect(a).toContainText("Ops 50");
  await expect(b).toContainText("Ops 70");

  await page.keyboard.press("t");
  await page.locator("#own").pressSequentially("f?");
  await b.locator(viewer.canvas).click({ position: { x: 800, y: 40 } });
  await page.keyboard.press("f");
  await expect(b.locator(viewer.search)).toBeVisible();
  // The panel closes with the focus in it, and keys must still be heard.
  await page.keyboard.press("Escape");
  await expect(viewer.search).toHaveCount(0);
  await page.keyboard.press("End");
  await expect(b.getByText("addi a69")).toBeInViewport();
  await page.keyboard.press("?");
  await expect(b.getByRole("dialog")).toBeVisible();
  await expect(a.getByText("addi a0")).toBeInViewport();
  await expect(page.getByRole("region", { name: "Statistics" })).toHaveCount(0);

  // A dialog holds only its own viewer.
  await page.locator("#own").click();
  await page.keyboard.press("x");
  await expect(page.locator("#own")).toHaveValue("f?x");
  expect(await page.evaluate(() => [keys, scrollY])).toEqual([["t", "f", "?", "x"], 0]);
});

test("it covers a canvas, and follows it", async ({ viewer, page }) => {
  const host = new Host(viewer);
  await host.show(
    `<div style="display: flex; gap: 20px"><p>Beside</p><canvas id="a" tabindex="0" ${BOX}></canvas></div>`,
  );
  const box = await page.locator("#a").boundingBox();
  await host.start("a", [staircase(50)]);
  const covering = () => page.locator(".fermata").boundingBox();
  expect([await covering(), await page.locator("#a").boundingBox()]).toEqual([box, box]);
  await page.evaluate(() => {
    document.getElementById("a").style.cssText = "width: 700px; height: 500px; margin: 40px";
  });
  await expect.poll(covering).toEqual(await page.locator("#a").boundingBox());
  await page.locator("#a").focus();
  await page.keyboard.press("t");
  await expect(page.getByRole("region", { name: "Statistics" })).toBeVisible();
});

test("it has a size in any layout, and hides, scales and is cut off with its element", async ({
  viewer,
  page,
}) => {
  const host = new Host(viewer);
  await host.show(`<div id="hidden" style="display: none"></div>
    <div style="display: flex"><div id="flexed"></div></div>
    <div style="visibility: hidden"><div id="unseen"></div></div>`);
  for (const id of ["hidden", "flexed", "unseen"]) await host.start(id);
  await page.evaluate(() => document.getElementById("hidden").removeAttribute("style"));
  expect(await page.locator("#hidden .fermata").boundingBox()).toMatchObject({ height: 600 });
  expect(await page.locator("#flexed .fermata").boundingBox()).toMatchObject({ width: 800 });
  await expect(page.locator("#unseen .fermata")).toBeHidden();

  await page.evaluate(() => {
    document.body.innerHTML = `<div style="height: 200px; overflow: auto; transform: scale(0.6); transform-origin: 0 0">
      <canvas id="a" style="width: 1000px; height: 500px"></canvas></div>
      <div style="height: 100px; overflow: hidden"><canvas id="b" style="width: 1000px; height: 500px"></canvas></div>
      <button>Below</button>`;
  });
  await host.start("a", [staircase(50)]);
  await host.start("b");
  await page.getByRole("button", { name: "Below" }).click({ trial: true });
  const label = await viewer.labels.getByText("addi a3", { exact: false }).first().boundingBox();
  // Op 3 is in X from cycle 113; the chart starts 320 pixels in, at cycle 99.5.
  await page.mouse.click(8 + 0.6 * (320 + 14.5 * 32), label.y + label.height / 2);
  await host.expectLast("fermata:selection", { op_id: "3" });
});

test("it leaves the page's scroll position alone", async ({ viewer, page }) => {
  const host = new Host(viewer);
  await host.show('<div id="a" style="height: 700px; margin: 500px 0 2000px"></div>');
  await host.start("a", [staircase(200)]);
  await expect(viewer.status).toContainText("Ops 200");
  await page.evaluate(() => scrollTo(0, 900));
  await page.mouse.click(1000, 100);
  await viewer.press("Space", "Control+End", "f", "Escape", "q", "Escape", "Control+k");
  await expect(page.getByRole("dialog")).toBeAttached();
  expect(await page.evaluate(() => scrollY)).toBe(900);
});

test("wrong calls fail with a code, and a later navigate wins", async ({ viewer, page }) => {
  const host = new Host(viewer);
  await host.show(`<div id="a" ${BOX}></div>`);
  await host.start("a", [staircase(9)]);
  for (const [method, value] of [
    ["start", null],
    ["open_file", "run.log"],
    ["open_files", []],
  ])
    expect(await host.use("a", method, value)).toMatchObject({ code: "bad-request" });

  await page.evaluate(() => Promise.all([handles.a.navigate(1, "2"), handles.a.navigate(1, "7")]));
  expect((await host.heard("fermata:selection")).map((text) => JSON.parse(text).op_id)).toEqual([
    "7",
  ]);
  const late = () =>
    Promise.all([handles.a.call("trace.list").catch(({ code }) => code), handles.a.destroy()]);
  expect((await page.evaluate(late))[0]).toBe("unreachable");
});

test("destroy frees the workers and the storage, at any moment", async ({ viewer, page }) => {
  const host = new Host(viewer);
  await host.show(`<div id="a" ${BOX}></div><div id="b" ${BOX}></div>`);
  const traces = () => page.evaluate(() => [document.body.innerHTML, document.fonts.size]);
  const before = await traces();
  await host.start("a", [staircase(40_000)]);
  await host.start("b", [staircase(9)]);
  await host.use("a", "call", "trace.summary");
  expect([page.workers().length, (await storedSizes(page)).length]).toEqual([4, 2]);

  await host.use("a", "destroy");
  expect(await storedSizes(page)).toHaveLength(1);
  await expect.poll(() => page.workers().length).toBe(2);
  expect(await host.use("a", "call", "trace.list")).toMatchObject({ code: "unreachable" });
  expect(await host.use("b", "call", "trace.summary")).toMatchObject({ ops: 9 });
  await host.use("b", "destroy");

  const outcomes = await page.evaluate(async () => {
    const outcomes = [];
    for (const milliseconds of [0, 10, 40, 100]) {
      const starting = handles.a.start(document.getElementById("a"));
      const settled = Promise.allSettled([starting, handles.a.call("trace.list")]);
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      await handles.a.destroy();
      outcomes.push(...(await settled).map(({ reason }) => reason?.code ?? "done"));
    }
    return outcomes;
  });
  expect(outcomes.filter((outcome) => !["done", "unreachable"].includes(outcome))).toEqual([]);
  await expect.poll(() => page.workers().length).toBe(0);
  expect([await storedSizes(page), await traces()]).toEqual([[], before]);
});

test("the packed module installs, type-checks and runs", async ({ viewer }) => {
  const cwd = scratchFolder();
  const npm = (...words) =>
    execFileSync("npm", [...words, "--silent", "--offline"], { cwd }).toString();
  fs.writeFileSync(path.join(cwd, "package.json"), '{"type": "module"}');
  npm("install", npm("pack", path.join(root, "build/package")).trim());
  fs.writeFileSync(
    path.join(cwd, "use.ts"),
    `import init, { type EventDetails, WebHandle } from "fermata-viewer";
    await init();
    const handle = new WebHandle({ eventPrefix: "xonata:" });
    document.body.addEventListener("fermata:selection", ({ detail }) => {
      const { trace, op_id }: EventDetails["selection"] = JSON.parse(detail);
      handle.navigate(trace, op_id ?? "0");
    });
    // @ts-expect-error: a name is no file
    handle.open_file("run.log");`,
  );
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  execFileSync(path.join(root, "node_modules/.bin/tsc"), [...options, "use.ts"], {
    cwd,
    stdio: "inherit",
  });

  const host = new Host(viewer);
  await host.show(`<div id="a"></div>`, {
    folder: cwd,
    module: "./node_modules/fermata-viewer/fermata.js",
  });
  await host.start("a");
  await viewer.page.getByRole("button", { name: "Open an example of Kanata logs" }).click();
  await expect(viewer.status).toContainText("Ops 3,000");
});
