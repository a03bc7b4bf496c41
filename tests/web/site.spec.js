import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { expect, staircase, test, Viewer } from "../browser/viewer.js";
import { gzip, zstd } from "../support/compression.js";
import { modelTrace, run, scratchFile } from "../support/fermata.js";
import { siteFolder } from "../support/site.js";
import { largeTrace, patchWorkers, storedSizes } from "./support.js";

test("under a sub-path, it asks only for its own files, and they are under 600 KB @whole", async ({
  viewer,
  page,
  context,
}) => {
  await viewer.open(modelTrace({ ops: 2000 }).file);
  await viewer.click(3, 1.5, "Shift");
  await viewer.command("theme: dark");
  await viewer.press("f", "l", "w");
  await expect(viewer.search.getByRole("status")).toContainText("matches");

  const names = [...new Set(viewer.engine.site.requests.map((line) => line.split(" ")[1]))];
  expect(names.filter((name) => !/\.(woff2|svg)$/.test(name)).sort()).toEqual([
    "app.css",
    "app.js",
    "fermata.wasm",
    "index.html",
    "worker.js",
  ]);
  const sizes = names.map((name) => zlib.gzipSync(fs.readFileSync(path.join(siteFolder, name))));
  expect(Buffer.concat(sizes).length).toBeLessThan(600_000);
  await viewer.search.getByLabel("Regex").check();
  await expect.poll(() => viewer.engine.site.requests.join()).toContain("re2.js");
  await expect(viewer.search.getByRole("status")).toContainText("matches");
  expect(await context.cookies()).toEqual([]);
  await page.reload();
  await expect(page.locator(".fermata")).toHaveCSS("color-scheme", "dark");
});

test("every example on the start page opens with one click", async ({ viewer, page }) => {
  await viewer.serve();
  const examples = page.getByRole("button", { name: /^Open an example/ });
  expect(await examples.count()).toBeGreaterThan(1);
  for (const example of await examples.all()) {
    await example.click();
    await expect(page.getByRole("button", { name: "Statistics" })).toBeVisible();
    await expect(viewer.status).not.toContainText("loading");
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page
      .getByRole("list", { name: "Open traces" })
      .getByLabel(/^Close/)
      .click();
  }
});

test("compressed files open, and damaged ones get the terminal's words", async ({
  viewer,
  page,
}) => {
  // Some four of the pieces that a file is read in.
  const bytes = fs.readFileSync(modelTrace({ ops: 16_000 }, "packed.log").file);
  const [packed, halves] = [gzip(bytes), [bytes.subarray(0, 2e6), bytes.subarray(2e6)]];
  const files = {
    "one member.gz": packed,
    "two members.gz": Buffer.concat(halves.map((half) => gzip(half))),
    "two frames.zst": Buffer.concat(halves.map((half) => zstd(half))),
    "cut.gz": packed.subarray(0, packed.length >> 1),
    "wrong checksum.gz": packed.map((byte, at) => (at === packed.length - 8 ? ~byte : byte)),
  };
  await viewer.serve();
  for (const [name, content] of Object.entries(files)) {
    const file = scratchFile(name, content);
    const { ops, warnings } = JSON.parse(run(["summary", "--json", file]).stdout);
    await viewer.choose(file);
    await expect(viewer.status).toContainText(`Ops ${ops.toLocaleString("en-US")}`);
    await expect(viewer.status).not.toContainText("loading");
    await page.getByRole("button", { name: /^Warnings/ }).click();
    await expect(page.getByRole("region", { name: "Warnings" })).toContainText(
      warnings.length > 0 ? `line ${warnings[0].line}${warnings[0].message}` : "None",
    );
  }
});

test("a trace is explored while it loads, and cancelling keeps what was read", async ({
  viewer,
  page,
}) => {
  // A disk that falls silent after 5 MB. It also shows that the file is read into one buffer.
  await patchWorkers(page, () => {
    const { read } = ReadableStreamBYOBReader.prototype;
    let size = 0;
    ReadableStreamBYOBReader.prototype.read = async function (view) {
      const result = await (size > 5e6 ? new Promise(() => {}) : read.call(this, view));
      size += result.value.length;
      return result;
    };
  });
  await viewer.serve(largeTrace());
  await expect(viewer.status).toContainText(/loading [23]\d%/);
  await viewer.command("op 15000");
  await expect(viewer.inspector).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(viewer.status).toContainText(/loading was cancelled.*Ops [12]\d,\d{3}/);
});

test("a file that has gone since it was chosen says so", async ({ viewer, page }) => {
  await viewer.serve();
  const file = staircase(5, "gone.log");
  await page.evaluate(() => {
    const input = Object.assign(document.createElement("input"), { type: "file", id: "kept" });
    document.head.append(input);
  });
  await page.setInputFiles("#kept", file);
  fs.rmSync(file);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(document.getElementById("kept").files[0]);
    return transfer;
  });
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText(
    /gone\.log: (cannot be read|the file is empty)/,
  );
});

test("without its module, the page says why it cannot start", async ({ viewer, page }) => {
  await viewer.serve();
  await page.route("**/fermata.wasm", (route) => route.fulfill({ body: "<h1>Not here</h1>" }));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Fermata cannot start: it needs WebAssembly");
});

test.describe("storage", () => {
  async function expectWholeTrace(viewer) {
    await expect(viewer.status).toContainText("Ops 60,000");
    await viewer.press("f", "l", "w");
    const { count } = JSON.parse(run(["search", "lw", "--json", "--limit=0", largeTrace()]).stdout);
    await expect(viewer.search.getByRole("status")).toHaveText(
      `${count.toLocaleString("en-US")} matches`,
    );
  }

  test("pages spill to it, and closing the trace gives the space back @whole", async ({
    viewer,
    page,
  }) => {
    await viewer.open(largeTrace());
    await expectWholeTrace(viewer);
    await expect(viewer.status).not.toContainText("in memory");
    expect((await storedSizes(page))[0]).toBeGreaterThan(1e6);
    await page.getByRole("button", { name: "Close large.log" }).click();
    await expect.poll(() => storedSizes(page)).toEqual([0]);
  });

  test("what a crashed tab left is removed, and a living tab's is not", async ({
    viewer,
    page,
    context,
  }) => {
    await viewer.open(largeTrace());
    const [own] = await storedSizes(page);
    const doomed = new Viewer(await context.newPage(), viewer.engine);
    await doomed.open(largeTrace());
    const crashed = doomed.page.waitForEvent("crash");
    (await context.newCDPSession(doomed.page)).send("Page.crash").catch(() => {});
    await crashed;
    expect(await storedSizes(page)).toEqual([own, own]);

    await new Viewer(await context.newPage(), viewer.engine).serve();
    await expect.poll(async () => (await storedSizes(page)).sort()).toEqual([0, own]);
    await expectWholeTrace(viewer);
  });

  test("notes can still be kept after the site's data is cleared", async ({ viewer, page }) => {
    const file = staircase(50);
    await viewer.open(file);
    const session = await page.context().newCDPSession(page);
    await session.send("Storage.clearDataForOrigin", {
      origin: viewer.engine.origins[0],
      storageTypes: "indexeddb",
    });
    await viewer.click(104, 2.5, "Shift");
    await expect.poll(() => viewer.engine.storedNotes(page, file)).toContain('"marker"');
  });

  test("where it is missing, pages stay in memory, and the page says so", async ({
    viewer,
    page,
  }) => {
    await patchWorkers(page, () => delete StorageManager.prototype.getDirectory);
    await viewer.serve();
    await expect(page.getByRole("main")).toContainText(/no storage.*in memory, up to 1 GiB/);
    await viewer.choose(largeTrace());
    await expectWholeTrace(viewer);
    await expect(viewer.status).toContainText("in memory");
  });

  const waysToFill = {
    "its quota is reached": async ({ page, engine }) => {
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.overrideQuotaForOrigin", {
        origin: engine.origins[0],
        quotaSize: 1.5e6,
      });
    },
    "a write fails with a huge count and no error": ({ page }) =>
      patchWorkers(page, () => {
        const { write } = FileSystemSyncAccessHandle.prototype;
        FileSystemSyncAccessHandle.prototype.write = function (bytes, { at }) {
          return at + bytes.length > 1.5e6 ? 4294967288 : write.call(this, bytes, { at });
        };
      }),
  };
  for (const [name, fill] of Object.entries(waysToFill)) {
    test(`when ${name}, loading goes on in memory`, async ({ viewer, page }) => {
      await viewer.serve();
      await fill(viewer);
      await viewer.open(largeTrace());
      await expect(page.getByRole("alert")).toContainText(/storage is full.*up to 1 GiB/);
      await expectWholeTrace(viewer);
    });
  }
});

test.describe("after a trap", () => {
  /** The module's calls for a regex, or to spill past 2 MB, and a file of 6 bytes, run into `unreachable`. */
  function plantTraps() {
    const code = [
      0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 7, 5, 1, 1, 116, 0, 0, 10, 5, 1,
      3, 0, 0, 11,
    ];
    const { Instance, Module } = WebAssembly;
    const trap = new Instance(new Module(Uint8Array.from(code))).exports.t;
    WebAssembly.Instance = class {
      constructor(module, { host, ...imports }) {
        let spilled = 0;
        const write_spill = (handle, address, size) => {
          spilled += size;
          return spilled > 2e6 ? trap() : host.write_spill(handle, address, size);
        };
        const { exports } = new Instance(module, {
          ...imports,
          host: { ...host, write_spill, compile_regex: () => trap() },
        });
        const feed = (...values) => (values[2] === 6 ? trap() : exports.feed(...values));
        this.exports = { ...exports, feed };
      }
    };
  }

  test.beforeEach(async ({ viewer, page }) => {
    await patchWorkers(page, plantTraps);
    await viewer.open(staircase(300, "bystander.log"));
    await viewer.command("op 250");
    await viewer.click(1102, 250.5, "Shift");
  });

  async function expectRecovery(viewer, culprit, view) {
    const alerts = viewer.page.getByRole("alert");
    await expect(alerts.first()).toContainText(
      `${culprit}: the engine crashed on this trace (unreachable)`,
    );
    await expect(alerts.last()).toContainText(`crashed on ${culprit} (unreachable)`);
    await viewer.tabs.first().click();
    await viewer.ready();
    expect(await viewer.view()).toEqual(view);
    await viewer.press("o");
    await expect(viewer.page.getByLabel("Row of marker 1")).toHaveValue("250");
    await viewer.choose(staircase(7, "later.log"));
    await expect(viewer.status).toContainText("Ops 7");
  }

  test("while loading, the trace is blamed and the others come back", async ({ viewer }) => {
    const view = await viewer.view();
    await viewer.choose(largeTrace());
    await expectRecovery(viewer, "large.log", view);
  });

  test("among several files, only that one is lost", async ({ viewer, page }) => {
    await viewer.choose([
      staircase(11, "a.log"),
      scratchFile("poison.log", "poison"),
      staircase(12, "z.log"),
    ]);
    await expect(page.getByRole("alert")).toContainText("crashed on poison.log");
    await expect(viewer.tabs).toHaveText(["bystander.log", "a.log", "poison.log", "z.log"]);
    await viewer.tabs.last().click();
    await expect(viewer.status).toContainText("Ops 12");
  });

  test("in a request, likewise", async ({ viewer, page }) => {
    const view = await viewer.view();
    await viewer.choose(staircase(20, "searched.log"));
    await viewer.ready();
    await viewer.press("f");
    await viewer.search.getByLabel(/regex/i).click();
    await viewer.search
      .getByRole("textbox")
      .or(page.getByRole("searchbox"))
      .first()
      .fill("a+b?\\d");
    await expectRecovery(viewer, "searched.log", view);
  });
});
