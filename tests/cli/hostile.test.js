// Files that are small, but shaped so that a plain reading of them would take minutes or gigabytes;
// and the limits of every kind but pipelines, whose own are in tests/c/limits_test.c.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { VfdWriter } from "../../examples/vftrace/writer.js";
import { runCapped } from "../support/capped.js";
import {
  assertRefused,
  root,
  scratchFile,
  scratchFolder,
  scratchPath,
} from "../support/fermata.js";

const LONG_NAME = "n".repeat(1 << 20);
const REPEATS = /it repeats long names to over 500 times its own size/;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const members = (count, make) => Object.fromEntries(times(count, make));
const fileOf = (content) => scratchFile("hostile", content);
const jsonFile = (value) => fileOf(JSON.stringify(value));

function ask(method, params, file) {
  const { status, stdout, stderr } = runCapped(["call", method, JSON.stringify(params), file]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** The file opens with just these warnings, and the figures that are given. */
function assertOpens(file, codes, figures = {}) {
  const summary = ask("trace.summary", {}, file);
  assert.deepEqual(
    summary.warnings.map(({ code }) => code),
    codes,
  );
  for (const [name, value] of Object.entries(figures)) assert.equal(summary[name], value, name);
}

// Timelines

test("a Chrome event of over 64 MiB is skipped", () => {
  const range = (name) => ({ ph: "X", ts: 1, dur: 1, name });
  assertOpens(jsonFile([range("a"), range(LONG_NAME.repeat(64)), range("b")]), ["bad-json"], {
    ranges: 2,
  });
});

test("a counter's long name, for each of many series", () => {
  const event = {
    ph: "C",
    ts: 1,
    name: LONG_NAME.slice(0, 1 << 18),
    args: members(20000, (i) => [`s${i}`, 1]),
  };
  assertRefused(runCapped(["summary", jsonFile([event])]), REPEATS);
});

test("arrows among thousands of ranges that overlap", () => {
  const ranges = times(9000, () => ({ ph: "X", ts: 0, dur: 0, name: "a" }));
  const flows = times(9000, (ts) => ({ ph: ts ? "t" : "s", ts: 0, id: 1 }));
  assertOpens(jsonFile([...ranges, ...flows]), ["too-many-lanes"], { ranges: 9000 });
});

test("both ends of a range have many arguments", () => {
  const edge = (ph, first) => ({
    ph,
    ts: first,
    name: "a",
    args: members(60000, (i) => [`k${first + i}`, ph]),
  });
  const { results } = ask("trace.table", {}, jsonFile([edge("B", 0), edge("E", 1)]));
  const merged = JSON.parse(results[0].arguments);
  assert.deepEqual([Object.keys(merged).length, merged.k0, merged.k1], [60001, "B", "E"]);
});

test("a long registered string, in many categories", () => {
  const line = (data) => JSON.stringify({ id: "a", timestamp: 1, data });
  const message = { RegisteredHandle: 1 };
  const marks = times(20000, (category) =>
    line({ Mark: { domain: 0, attributes: { category, message } } }),
  );
  const registered = line({ RegisterString: { domain: 0, handle: 1, string: LONG_NAME } });
  assertOpens(fileOf([...marks, registered].join("\n")), [], { marks: 20000 });
});

test("a recording that repeats a long name", () => {
  const sample = fs.readFileSync(path.join(root, "tests/data/recording/version-1.fermata"));
  const [header, block] = [sample.subarray(0, 64), Buffer.from(sample.subarray(4096, 4096 + 32))];
  const [thread, mark] = [1, 0x80 | 8];
  const named = Buffer.from([thread, 0, 1, mark, 0, 0x80, 0x80, 0x80, 0x02]);
  // 0x95 0x01 is the message at byte 37 of the block, once more.
  const repeats = Buffer.alloc(4 * 50000, Buffer.from([mark, 0, 0x95, 0x01]));
  const records = Buffer.concat([named, Buffer.from(LONG_NAME), repeats]);
  const size = block.length + records.length;
  block.writeUInt32LE(size, 20);
  block.writeBigUInt64LE(BigInt(size), 24);
  assertRefused(runCapped(["summary", fileOf(Buffer.concat([header, block, records]))]), REPEATS);
});

function databaseOf(strings, rowCount) {
  const file = scratchPath("hostile.sqlite");
  const numbers = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rowCount})`;
  const script = `CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS ${numbers} SELECT i AS start, i + 1 AS end, i AS shortName FROM n;
    ${strings(numbers)};`;
  execFileSync("sqlite3", [file], { input: script });
  return file;
}

test("a database whose strings have no key", () => {
  const file = databaseOf(
    (numbers) =>
      `CREATE TABLE StringIds AS ${numbers} SELECT i AS id, 'k' AS value FROM n UNION ALL SELECT 1, 'k'`,
    40000,
  );
  assertOpens(file, [], { kernels: 40000 });
});

test("a database that repeats a long name", () => {
  const file = databaseOf(
    () => `CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value);
    INSERT INTO StringIds VALUES (1, hex(zeroblob(100000)));
    UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET shortName = 1`,
    20000,
  );
  assertRefused(runCapped(["summary", file]), REPEATS);
});

// MPI runs

function rankFile(bytes) {
  return scratchFile("hostile_0.vfd", bytes);
}

test("calls nest beyond the limit, in a whole file and in a killed one", () => {
  const writer = new VfdWriter();
  const deepest = writer.stack(times(4100, (i) => `f${i}`).join(";"));
  for (let stack = 1; stack <= deepest; stack++) writer.enter(stack, stack);
  assertOpens(rankFile(writer.kill()), ["unfinished", "deep-stack"], { function_samples: 4100 });
  assertOpens(rankFile(writer.finish(5000)), ["deep-stack"], { function_samples: 4101 });
});

test("samples that each open hundreds of calls", () => {
  const writer = new VfdWriter();
  const stacks = ["a", "b"].map((name) => writer.stack(times(1000, () => name).join(";")));
  for (let time = 1; time <= 100; time++) writer.enter(stacks[time % 2], time);
  assertOpens(rankFile(writer.finish(200)), ["too-many-calls"]);
});

test("a run has up to 16,777,216 ranks, and a rank up to 256 counters", () => {
  const counters = (count) => times(count, (i) => ({ name: `c${i}`, symbol: `c${i}` }));
  const fileWith = (options) =>
    rankFile(
      new VfdWriter(options).finish(
        9,
        options.counters?.map(() => 0),
      ),
    );
  assertOpens(fileWith({ ranks: 1 << 24, counters: counters(256) }), ["missing-ranks"], {
    counters: 256,
  });
  for (const options of [{ ranks: (1 << 24) + 1 }, { counters: counters(257) }]) {
    assertRefused(runCapped(["summary", fileWith(options)]), /its header is .*damaged/);
  }
});

// Stall profiles

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, lines] of Object.entries(files))
    fs.writeFileSync(path.join(folder, name), lines.join("\n"));
  return folder;
}

test("a source file's long name, on many lines", () => {
  const file = fileOf(
    `//.kernel a\n// File: ${LONG_NAME}\n${"// Line 1\nmov (1) a\n".repeat(5000)}`,
  );
  assertOpens(file, ["no-table"], { instructions: 5000 });
});

test("a tar entry's long name, for many shaders", () => {
  const folder = folderOf({
    log: times(5000, (i) => `Dumping shader asm for CS (1):\n0x0: mov(1) a${i}`),
  });
  const file = scratchPath("hostile.tar");
  const renaming = `--transform=s/log/${"n".repeat(120000)}/`;
  execFileSync("tar", ["cf", file, renaming, "-C", folder, "log"]);
  const { results } = ask("trace.table", { limit: 1 }, file);
  assert.ok(results[0].shader.length < 1100);
});

test("a function is held against 1,024 binaries' samples of its name", () => {
  const sample = (i) => `a 1 1.0: 1 cycles:      55d000001000 f+0x0 (/bin${i})`;
  const listing = (i) => [
    `bin${i}:     file format elf64-x86-64`,
    "0000000000001000 <f>:",
    "    1000:\tnop",
  ];
  const folder = folderOf({ perf: times(1025, sample), code: [0, 1].flatMap(listing) });
  assertOpens(folder, [], { samples: 1025, matched_samples: 1 });
});

test("a wait's producer is sought 16,384 steps back", () => {
  const producersAfter = (count) => {
    const lines = [
      "send(16) a { $1 };",
      ...times(count, () => "mov(16) a;"),
      "mov(16) a { $1.dst };",
    ];
    const file = fileOf(lines.map((line, i) => `0x${(16 * i).toString(16)}: ${line}`).join("\n"));
    return ask("trace.table", { table: "waits" }, file).results[0].producers;
  };
  assert.deepEqual([producersAfter(16383), producersAfter(16384)], ["0x0", ""]);
});

// Compiler graphs

const compiled = (phases, tables) => jsonFile({ function: "f", phases, ...tables });

test("a function has up to 4,096 phases", () => {
  const phase = { name: "g", type: "graph", data: { nodes: [{ id: 0, opcode: "A" }], edges: [] } };
  assertOpens(compiled(times(4096, () => phase)), [], { compiler_phases: 4096 });
  assertOpens(compiled(times(4097, () => phase)), ["damaged"], { compiler_phases: 4096 });
});

test("many short sequences after a long one", () => {
  const operand = { text: "v1" };
  const sequence = (count) => ({
    name: "s",
    type: "sequence",
    blocks: [
      {
        id: 0,
        instructions: [
          { id: 0, outputs: [operand] },
          { id: 1, inputs: times(count, () => operand) },
        ],
      },
    ],
  });
  assertOpens(compiled([sequence(50000), ...times(4000, () => sequence(0))]), [], {
    compiler_phases: 4001,
  });
});

test("a function has up to 4,096 inlined calls, and they can be searched", () => {
  const file = compiled([], {
    sources: members(4000, (id) => [id, { sourceText: `a${id}`, startPosition: 0 }]),
    inlinings: members(4097, (id) => [id, { sourceId: id }]),
  });
  assertOpens(file, ["too-many-inlinings"], { inlinings: 4096 });
  assert.equal(ask("trace.search", { pattern: "a3999" }, file).count, 1);
});
