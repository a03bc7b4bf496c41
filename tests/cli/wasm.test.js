import assert from "node:assert/strict";

import path from "node:path";
import { test } from "node:test";
import { expectedRows } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import { modelTrace, root, run, scratchFile } from "../support/fermata.js";
import { WasmEngine } from "../support/wasm.js";

test("the module gives the native answers on the quirks, a byte at a time", (context) =>
  compareEngines(context, expectedRows(path.join(root, "tests/data/pipeline")), { chunkSize: 1 }));

test("the module gives the native answers on model traces, with a small cache", (context) => {
  const traces = ["kanata", "o3"].map((format) => ({
    name: format,
    file: modelTrace({ format, ops: 25000, "stuck-first-op": true, stall: "9000:5000000000" }).file,
  }));
  return compareEngines(context, traces, { cacheSize: 1 << 20 });
});

test("the module refuses what is no trace in the native words", () => {
  for (const content of ["", "notes\n"]) {
    const file = scratchFile("bad.log", content);
    const wasm = new WasmEngine();
    wasm.load(file, Buffer.from(content));
    const { failed, body } = wasm.request("trace.summary");
    assert.equal(failed, true);
    assert.equal(`${body}\n`, run(["call", "trace.summary", "{}", file]).stdout);
  }
});
