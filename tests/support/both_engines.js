// Holding the WebAssembly engine to the native one.
import fs from "node:fs";
import { assertSameAnswers, revealingAnswers, servedAnswers } from "./answers.js";
import { decompress } from "./compression.js";
import { withServer } from "./server.js";
import { WasmEngine } from "./wasm.js";

/** `context` is a node:test one, which gets a subtest for each `{ name, file }`. */
export async function compareEngines(context, traces, { chunkSize, cacheSize } = {}) {
  const wasm = new WasmEngine({ cacheSize });
  const ask = (method, params) => wasm.request(method, params);
  const files = traces.map(({ file }) => file);
  await withServer(files, async (server) => {
    for (const [index, { name, file }] of traces.entries()) {
      await context.test(name, async () => {
        const trace = wasm.load(file, decompress(file, fs.readFileSync(file)), { chunkSize });
        const native = await servedAnswers(server, String(index + 1));
        assertSameAnswers(await revealingAnswers(ask, trace), native);
      });
    }
  });
}
