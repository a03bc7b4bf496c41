// The WebAssembly engine in Chromium. The profile is persistent: without one, the browser keeps its
// storage in its own memory, and is several times slower at it.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import config from "../playwright.config.js";
import { executable, root } from "../tests/support/fermata.js";
import { withServer } from "../tests/support/server.js";
import { serveFolder, siteFolder } from "../tests/support/site.js";
import { large, largeGzip, largeZstd } from "./lib/inputs.js";
import { compare, least, median, millisecondsOf, row } from "./lib/measure.js";

const PATIENCE = { timeout: 600_000 };
/** A new tab keeps a core busy for a while. */
const TAB_START_MILLISECONDS = 1000;

/** Ways to decompress a file in a worker and do nothing else, each as the body of a function. */
const DECOMPRESSORS = {
  DecompressionStream: `for await (const _ of file.stream().pipeThrough(new DecompressionStream("gzip")));`,
  fflate: `const decoder = new (await import("fflate")).Gunzip(() => {});
    for await (const chunk of file.stream()) decoder.push(chunk);`,
  fzstd: `const decoder = new (await import("fzstd")).Decompress(() => {});
    for await (const chunk of file.stream()) decoder.push(chunk);`,
};

function workerScript(body) {
  const contents = `onmessage = async ({ data: file }) => { ${body}; postMessage(null); };`;
  const options = { stdin: { resolveDir: root, contents }, bundle: true, write: false };
  return buildSync(options).outputFiles[0].text;
}

/** From when a file is chosen, notes the longest task. The browser tells only of those over 50 ms. */
function watchMainThread() {
  const watch = { started: 0, longest: 0 };
  const { click } = HTMLInputElement.prototype;
  HTMLInputElement.prototype.click = function () {
    this.addEventListener("change", () => Object.assign(watch, { started: performance.now() }));
    click.call(this);
  };
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) {
      if (watch.started && startTime + duration > watch.started)
        watch.longest = Math.max(watch.longest, duration);
    }
  }).observe({ type: "longtask" });
  window.watch = watch;
}

function loadedAfter() {
  const status = document.querySelector("footer")?.textContent ?? "";
  const isLoaded = status.includes("Ops") && !status.includes("loading");
  return isLoaded && { ...watch, milliseconds: performance.now() - watch.started };
}

class Browser {
  /** What each load has shown. */
  loads = [];

  async start() {
    this.profile = fs.mkdtempSync(path.join(root, "build/bench/profile-"));
    this.site = await serveFolder();
    this.context = await chromium.launchPersistentContext(this.profile, {
      ...config.use.launchOptions,
      viewport: { width: 1920, height: 1080 },
    });
    return this;
  }

  async stop() {
    await this.context.close();
    this.site.stop();
    fs.rmSync(this.profile, { recursive: true });
  }

  async inTab(name, use) {
    const page = await this.context.newPage();
    await page.addInitScript(watchMainThread);
    await page.route("**/blank.html", (route) =>
      route.fulfill({ contentType: "text/html", body: '<input type="file"><div></div>' }),
    );
    await page.goto(this.site.address + name);
    await page.waitForTimeout(TAB_START_MILLISECONDS);
    const result = await use(page);
    await page.close();
    return result;
  }

  /** In MiB. Workers are in their tab's process, and the other tab is empty. */
  async peakOfTab() {
    const session = await this.context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const peakOf = ({ id }) =>
      /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`))[1] / 1024;
    return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf));
  }

  load(file) {
    return this.inTab("", async (page) => {
      const choosing = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "Open a trace…" }).click();
      await (await choosing).setFiles(file);
      const loaded = await page.waitForFunction(loadedAfter, null, { polling: 50, ...PATIENCE });
      const { milliseconds, longest } = await loaded.jsonValue();
      this.loads.push({ longest, peak: await this.peakOfTab() });
      return milliseconds;
    });
  }

  decompress(file, way) {
    return this.inTab("blank.html", async (page) => {
      await page.setInputFiles("input", file);
      return page.evaluate(async (script) => {
        const worker = new Worker(URL.createObjectURL(new Blob([script])));
        const started = performance.now();
        worker.postMessage(document.querySelector("input").files[0]);
        await new Promise((resolve) => worker.addEventListener("message", resolve));
        return performance.now() - started;
      }, workerScript(DECOMPRESSORS[way]));
    });
  }
}

/** Each turn has another pattern, since an engine keeps its last searches. */
async function compareSearches(page, server) {
  await page.setInputFiles("input", large());
  await page.evaluate(async () => {
    window.handle = new (await import("./fermata.js")).WebHandle();
    await handle.start(document.querySelector("div"));
    await handle.open_file(document.querySelector("input").files[0]);
    await handle.call("trace.summary");
  });
  let turn = 0;
  const timed = (search) => async () => {
    const started = performance.now();
    await search({ pattern: `no such text ${turn++}` });
    return performance.now() - started;
  };
  return compare({
    baseline: timed((params) => server.call("trace.search", params)),
    subject: timed((params) => page.evaluate((each) => handle.call("trace.search", each), params)),
    repeats: 9,
  });
}

function firstDownload({ requests }) {
  const names = new Set(requests.map((line) => line.split(" ")[1]));
  const parts = [...names].map((name) =>
    zlib.gzipSync(fs.readFileSync(path.join(siteFolder, name))),
  );
  return { median: Buffer.concat(parts).length / 1000, detail: `${names.size} files, with gzip` };
}

function spreadOf(loads, name) {
  const values = loads.map((load) => load[name]);
  const detail = `the worst of ${values.length} was ${Math.max(...values).toFixed(0)}`;
  return { median: median(values), best: least(values), detail };
}

function rowsOfLoads(browser, what) {
  const loads = browser.loads.splice(0);
  return [
    row(`The tab's peak, ${what}`, 500, " MiB", spreadOf(loads, "peak")),
    row(
      `The main thread's longest task, if over 50 ms, ${what}`,
      50,
      " ms",
      spreadOf(loads, "longest"),
    ),
  ];
}

export default async function measure() {
  const files = { DecompressionStream: largeGzip(), fflate: largeGzip(), fzstd: largeZstd() };
  const browser = await new Browser().start();
  const plain = await compare({
    baseline: () => millisecondsOf(executable, "summary", large()),
    subject: () => browser.load(large()),
    repeats: 5,
  });
  const rows = [
    row("The site's first download", 600, " KB", firstDownload(browser.site)),
    row("Load 1 GB in Chromium, over natively", 3, "x", plain),
    ...rowsOfLoads(browser, "plain"),
  ];
  for (const [name, file] of Object.entries(files)) {
    const packed = await compare({
      baseline: () => browser.decompress(file, name),
      subject: () => browser.load(file),
      repeats: 3,
    });
    rows.push(row(`The same from ${path.extname(file)}, over ${name} alone`, 1.3, "x", packed));
    rows.push(...rowsOfLoads(browser, path.extname(file)));
  }
  const searches = await withServer([large()], (server) =>
    browser.inTab("blank.html", (page) => compareSearches(page, server)),
  );
  await browser.stop();
  return [...rows, row("A literal search in Chromium, over natively", 6, "x", searches)];
}
