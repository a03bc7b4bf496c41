// MPI runs that were killed, or whose files are damaged, missing or mixed up.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { VfdWriter } from "../../examples/vftrace/writer.js";
import { pick, warningCodes } from "../support/answers.js";
import { assertRefused, call, output, run, scratchFile, summary } from "../support/fermata.js";
import { folderOf } from "../support/ranks.js";

const counters = [{ name: "faults", symbol: "f" }];
/** Of version 3's long layout. */
const AT = {
  rank: 88,
  stackCount: 112,
  samplesOffset: 124,
  stacksOffset: 132,
  tablesOffset: 148,
  samples: 156,
};
const MESSAGE_AT = AT.samples + 16;

function begun(rank, options = {}) {
  const writer = new VfdWriter({ rank, ranks: 3, ...options });
  const stack = writer.stack("main*");
  const values = (value) =>
    options.counters ? [value, ...(options.layout === "v2" ? [0] : [])] : [];
  return writer
    .enter(stack, 1000, values(5))
    .send({ stack, peer: 0, count: 2, start: 2000, end: 3000 })
    .exit(stack, 9000, values(12));
}
const sound = (rank, options) => begun(rank, options).finish(10000, options?.counters ? [12] : []);

function patched(offset, value, bytes = sound(1)) {
  bytes.writeInt32LE(value, offset < 0 ? bytes.length + offset : offset);
  return bytes;
}

const damages = [
  ["an empty file", Buffer.alloc(0), 2, ["empty-file", "missing-ranks"]],
  ["bytes of anything", Buffer.from("not a trace at all"), 2, ["damaged-rank", "missing-ranks"]],
  ["a cut header", sound(1).subarray(0, 100), 2, ["damaged-rank", "missing-ranks"]],
  ["a length beyond the file", patched(22, 2 ** 31 - 1), 2, ["damaged-rank", "missing-ranks"]],
  ["a rank beyond the job", patched(AT.rank, 3), 2, ["damaged-rank", "missing-ranks"]],
  [
    "samples that are not after the header",
    patched(AT.samplesOffset, 160),
    2,
    ["damaged-rank", "missing-ranks"],
  ],
  ["a file cut within its samples", sound(1).subarray(0, MESSAGE_AT + 60), 3, ["truncated"]],
  ["more stacks than bytes", patched(AT.stackCount, -1), 3, ["bad-stacks"]],
  ["stacks before the samples", patched(AT.stacksOffset, 8), 3, ["bad-stacks"]],
  ["a stack that calls itself", patched(-18, 1), 3, ["bad-stacks"]],
  ["an unknown stack", patched(AT.samples + 4, 2), 3, ["bad-stack"]],
  ["a message's unknown stack", patched(MESSAGE_AT + 44, -5), 3, ["bad-stack"]],
  ["a peer beyond the job", patched(MESSAGE_AT + 8, 3), 3, ["bad-peer"]],
  ["a negative size", patched(MESSAGE_AT + 16, -2), 3, ["bad-message"]],
  ["a message that ends before it starts", patched(MESSAGE_AT + 36, 1), 3, ["bad-time"]],
  ["an unknown kind of record", patched(MESSAGE_AT, 7), 3, ["bad-record"]],
  ["another layout", sound(1, { layout: "v2" }), 3, ["mixed-runs"]],
  ["another number of ranks", sound(1, { ranks: 8 }), 3, ["mixed-runs"]],
  ["another day", sound(1, { date: "Fri Jan  2 12:00:00 2026" }), 3, ["mixed-runs"]],
  ["a rank twice", sound(2), 2, ["mixed-runs", "missing-ranks"]],
];

for (const [name, bytes, ranks, codes] of damages) {
  test(`${name} is named, and the other ranks open`, () => {
    const figures = summary(
      folderOf({ "a_0.vfd": sound(0), "a_1.vfd": bytes, "a_2.vfd": gzipSync(sound(2)) }),
    );
    assert.deepEqual([figures.ranks, warningCodes(figures)], [ranks, codes]);
    assert.match(JSON.stringify(figures.warnings[0]), /a_1\.vfd/);
  });
}

test("a list of files is one run, whatever is wrong with one, and what it lacks is named", () => {
  const ranks = 9;
  const folder = folderOf({
    "a_0.vfd": sound(0, { ranks }),
    "a_1.vfd": "",
    "a_4.vfd": sound(4, { ranks }),
    "a_6.vfd": sound(6, { ranks }),
  });
  const figures = JSON.parse(
    output(["summary", "--json", ...fs.readdirSync(folder).map((name) => path.join(folder, name))]),
  );
  assert.equal(figures.warnings[1].message, "6 of 9 ranks are missing: 1 to 3, 5, 7 to 8");
});

test("what no release wrote is refused, or converted", () => {
  assertRefused(
    run(["summary", scratchFile("old.bin", patched(0, 1, sound(0, { layout: "v2" })))]),
    /version 1/,
  );
  assertRefused(
    run(["summary", scratchFile("a_1.vfd", patched(AT.samplesOffset, 160))]),
    /never released/,
  );
  const inMicroseconds = sound(0, { ranks: 1 });
  inMicroseconds.writeDoubleLE(0.01, 96);
  const figures = summary(scratchFile("a_0.vfd", inMicroseconds));
  assert.deepEqual([figures.duration, warningCodes(figures)], ["10000000", ["old-snapshot"]]);
});

test("counters whose names are lost get numbers", () => {
  const file = scratchFile(
    "a_0.vfd",
    patched(AT.tablesOffset, 9999, sound(0, { ranks: 1, counters })),
  );
  assert.deepEqual(warningCodes(summary(file)), ["bad-counters"]);
  assert.equal(call("trace.table", { table: "counters" }, file).results[0].counter1, 7);
});

const killings = [
  ["a_77.tmpvfd", { layout: "v3-short" }, -1],
  ["a_77.tmpvfd", { counters }, -1, "counter1"],
  ["a_2.vfd", { layout: "v2", counters }, 2, "f"],
];

for (const [name, options, rank, symbol] of killings) {
  test(`a killed run keeps its whole records: ${JSON.stringify(options)}`, () => {
    const file = scratchFile(name, Buffer.concat([begun(2, options).kill(), Buffer.alloc(30)]));
    const figures = summary(file);
    assert.deepEqual(pick(figures, ["stacks", "function_samples", "bytes_sent"]), {
      stacks: 0,
      function_samples: 2,
      bytes_sent: 16,
    });
    assert.deepEqual(warningCodes(figures), ["unfinished"]);
    const [row] = call("trace.table", { table: "tree", formula: symbol }, file).results;
    assert.deepEqual(
      [row.name, row.total, row.slowest_rank, row.accuracy],
      ["stack 1", "8000", rank, "estimated"],
    );
    if (symbol) assert.equal(row.value, options.layout === "v2" ? 12 : 7);
  });
}

test("the nameless stacks of two ranks are not taken for one function", () => {
  const folder = folderOf({ "a_7.tmpvfd": begun(0).kill(), "a_8.tmpvfd": begun(1).kill() });
  assert.equal(call("trace.table", { table: "tree" }, folder).count, 2);
});

test("a rank that has lost its names is compared with no other, and its messages are not all", () => {
  const folder = folderOf({
    "a_0.vfd": sound(0),
    "a_1.vfd": sound(1).subarray(0, MESSAGE_AT + 70),
    "a_2.vfd": sound(2),
  });
  const rows = call("trace.table", { table: "tree" }, folder).results;
  assert.deepEqual(
    rows.map((row) => [row.name, row.minimum, row.mean, row.maximum]),
    ["main", "stack 1"].map((name) => [name, "8000", "8000", "8000"]),
  );
  assert.equal(summary(folder).imbalanced_function, null);
  assert.deepEqual(
    call("trace.top", { by: "imbalance" }, folder).results.map(({ name, cost }) => [name, cost]),
    [["main", 0]],
  );
  assert.match(call("ui.cell", {}, folder).figures, /\(estimated\)/);
});
