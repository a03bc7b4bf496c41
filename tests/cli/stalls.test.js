// The verbs on stall profiles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pick, warningCodes } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import {
  assertRefused,
  call,
  output,
  quirk,
  run,
  scratchPath,
  summary,
} from "../support/fermata.js";
import {
  cpuExample,
  folderOf,
  generateProfile,
  gpuExample,
  LISTING_REQUESTS,
  listingSample,
  shader,
  stallTable,
} from "../support/profiles.js";

const json = (...words) => JSON.parse(output([...words, "--json"]));
const rowsOf = ({ results }, ...names) => results.map((row) => names.map((name) => row[name]));
const sum = (rows, name) => rows.reduce((total, row) => total + row[name], 0);

const loop = [
  "send (8) r1 {$1}",
  "L0:",
  "sync.nop (1) {$1.dst}",
  "send (8) r1 {$1}",
  "while (8) L0",
];
const code = { "s/loop": shader(0, loop), "s/flat": shader(0x100) };
const before = folderOf({
  ...code,
  "t.csv": "offset,sbid,active\n10,61,1\n100,0,30\n110,0,5\n999,3,0\n",
});
const after = folderOf({ ...code, "t.csv": "offset,sbid,active\n10,11,1\n100,0,90\n" });

function exported(name, ...words) {
  const file = scratchPath(name);
  output([...words, "-o", file]);
  return fs.readFileSync(file, "utf8");
}

test("top ranks by shader, instruction or reason, and accounts for every sample", () => {
  const shaders = json("top", before, "--limit", "1");
  assert.deepEqual(pick(shaders, ["unit", "count", "unmatched"]), {
    unit: "samples",
    count: 2,
    unmatched: 3,
  });
  assert.deepEqual(rowsOf(shaders, "name", "cost", "share"), [["loop", 62, 0.62]]);
  assert.deepEqual(
    rowsOf(json("top", before, "--by", "instruction", "--reason", "active"), "name", "cost"),
    [
      ["flat@0x100", 30],
      ["flat@0x110", 5],
      ["loop@0x10", 1],
    ],
  );
  const reasons = json("top", before, "--by", "reason");
  assert.deepEqual(rowsOf(reasons, "name", "cost").slice(0, 2), [
    ["sbid", 64],
    ["active", 36],
  ]);
  assert.deepEqual(rowsOf(json("top", before, "--shader", "-LOO"), "name"), [["flat"]]);
  assert.match(output(["top", before]), /^2 results, in samples; unmatched: 3\n/);
});

test("--blame splits a wait's samples among its producers, and says that it estimates", () => {
  const blamed = json("top", before, "--blame", "--reason", "sbid");
  assert.deepEqual(rowsOf(blamed, "name", "cost", "measured"), [
    ["loop@0x0", 30.5, 0],
    ["loop@0x20", 30.5, 0],
  ]);
  assert.match(output(["top", before, "--blame"]), /Estimate.*loop@0x0 +30\.5 /s);
  const all = json("top", gpuExample, "--blame").results;
  assert.ok(Math.abs(sum(all, "cost") - summary(gpuExample).matched_samples) < 1e-6);
});

test("diff ranks changes by their size", () => {
  const columns = ["name", "before", "after", "change"];
  assert.deepEqual(rowsOf(json("diff", before, after), ...columns), [
    ["flat", 35, 90, 55],
    ["loop", 62, 12, -50],
  ]);
  assert.deepEqual(
    rowsOf(json("diff", before, after, "--by", "reason", "--limit", "2"), ...columns),
    [
      ["active", 36, 91, 55],
      ["sbid", 64, 11, -53],
    ],
  );
  assert.deepEqual(rowsOf(json("diff", before, after, "--by", "shader-reason"), "name", "change"), [
    ["flat: active", 55],
    ["loop: sbid", -50],
    ["loop: active", 0],
  ]);
  const other = folderOf({ "t.csv": stallTable({ 0: 4 }), fresh: shader(0) });
  assert.deepEqual(rowsOf(json("diff", after, other), ...columns, "relative").at(-1), [
    "fresh",
    0,
    4,
    4,
    null,
  ]);
  const astray = folderOf({ "t.csv": stallTable({ 8: 9 }), fresh: shader(0) });
  const lost = json("diff", other, astray);
  assert.deepEqual([lost.unmatched_before, lost.unmatched], [0, 9]);
  assert.match(output(["diff", before, after]), /flat +35 +90 +\+55 +157\.14%/);
});

test("wrong choices name the right ones", () => {
  assertRefused(run(["top", before, "--by", "line"]), /by must be shader, instruction, reason/);
  assertRefused(run(["top", before, "--reason", "cache"]), /reason must be all, active, sbid/);
  assertRefused(run(["top", cpuExample, "--blame"]), /blame moves sbid stalls/);
  assertRefused(
    run(["diff", before, quirk("threads.log")]),
    /listing cannot be compared with a pipeline/,
  );
  assertRefused(
    run(["render", before, "--shader", "x", "-o", scratchPath("a.svg")]),
    /no shader "x"/,
  );
});

test("search reads continuations and source lines, however a line is padded", () => {
  const stores = json(
    "search",
    "MsgDesc: ( store, a32",
    listingSample("classic-log"),
    "--shader",
    "asm.txt#1",
  );
  assert.deepEqual(rowsOf(stores, "offset"), [["0x158"], ["0x1b8"]]);
  const source = json("search", "--regex", "tmp\\[l\\] \\+=", listingSample("igc"));
  assert.deepEqual(rowsOf(source, "shader", "offset"), [["block_sum", "0x2a0"]]);
  assert.equal(json("search", "sync.bar (32) null", gpuExample).count, 2);
  assert.deepEqual(rowsOf(json("search", "0x370", gpuExample), "offset"), [["0x370"]]);
  assert.equal(json("search", "", gpuExample).count, summary(gpuExample).instructions);
});

test("perf's events each have a column, and source lines come from objdump -l", () => {
  const text = fs.readFileSync(path.join(cpuExample, "perf-script.txt"), "utf8").split("\n");
  const count = (pattern) => text.filter((line) => pattern.test(line)).length;
  const main = json("top", cpuExample).results.find(({ name }) => name === "main");
  assert.equal(main["cpu-clock:u"], count(/cpu-clock:u.* main\+/));
  assert.equal(main["page-faults:u"], count(/page-faults:u.* main\+/));
  assert.match(
    output(["top", cpuExample]),
    /Share +(cpu-clock:u +page-faults:u|page-faults:u +cpu-clock:u)/,
  );
  assert.match(call("trace.inspect", { shader: "chase" }, cpuExample).source, /^walk\.c:6/);
});

test("export writes the annotated listing, and tables", () => {
  const text = exported("a.txt", "export", before, "--blame");
  assert.match(text, /^100 samples, of which 3 match no instruction/);
  assert.match(text, /== loop.*== flat.*== Unmatched\n +3 +3\.00% +0x999 +no instruction there/s);
  assert.match(
    text,
    /^ +62 +62 +62\.00% +0x10 +sync\.nop \(1\) \{\$1\.dst\} +\[active 1, sbid 61\]$/m,
  );
  assert.match(text, /^ +30\.5 +0x20 +send/m);
  assert.match(
    exported("w.tsv", "export", before, "--table", "waits"),
    /\nloop\t0x10\t\$1\.dst\t0x0,0x20\t61\n$/,
  );
});

test("a profile of several replies is exported whole", () => {
  const folder = scratchPath("large");
  const total = generateProfile(folder, { shaders: 3, loops: 1700 });
  const rows = exported("a.jsonl", "export", folder)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual([rows.length, sum(rows, "cost")], [51000, total]);
  assert.equal(exported("b.txt", "export", folder).match(/ while /g).length, 5100);
});

test("render draws the hottest shader, or the ranking", () => {
  const texts = (...words) =>
    [...exported("a.svg", "render", ...words).matchAll(/>([^<]+)<\/text>/g)].map(
      ([, text]) => text,
    );
  const drawn = texts(before, "--blame");
  for (const text of [
    "loop: 62 of 100 samples",
    "sync.nop (1) {$1.dst}",
    "62.00%",
    "30.5",
    "L0:",
    "sbid",
  ])
    assert.ok(drawn.includes(text), text);
  assert.deepEqual(
    texts(before, "--shader", "flat", "--rows", "1:2").filter((text) => /^0x/.test(text)),
    ["0x110"],
  );
  assert.deepEqual(
    texts(before, "--view", "shaders").filter((text) => /^(loop|flat)$/.test(text)),
    ["loop", "flat"],
  );
});

for (const format of ["ustar", "gnu", "pax"]) {
  test(`a ${format} tar counts as a folder, whatever else is in it`, () => {
    const deep = "d".repeat(60);
    const cwd = folderOf({
      [`${deep}/${deep}/z-CS`]: shader(0),
      "b/z-CS": shader(0x100),
      "b/._z-CS": shader(0x200),
      "b/blob": Buffer.alloc(3000, 1),
      "t.csv": stallTable({ 0: 5, 256: 5 }),
    });
    fs.symlinkSync("/nowhere", path.join(cwd, "b/link"));
    fs.linkSync(path.join(cwd, "b/blob"), path.join(cwd, "b/hard"));
    execFileSync("mkfifo", [path.join(cwd, "b/pipe")]);
    const tar = scratchPath("all.tar");
    execFileSync("tar", ["cf", tar, `--format=${format}`, "t.csv", deep, "b"], { cwd });
    assert.deepEqual(rowsOf(json("top", tar), "name", "cost"), [
      ["b/z-CS", 5],
      [`${deep}/${deep}/z-CS`, 5],
    ]);
    assert.equal(json("summary", "-s", tar, "-c", path.join(after, "t.csv")).samples, 102);

    const bytes = fs.readFileSync(tar);
    fs.writeFileSync(tar, bytes.subarray(0, bytes.indexOf("0x00000010") + 5));
    assert.deepEqual([summary(tar).instructions, warningCodes(summary(tar))], [1, ["truncated"]]);
  });
}

test("the module gives the native answers", (context) =>
  compareEngines(
    context,
    [gpuExample, cpuExample, listingSample("classic-log"), listingSample("igc")].map((file) => ({
      name: path.basename(file),
      file,
    })),
    { requests: LISTING_REQUESTS },
  ));
