// Writing a trace's tables to files, and the verbs that a kind may lack.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  assertRefused,
  call,
  modelTrace,
  output,
  quirk,
  run,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";

const small = quirk("threads.log");

function exported(trace, name, words = []) {
  const file = scratchPath(name);
  assert.equal(output(["export", trace, "-o", file, ...words]), "");
  return fs.readFileSync(file, "utf8");
}

test("a table of several replies has one header, and every row once", () => {
  const { file } = modelTrace({ ops: 51_000, bare: true });
  const [header, ...rows] = exported(file, "ops.CSV").trimEnd().split("\n");
  const column = header.split(",").indexOf("op");
  assert.equal(rows.length, summary(file).ops);
  assert.equal(new Set(rows.map((row) => row.split(",")[column])).size, rows.length);
});

test(".jsonl holds the rows of trace.table", () => {
  const rows = exported(small, "ops.jsonl", ["--table", "ops"]).trimEnd().split("\n");
  assert.deepEqual(
    rows.map((row) => JSON.parse(row)),
    call("trace.table", {}, small).results,
  );
});

test("in .tsv, a trace's text is neither a separator nor a formula", () => {
  const trace = scratchFile("a.log", "Kanata\t0004\nI\t0\t0\t0\nL\t0\t0\t=1,2\\nx\nR\t0\t0\t0\n");
  const [header, row, end] = exported(trace, "ops.tsv").split("\n");
  const cells = row.split("\t");
  assert.equal(cells.length, header.split("\t").length);
  assert.equal(cells[header.split("\t").indexOf("label")], "'=1,2 x");
  assert.equal(end, "");
});

test("a wrong call leaves no file, and never overwrites the trace", () => {
  const file = scratchPath("out.csv");
  assertRefused(run(["export", small]), /needs -o FILE.*\.csv \.tsv \.jsonl/);
  assertRefused(run(["export", small, "-o", `${file}.xls`]), /needs -o FILE/);
  assertRefused(run(["export", small, "-o", file, "--table", "x"]), /no table "x".*has: ops/);
  assertRefused(run(["export", small, "-o", `${file}.txt`]), /pipeline cannot be written as .txt/);
  assertRefused(run(["export", small, small, "-o", file]), /takes one trace/);
  assert.ok(!fs.existsSync(file) && !fs.existsSync(`${file}.txt`));
  const trace = scratchFile("trace.csv", fs.readFileSync(small));
  assertRefused(run(["export", trace, "-o", trace]), /the trace itself/);
});

test("diff needs two traces", () => {
  assertRefused(run(["diff", small]), /needs two traces/);
  assertRefused(run(["diff", "-", "-"]), /only once/);
});
