// The engine as WebAssembly, driven through src/wasm/exports.c.
import fs from "node:fs";
import path from "node:path";
import { root } from "./fermata.js";
import { hostImports } from "./wasm_host.js";

const compiled = new WebAssembly.Module(
  fs.readFileSync(path.join(root, "build/wasm/fermata.wasm")),
);

const ANSWERED = 0;
const PENDING = 2;

/** The C library links a few system calls in. The engine must never make one. */
function forbiddenSystemCalls() {
  const calls = WebAssembly.Module.imports(compiled).filter(({ module }) => module !== "host");
  const refuse = (name) => () => {
    throw new Error(`the module called ${name}`);
  };
  return Object.fromEntries(calls.map(({ name }) => [name, refuse(name)]));
}

export class WasmEngine {
  #exports;
  #module;

  constructor({ cacheSize = 128 << 20, spillLimit = 1 << 30, notes = new Map() } = {}) {
    this.#exports = new WebAssembly.Instance(compiled, {
      host: hostImports((address, size) => this.#view(address, size), notes),
      wasi_snapshot_preview1: forbiddenSystemCalls(),
    }).exports;
    this.#exports._initialize();
    this.#module = this.#exports.create(cacheSize, spillLimit);
  }

  // Memory may have grown, and moved, in any call. Addresses come back as signed numbers.
  #view(address, size) {
    return Buffer.from(this.#exports.memory.buffer, address >>> 0, size);
  }

  #put(bytes) {
    const address = this.#exports.room(this.#module, bytes.length);
    if (!address) throw new Error("the module has no room");
    this.#view(address, bytes.length).set(bytes);
    return bytes.length;
  }

  #reply() {
    const address = this.#exports.reply_data(this.#module);
    return Buffer.from(this.#view(address, this.#exports.reply_size(this.#module)));
  }

  /** Reads decompressed bytes to their end, or to `damage`, and returns the trace's id. */
  load(name, bytes, { chunkSize = 1 << 16, damage } = {}) {
    const trace = this.#exports.open(this.#module, this.#put(Buffer.from(name)), bytes.length);
    if (!trace) throw new Error(this.#reply().toString());
    for (let offset = 0; offset < bytes.length; offset += chunkSize) {
      const size = this.#put(bytes.subarray(offset, offset + chunkSize));
      if (!this.#exports.feed(this.#module, trace, size, offset + size)) break;
    }
    if (damage) this.#put(Buffer.from(`${damage}\0`));
    this.#exports.end(this.#module, trace, damage !== undefined);
    return String(trace);
  }

  /** Steps until there is an answer. Returns `{ failed, body }`. */
  request(method, params = {}) {
    const bytes = Buffer.from(method + JSON.stringify(params));
    for (;;) {
      const size = this.#put(bytes);
      const outcome = this.#exports.request(this.#module, method.length, size - method.length);
      if (outcome !== PENDING) return { failed: outcome !== ANSWERED, body: this.#reply() };
      if (!this.#exports.step(this.#module)) throw new Error(`${method} waits for nothing`);
    }
  }

  /** The answer of a request that must succeed, as bytes. */
  call(method, params) {
    const { failed, body } = this.request(method, params);
    if (failed) throw new Error(`${method}: ${body}`);
    return body;
  }
}
