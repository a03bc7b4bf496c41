// The WebAssembly engine under node, through the same code as in a browser's workers.
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import * as re2 from "re2js";
import { root, scratchFile } from "./fermata.js";

const USED = ["runner/core", "runner/runner", "runner/note-store", "runner/spill-space"]
  .concat("runner/databases", "reader/reader", "../engine/grouping")
  .map((name) => `export * from "./${name}.ts";`);
const [bundle] = buildSync({
  stdin: { contents: USED.join("\n"), resolveDir: path.join(root, "ui/web") },
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { Core, Runner, Databases, NoteStore, SpillSpace, Reader, groupFiles } = await import(
  scratchFile("engine.mjs", bundle.contents)
);

const module = new WebAssembly.Module(fs.readFileSync(path.join(root, "build/wasm/fermata.wasm")));

const SQLITE = "node_modules/@sqlite.org/sqlite-wasm/sqlite-wasm/jswasm/sqlite3.wasm";
const sqlite = new WebAssembly.Module(fs.readFileSync(path.join(root, SQLITE)));

/** `notes` is a Map of documents. `spillFile` stands in for one of the browser's. */
function surroundings({ cacheSize, spillLimit, spillFile = null, notes } = {}) {
  const spills = new SpillSpace(spillFile, undefined, spillLimit);
  const databases = new Databases(null, sqlite);
  return {
    module,
    cacheSize,
    spills,
    databases,
    loadRe2: () => re2,
    notes: new NoteStore(null, notes),
  };
}

function answerFrom({ outcome, body }) {
  return { failed: outcome !== "answered", body: Buffer.from(body) };
}

function bodyOf(method, { failed, body }) {
  if (failed) throw new Error(`${method}: ${body}`);
  return body;
}

/** The core alone, fed bytes that need no decompressing. Every call is synchronous. */
export class WasmEngine {
  #core;
  #lastId = 0;

  constructor(options) {
    this.#core = new Core(surroundings(options));
  }

  /** Returns the trace's id. */
  load(name, bytes, { chunkSize = 1 << 16 } = {}) {
    const id = ++this.#lastId;
    this.#core.open(id, { name, members: [{ content: { size: bytes.length } }] });
    for (let offset = 0; offset < bytes.length; offset += chunkSize) {
      const chunk = bytes.subarray(offset, offset + chunkSize);
      if (!this.#core.feed(id, chunk, offset + chunk.length)) break;
    }
    this.#core.end(id, "trace");
    return String(id);
  }

  /** Steps until there is an answer. Returns `{ failed, body }`. */
  request(method, params = {}) {
    for (;;) {
      const reply = this.#core.request(method, JSON.stringify(params));
      if (reply.outcome !== "pending") return answerFrom(reply);
      if (!this.#core.step()) throw new Error(`${method} waits for nothing`);
    }
  }

  /** The answer of a request that must succeed, as bytes. */
  call(method, params) {
    return bodyOf(method, this.request(method, params));
  }
}

/** A file, or those in a folder, as a page is given them; but with their whole paths. */
function givenFiles(file, folder = "") {
  if (fs.statSync(file).isFile()) {
    const content = new Blob([fs.readFileSync(file)]);
    return [{ content, path: file, name: file.slice(folder.length) }];
  }
  const names = fs.readdirSync(file).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => givenFiles(`${file}/${name}`, folder || `${file}/`));
}

/** All that the workers do: grouping files, decompressing them, and running the core. */
export class WebEngine {
  #runner;

  constructor(options) {
    const pause = () => new Promise(setImmediate);
    const tell = ({ message }) => {
      throw new Error(message);
    };
    this.#runner = new Runner({
      ...surroundings(options),
      reader: new Reader(module),
      pause,
      tell,
    });
  }

  /** Resolves to the ids of the traces that the paths make. */
  async open(...paths) {
    const engine = {
      probe: (files) => this.#runner.probe(files),
      call: async (method, params) => JSON.parse(await this.call(method, params)),
    };
    const traces = await groupFiles(
      engine,
      paths.flatMap((each) => givenFiles(each)),
    );
    return traces.map((files) => this.#runner.open(files));
  }

  async request(method, params = {}) {
    return answerFrom(await this.#runner.request(method, JSON.stringify(params)));
  }

  async call(method, params) {
    return bodyOf(method, await this.request(method, params));
  }

  /** Of the one trace that a path makes. */
  async summary(file) {
    const [trace] = await this.open(file);
    return JSON.parse((await this.request("trace.summary", { trace })).body);
  }
}
