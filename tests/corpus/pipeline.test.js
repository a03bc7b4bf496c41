// Real traces with known answers, from the folder that $FERMATA_CORPUS names.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { assertColumns, expectedRows } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import { output, summary } from "../support/fermata.js";
import { assertSameSummaries } from "../support/round_trip.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const folder = path.resolve(process.env.FERMATA_CORPUS, "pipeline");
const rows = expectedRows(folder);

for (const { name, file, columns } of rows) {
  test(`the known answers of ${name}`, () => assertColumns(summary(file), columns));
}

test("each, written as a Kanata log, reads back to the same summary", () => {
  assertSameSummaries(rows.map(({ file }) => file));
});

/** Each list is for branches, jumps and stores. */
const statistics = {
  "rsd-dhrystone.log.gz": {
    flushes: 33,
    misses: [25, 7, 0],
    flushed: [352, 19, 0],
    retired: [575, 47, 797],
    ipc: "0.7983",
  },
  "gem5-riscv-2019.out.zst": {
    flushes: 477,
    misses: [136, 77, 2],
    flushed: [1560, 325, 18],
    retired: [309, 142, 157],
    ipc: "0.1464",
  },
  "sargantana-add.log": {
    flushes: 55,
    misses: [1, 4, 1],
    flushed: [1, 4, 1],
    retired: [72, 5, 1],
    ipc: "0.32375",
  },
};
for (const [name, expected] of Object.entries(statistics)) {
  test(`the statistics of ${name}`, () => {
    const { flushes, flush_causes: causes, ipc } = summary(path.join(folder, name));
    const byCause = (column) =>
      ["branch", "jump", "store"].map((cause) => causes.find((row) => row.cause === cause)[column]);
    const found = {
      flushes,
      misses: byCause("misses"),
      flushed: byCause("flushed_ops"),
      retired: byCause("retired"),
      ipc: ipc.toFixed(expected.ipc.length - "0.".length),
    };
    assert.deepEqual(found, expected);
    const rates = expected.misses.map((misses, index) => misses / expected.retired[index]);
    assert.deepEqual(byCause("miss_rate"), rates);
  });
}

function longestOfRsd(query) {
  const file = path.join(folder, "rsd-dhrystone.log.gz");
  return JSON.parse(output(["query", query, "--sort", "longest", "--json", file]));
}

test("the long stalls of RSD", () => {
  const { count, results } = longestOfRsd("phase=stl & duration>=10");
  assert.deepEqual([count, results[0].elapsed, results[0].source.op], [269, "27", "4"]);
});

test("from the loads of RSD to its branches", () => {
  const { count, results } = longestOfRsd("from=X & instr=lw -> to=X & instr=bne");
  const { elapsed, source, target } = results[0];
  assert.deepEqual([count, elapsed, source.op, target.op], [299, "598", "717", "796"]);
  assert.ok(results.at(-1).elapsed >= 0);
});

const top = (name, ...words) =>
  JSON.parse(output(["top", "--json", path.join(folder, name), ...words]));

test("the longest gaps and the costliest addresses of RSD", () => {
  const { retirement_gaps: gaps } = summary(path.join(folder, "rsd-dhrystone.log.gz"));
  assert.deepEqual(
    gaps.slice(0, 3).map(({ op, cycles }) => `${op}: ${cycles}`),
    ["673: 40", "4: 31", "608: 29"],
  );
  const { results } = top("rsd-dhrystone.log.gz", "--dispatch-stage", "Ds", "--limit", "2");
  assert.deepEqual(
    results.map(({ name, cost }) => `${name}: ${cost}`),
    ["0x21dc: 307", "0x21d8: 251"],
  );
});

test("a deadlock names its stuck op", () => {
  const { remark, results } = top("bluespec-deadlock.log.zst");
  assert.match(remark, /^Op 53 may be stuck/);
  assert.deepEqual([results[0].name, results[0].op, results[0].cost], ["0x1070", "53", 9788]);
});

test("none differs from itself", () => {
  for (const { name, file } of rows) {
    const diff = JSON.parse(output(["diff", "--json", file, file]));
    assert.deepEqual([diff.count, diff.only_before, diff.unaligned], [0, 0, []], name);
  }
});

test("the WebAssembly module gives the native answers", (context) => compareEngines(context, rows));
