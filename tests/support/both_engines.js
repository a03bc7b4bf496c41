// Holding the WebAssembly engine to the native one.
import fs from "node:fs";
import { assertSameAnswers, revealingAnswers } from "./answers.js";
import { withServer } from "./server.js";
import { WasmEngine, WebEngine } from "./wasm.js";

/**
 * `context` is a node:test one, which gets a subtest for each `{ name, file }`. A file may be
 * compressed, or a folder of one trace; but with `chunkSize` it is fed to the core as it is.
 * `requests` are as revealingAnswers takes them.
 */
export async function compareEngines(context, traces, { chunkSize, cacheSize, requests } = {}) {
  const wasm = new (chunkSize ? WasmEngine : WebEngine)({ cacheSize });
  const open = async (file) =>
    chunkSize ? wasm.load(file, fs.readFileSync(file), { chunkSize }) : (await wasm.open(file))[0];
  for (const { name, file } of traces) {
    await context.test(name, async () => {
      const native = await withServer([file], (server) =>
        revealingAnswers((method, params) => server.post(method, params), "1", requests),
      );
      const ask = (method, params) => wasm.request(method, params);
      assertSameAnswers(await revealingAnswers(ask, await open(file), requests), native);
    });
  }
}
