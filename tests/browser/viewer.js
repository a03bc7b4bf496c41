// The page in Chromium, against a real engine, seen only as a user sees it.
import fs from "node:fs";
import { test as base, expect } from "@playwright/test";
import { scratchFile } from "../support/fermata.js";
import { NativeEngine, WasmEngine } from "./engines.js";
import { watchForRest } from "./rest.js";

export { expect };

export function kanata(name, ...lines) {
  const text = ["Kanata 0004", ...lines.flat(Infinity)].join("\n").replaceAll(" ", "\t");
  return scratchFile(name, `${text.replaceAll("~", " ")}\n`);
}

/** Op i has F for a cycle from cycle 100 + 4i, then X for three. Every tenth is flushed. */
export function staircase(count, name = "stairs.log") {
  const ops = Array.from({ length: count }, (_, id) => [
    `I ${id} ${id} ${id % 2}`,
    `L ${id} 0 ${(4096 + 4 * id).toString(16)}:~addi~a${id}`,
    `L ${id} 1 note~of~op~${id}`,
    `S ${id} 0 F`,
    "C 1",
    `S ${id} 0 X`,
    `L ${id} 2 port~${id % 3}`,
    "C 3",
    `R ${id} ${id + 1000} ${id % 10 === 9 ? 1 : 0}`,
  ]);
  return kanata(name, "C= 100", ops);
}

export class Viewer {
  constructor(page, engine) {
    this.page = page;
    this.engine = engine;

    // Choosers are caught only some time after the first listener is added.
    page.on("filechooser", () => {});
    this.tabs = page.getByRole("list", { name: "Open traces" }).locator(".name");
    this.canvas = page.getByRole("img", { name: /^Pipeline chart/ });
    this.timeline = page.getByRole("img", { name: /^Timeline of/ });
    this.graph = page.getByRole("img", { name: "The chosen phase" });
    this.routines = page.getByRole("region", { name: /^(Shaders|Functions)$/ });
    this.labels = page.getByRole("region", { name: "Disassembly" });
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.search = page.getByRole("region", { name: "Search" });
    this.query = page.getByRole("region", { name: "Query" });
    this.hotSpots = page.getByRole("region", { name: "Hot spots" });
    this.activity = page.getByRole("region", { name: /^IPC, ops in flight/ });
    this.overview = page.getByRole("region", { name: "Overview" });
    this.status = page.getByRole("contentinfo");
  }

  /** Paths; options and "-" only in a test tagged @native. */
  async serve(...words) {
    this.words = words;
    await this.engine.visit(this, words);
    await expect(this.page.getByRole("heading", { name: "fermata" })).toBeVisible();
  }

  /** Opens some files, or one folder, through the file dialog. */
  async choose(paths) {
    const count = await this.tabs.count();
    const isFolder = typeof paths === "string" && fs.statSync(paths).isDirectory();
    const choosing = this.page.waitForEvent("filechooser");
    await this.page.keyboard.press(isFolder ? "Control+k" : "Control+o");
    if (isFolder) await this.page.getByRole("dialog").getByText("Open a folder").click();
    await (await choosing).setFiles(paths);
    await expect(this.tabs).not.toHaveCount(count);
  }

  /** Drops real files and folders, as the desktop does. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const { x, y, width, height } = await this.page.getByRole("main").first().boundingBox();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", {
        type,
        data,
        x: x + width / 2,
        y: y + height / 2,
      });
  }

  /** Loads the page anew, or goes to `address` afresh, with the same traces. */
  async reload(address) {
    if (address) await this.page.goto("about:blank");
    await (address ? this.page.goto(address) : this.page.reload());
    await this.engine.reopen(this, this.words);
    await this.ready();
  }

  /** Resolves once the first trace is loaded and painted. */
  async open(...words) {
    await this.serve(...words);
    await this.ready();
  }

  async ready() {
    await expect(
      this.canvas.or(this.routines).or(this.timeline).or(this.graph).first(),
    ).toBeVisible();
    // A million ops take their time beside other tests.
    await expect(this.status).not.toContainText("loading", { timeout: 90_000 });
    await this.settled();
  }

  /** Resolves when the page waits for no answer and no short timer, and has painted. */
  settled() {
    return this.page.evaluate(() => atRest());
  }

  /** As over a slow line, from now on. */
  slowDown(method) {
    return this.engine.slowDown(this.page, method);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async command(text) {
    await this.page.keyboard.press("Control+k");
    await this.page.getByLabel("Jump or command").fill(text);
    await this.press("Enter");
  }

  /** The camera, as the address has it. */
  async view() {
    await this.settled();
    const text = new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get("view");
    const [time, fraction, row, xScale, yScale] = text.split("_").map(Number);
    return { time: time + fraction, row, xScale, yScale };
  }

  /** Where in the window a cycle and a row are. Both may have a fraction. */
  async pointOf(cycle, row, canvas = this.canvas) {
    const view = await this.view();
    const box = await canvas.boundingBox();
    return [box.x + (cycle - view.time) * view.xScale, box.y + (row - view.row) * view.yScale];
  }

  /** Where in the window the strip of activity is, from 0 to 1 along its tracks. */
  async pointOnStrip(share) {
    const box = await this.activity.locator(".tracks").boundingBox();
    return [box.x + share * box.width, box.y + box.height / 2];
  }

  /** The chart's colour at a cycle and a row, as "#rrggbb". */
  async colorAt(cycle, row) {
    const [x, y] = await this.pointOf(cycle, row);
    return this.canvas.evaluate(
      (canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const at = [x - left, y - top].map((side) => side * devicePixelRatio);
        const pixel = canvas
          .getContext("2d")
          .getImageData(...at, 1, 1)
          .data.slice(0, 3);
        return `#${[...pixel].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      },
      [x, y],
    );
  }

  /** The same with Shift held, for instance. */
  async click(cycle, row, modifier) {
    const point = await this.pointOf(cycle, row);
    if (modifier) await this.page.keyboard.down(modifier);
    await this.page.mouse.click(...point);
    if (modifier) await this.page.keyboard.up(modifier);
    await this.settled();
  }

  /** The file that a command of the palette, or else `act`, downloads. */
  async download(act) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      typeof act === "string" ? this.command(act) : act(),
    ]);
    return fs.readFileSync(await download.path());
  }

  /** The view, with all that is drawn over it, as SVG. */
  async svg() {
    return (await this.download("save the view as svg")).toString();
  }

  /** The canvas's pixels that have exactly this CSS colour or variable, as [x, y]. */
  pixelsOf(color, canvas = this.canvas) {
    return canvas.evaluate((canvas, color) => {
      const css = getComputedStyle(canvas).getPropertyValue(color) || color;
      const wanted = [1, 3, 5].map((at) => Number.parseInt(css.slice(at, at + 2), 16));
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      const found = [];
      for (let i = 0; i < data.length / 4; i++) {
        if (wanted.every((part, at) => data[4 * i + at] === part))
          found.push([i % width, Math.floor(i / width)]);
      }
      return found;
    }, color);
  }

  legendColor(name) {
    const entry = this.page.getByRole("list", { name: "Legend" }).getByText(name, { exact: true });
    return entry.locator("span").evaluate((swatch) => {
      const parts = getComputedStyle(swatch).backgroundColor.match(/\d+/g);
      return `#${parts.map((part) => Number(part).toString(16).padStart(2, "0")).join("")}`;
    });
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
    await this.settled();
  }

  async dragBy(locator, x, y) {
    const box = await locator.boundingBox();
    const from = [box.x + box.width / 2, box.y + box.height / 2];
    await this.drag(from, [from[0] + x, from[1] + y]);
  }
}

/** Every test also holds the page to throwing nothing, and to contacting only its own server. */
export const test = base.extend({
  engineName: ["wasm", { option: true }],
  viewer: async ({ page, context, engineName }, use) => {
    const engine = engineName === "native" ? new NativeEngine() : new WasmEngine();
    const faults = [];
    const addresses = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    context.on(
      "console",
      (line) => /Content.Security/.test(line.text()) && faults.push(line.text()),
    );
    context.on("request", (request) => addresses.push(new URL(request.url())));
    await context.addInitScript(watchForRest);
    await use(new Viewer(page, engine));
    await Promise.all(context.pages().map((each) => each.close()));
    await engine.stop();
    const isOwn = ({ protocol, origin }) =>
      protocol === "file:" || protocol === "blob:" || engine.origins.includes(origin);
    expect([...faults, ...addresses.filter((each) => !isOwn(each))]).toEqual([]);
  },
});
