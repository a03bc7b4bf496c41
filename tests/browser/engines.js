// What differs between the page that `fermata serve` sends and the static site. Every test that
// uses only these runs against both.
import fs from "node:fs";
import { expect } from "@playwright/test";
import { startServer } from "../support/server.js";
import { serveFolder } from "../support/site.js";

const DELAY_MILLISECONDS = 300;

export class NativeEngine {
  servers = [];

  get origins() {
    return this.servers.map(({ address }) => new URL(address).origin);
  }

  async visit(viewer, words) {
    viewer.server = await startServer(words);
    this.servers.push(viewer.server);
    await viewer.page.goto(viewer.server.address);
  }

  /** The server still has the traces. */
  async reopen() {}

  async crash(viewer) {
    viewer.server.process.child.kill("SIGKILL");
    await viewer.server.process.ended;
  }

  slowDown(page, method) {
    return page.route(`**/${method}`, (route) =>
      setTimeout(() => route.continue().catch(() => {}), DELAY_MILLISECONDS),
    );
  }

  async storedNotes(_page, file) {
    const sideFile = `${file}.fermata.json`;
    return fs.existsSync(sideFile) ? fs.readFileSync(sideFile, "utf8") : null;
  }

  async storeNotes(_page, file, text) {
    if (text === null) fs.rmSync(`${file}.fermata.json`);
    else fs.writeFileSync(`${file}.fermata.json`, text);
  }

  async stop() {
    for (const server of this.servers) if (!server.process.child.killed) await server.stop();
  }
}

function fingerprintOf(file) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of fs.readFileSync(file).subarray(0, 4 << 20))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** `action` is a method of the store: get, put or delete. */
function askNotesStore(page, action, ...values) {
  return page.evaluate(
    ([action, values]) =>
      new Promise((resolve) => {
        indexedDB.open("fermata").onsuccess = ({ target }) => {
          const store = target.result.transaction("notes", "readwrite").objectStore("notes");
          store[action](...values).onsuccess = (event) => resolve(event.target.result ?? null);
        };
      }),
    [action, values],
  );
}

export class WasmEngine {
  #keys = new Map();

  get origins() {
    return this.site ? [new URL(this.site.address).origin] : [];
  }

  async visit(viewer, paths) {
    this.site ??= await serveFolder();
    await viewer.page.goto(this.site.address);
    await this.reopen(viewer, paths);
  }

  /** A page forgets its files when it is left. Like a server, it then shows the first. */
  async reopen(viewer, paths) {
    const files = paths.filter((each) => fs.statSync(each).isFile());
    const folders = paths.filter((each) => !files.includes(each));
    await expect(viewer.page.getByRole("heading", { name: "fermata" })).toBeVisible();
    if (files.length > 0) await viewer.choose(files);
    for (const folder of folders) await viewer.choose(folder);
    if (folders.length > 0 && paths.length > 1) await viewer.tabs.first().click();
  }

  async crash({ page }) {
    await page.goto("about:blank");
  }

  slowDown(page, method) {
    return page.evaluate(
      ([method, delay]) => {
        const { postMessage } = MessagePort.prototype;
        MessagePort.prototype.postMessage = function (message, moved) {
          const send = () => postMessage.call(this, message, moved);
          return message?.values?.[0] === method ? setTimeout(send, delay) : send();
        };
      },
      [method, DELAY_MILLISECONDS],
    );
  }

  storedNotes(page, file) {
    return askNotesStore(page, "get", this.#keyOf(file));
  }

  storeNotes(page, file, text) {
    const key = this.#keyOf(file);
    return text === null
      ? askNotesStore(page, "delete", key)
      : askNotesStore(page, "put", text, key);
  }

  /** Traces never leave the browser: the site is only ever asked for its own files. */
  async stop() {
    this.site?.stop();
    expect(this.site?.requests.filter((line) => !/^GET \S+ 200$/.test(line)) ?? []).toEqual([]);
  }

  #keyOf(file) {
    if (!this.#keys.has(file)) this.#keys.set(file, fingerprintOf(file));
    return this.#keys.get(file);
  }
}
