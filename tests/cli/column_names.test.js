// Some columns and fields are named by the trace. Those names stay text too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { VfdWriter } from "../../examples/vftrace/writer.js";
import { output, scratchFile } from "../support/fermata.js";

const name = "=a,\u001b[2J";
const shown = "=a,\uFFFD[2J";
const firstLine = (method, params, file) =>
  output(["call", method, JSON.stringify(params), file]).split("\n")[0];

test("the name of a run's formula, as a column", () => {
  const writer = new VfdWriter({
    rank: 0,
    ranks: 1,
    counters: [{ name: "faults", symbol: "f" }],
    formulas: [{ name, formula: "f", unit: "" }],
  });
  const stack = writer.stack("main*");
  const bytes = writer.enter(stack, 1000, [5]).exit(stack, 9000, [12]).finish(10000, [12]);
  const file = scratchFile("run_0.vfd", bytes);
  const header = (format) => firstLine("trace.table", { table: "counters", format }, file);
  assert.ok(header("csv").endsWith(`,f,"'${shown}"`));
  assert.ok(header("tsv").endsWith(`\tf\t'${shown}`));
  assert.ok(header("text").endsWith(` ${shown}`));
});

test("the name of a range's argument, as a field", () => {
  const event = { ph: "X", name: "work", pid: 1, tid: 1, ts: 0, dur: 5, args: { [name]: 1 } };
  const file = scratchFile("trace.json", JSON.stringify([event]));
  const anchor = { lane: "nvtx:1:thread:1:depth:0", time: "0", name: "work" };
  const params = (format) => ({ anchor, brief: true, format });
  assert.ok(firstLine("trace.inspect", params("csv"), file).endsWith(`,"argument ${shown}"`));
  const text = output(["call", "trace.inspect", JSON.stringify(params("text")), file]);
  assert.ok(text.endsWith(`\n${shown}     1\n`), text);
});
