import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { assertColumns, assertModelAnswers, expectedRows, pick } from "../support/answers.js";
import { modelTrace, output, quirk, root, run, summary } from "../support/fermata.js";

for (const { name, file, columns } of expectedRows(path.join(root, "tests/data/pipeline"))) {
  test(`the known answers of ${name}`, () => assertColumns(summary(file), columns));
}

const variations = [{}, { threads: 1, bare: true }, { "stuck-first-op": true, stall: "9000:500" }];
for (const format of ["kanata", "o3"]) {
  for (const options of variations) {
    test(`the model's answers: ${format} ${JSON.stringify(options)}`, () => {
      const { file, answers } = modelTrace({ format, ...options });
      const found = summary(file);
      assertModelAnswers(found, answers);
      assert.equal(found.ipc, answers.retired / (answers.last_cycle - answers.first_cycle));
      const flushed = found.flush_causes.reduce((sum, cause) => sum + cause.flushed_ops, 0);
      assert.equal(flushed, answers.flushed);
    });
  }
}

test("JSON has cycles as strings, counts as numbers, and null for the unknown", () => {
  const expected = {
    schema: 1,
    kind: "pipeline",
    format: "kanata",
    ops: 0,
    last_cycle: "0",
    ipc: null,
    warnings: [],
  };
  assert.deepEqual(pick(summary(quirk("header-only.log")), Object.keys(expected)), expected);
});

const two = [quirk("threads.log"), quirk("o3-store.out")];

test("JSON is one object a line, in the order given", () => {
  const lines = output(["summary", "--json", ...two]).split(/(?<=\n)/);
  const files = lines.map((line) => JSON.parse(line).file);
  assert.deepEqual(files, two);
});

test("CSV has one header, and the values of the JSON", () => {
  const lines = output(["summary", "--csv", ...two]).split(/(?<=\n)/);
  const [header, ...rows] = lines.map((line) => line.trimEnd().split(","));
  const expected = two.map((file) => {
    const found = summary(file);
    return header.map((name) => String(found[name] ?? ""));
  });
  assert.ok(header.includes("ipc"));
  assert.deepEqual(rows, expected);
});

test("text is aligned, and has a table of threads only where there are several", () => {
  const [several, single] = two.map((file) => output(["summary", file]));
  assert.match(several, /^Ops {10}3\nRetired {6}2\n/m);
  assert.match(several, /^Flushes by estimated cause \(threads mixed/m);
  assert.match(several, /^Thread {2}Ops {2}Retired.*\n {5}0 {4}1 {8}1 .*\n {5}3 {4}2 {8}1 /m);
  assert.doesNotMatch(single, /^Thread {2}/m);
});

test("--ticks-per-cycle replaces the measured clock", () => {
  const names = ["ticks_per_cycle", "first_cycle"];
  const measured = summary(quirk("o3-store.out"));
  const given = summary(quirk("o3-store.out"), ["--ticks-per-cycle", "250"]);
  assert.deepEqual(pick(measured, names), { ticks_per_cycle: 500, first_cycle: "10" });
  assert.deepEqual(pick(given, names), { ticks_per_cycle: 250, first_cycle: "20" });
});

test("a warning names its line on stderr, and is counted in the JSON", () => {
  const file = quirk("second-end.log");
  const { status, stdout, stderr } = run(["summary", "--json", file]);
  const [{ code, count, message }] = JSON.parse(stdout).warnings;
  assert.deepEqual({ status, code, count }, { status: 0, code: "second-end", count: 3 });
  assert.equal(stderr, `${file}:9: warning: ${message} (and 2 more) [second-end]\n`);
});

test("--strict turns a warning into status 1, and still prints", () => {
  const warned = run(["summary", "--strict", quirk("second-end.log")]);
  assert.equal(warned.status, 1);
  assert.match(warned.stdout, /^Warnings +3$/m);
  assert.equal(run(["summary", "--strict", quirk("threads.log")]).status, 0);
});

test("a path that fails gives status 2, and does not stop the others", () => {
  const paths = [quirk("missing.log"), quirk("second-end.log")];
  const { status, stdout, stderr } = run(["summary", "--strict", "--csv", ...paths]);
  assert.equal(status, 2);
  assert.match(stderr, /missing\.log: no such file/);
  assert.match(stdout, /^file,.*\n.*second-end\.log,.*\n$/);
});
