// A page that embeds the viewer, and notes every event.
import fs from "node:fs";
import path from "node:path";
import { expect } from "../browser/viewer.js";
import { serveFolder } from "../support/site.js";

const FILTER_EVENTS =
  "progress results sort_progress sorted_results suggestions drawn drawing error";
const EVENTS = ["trace", "selection", "progress", "error"].concat(
  FILTER_EVENTS.split(" ").map((name) => `filter_${name}`),
);

export class Host {
  constructor(viewer) {
    this.viewer = viewer;
    this.page = viewer.page;
  }

  async visit(name, folder) {
    this.viewer.engine.site = await serveFolder(folder);
    await this.page.goto(this.viewer.engine.site.address + name);
  }

  async show(markup, { folder, module = "./fermata.js" } = {}) {
    const body = `<!doctype html><link rel="icon" href="data:,">${markup}`;
    await this.page.route("**/host.html", (route) =>
      route.fulfill({ contentType: "text/html", body }),
    );
    await this.visit("host.html", folder);
    await this.page.evaluate(async (module) => {
      Object.assign(window, await import(module), { handles: {}, heard: [] });
    }, module);
  }

  /** Starts a viewer on the element with this id, and opens the files in it. */
  async start(id, files = [], options = {}) {
    await this.page.evaluate(
      async ([id, options, events]) => {
        const element = document.getElementById(id);
        for (const name of events.flatMap((event) => [`fermata:${event}`, `xonata:${event}`]))
          element.addEventListener(name, ({ detail }) => heard.push({ id, name, detail }));
        handles[id] = new WebHandle(options);
        await handles[id].start(element);
      },
      [id, options, EVENTS],
    );
    const ids = [];
    for (const file of files) ids.push(await this.open(id, file));
    return ids;
  }

  open(id, file) {
    return this.page.evaluate(
      async ([id, name, data]) => {
        const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
        return handles[id].open_file(new File([bytes], name));
      },
      [id, path.basename(file), fs.readFileSync(file, "base64")],
    );
  }

  /** Calls a method of a handle. A failure comes back as `{ code, message }`. */
  use(id, method, ...values) {
    return this.page.evaluate(
      ([id, method, values]) =>
        handles[id][method](...values).catch(({ code, message }) => ({ code, message })),
      [id, method, values],
    );
  }

  /** The details, as they were sent. */
  heard(name) {
    return this.page.evaluate(
      (name) => heard.filter((event) => event.name === name).map(({ detail }) => detail),
      name,
    );
  }

  /** Waits until the last such event has these members, and returns it. */
  async expectLast(name, members) {
    const last = async () => JSON.parse((await this.heard(name)).at(-1) ?? "{}");
    await expect.poll(last).toMatchObject(members);
    return last();
  }
}
