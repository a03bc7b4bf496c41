// A pipeline, or part of it, as a Kanata log, a page and tables.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { expectedRows, pick } from "../support/answers.js";
import {
  assertRefused,
  call,
  modelTrace,
  output,
  quirk,
  root,
  run,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";
import { annotatedTrace, comment, marker, textsOf } from "../support/notes.js";
import { exportedPage } from "../support/page.js";
import { assertSameSummaries, exportedRows, exportTo } from "../support/round_trip.js";

const kanata = modelTrace({ ops: 3500, "stuck-first-op": true, stall: "2000:500" }).file;
const o3 = modelTrace({ ops: 3500, format: "o3" }).file;

function without(names, rows) {
  return rows.map((row) =>
    Object.fromEntries(Object.entries(row).filter(([name]) => !names.includes(name))),
  );
}

function log(...lines) {
  return scratchFile("a.log", ["Kanata 0004", ...lines, ""].join("\n").replaceAll(" ", "\t"));
}

test("every quirk, and the model in both formats, reads back to the same summary", () => {
  const quirks = expectedRows(path.join(root, "tests/data/pipeline")).map(({ file }) => file);
  assertSameSummaries([...quirks, kanata, o3]);
});

test("ops, phases, texts and dependencies read back as they were", () => {
  const copy = exportTo("copy.kanata", kanata);
  for (const table of ["ops", "phases"]) {
    const [after, before] = [copy, kanata].map((file) => exportedRows(file, table));
    assert.deepEqual(without(["line"], after), without(["line"], before));
  }
  for (const row of [0, 1024, 3000]) {
    const [after, before] = [copy, kanata].map((file) => call("trace.inspect", { row }, file));
    assert.deepEqual(without(["line"], [after]), without(["line"], [before]));
  }
});

test("lines after an op's end, and text of several lines, keep their meaning", () => {
  const lines = ["C= -2", "I 7 1 3", "L 7 0 a\\nb", "L 7 1 m", "S 7 0 F", "L 7 2 n", "C 2"];
  lines.push("R 7 5 1", "S 7 1 late", "C 1", "E 7 0 F", "C 4");
  assert.equal(
    fs.readFileSync(exportTo("copy.log", log(...lines)), "utf8"),
    fs.readFileSync(log(...lines), "utf8"),
  );
});

test("gem5's debug lines become metadata and arrows", () => {
  const original = quirk("o3-debug-lines.out");
  const copy = exportTo("copy.log", original);
  const [after, before] = [copy, original].map((file) => call("trace.inspect", { row: 2 }, file));
  const notes = ({ phases }) => phases.map(({ stage, metadata }) => [stage, metadata]);
  assert.deepEqual(notes(after), notes(before));
  assert.ok(before.dependencies.length > 0);
  assert.deepEqual(after.dependencies, before.dependencies);
});

test("a log is the same in however many pieces it is asked for", () => {
  const piece = (offset, limit) =>
    output(["call", "trace.document", JSON.stringify({ offset, limit }), o3]);
  assert.equal(
    piece(0, 1) + piece(1, 2047) + piece(2048, 9999),
    fs.readFileSync(exportTo("copy.log", o3), "utf8"),
  );
});

test("--rows and --cycles keep whole ops, the same in a log and in the tables", () => {
  const ops = exportedRows(kanata, "ops");
  const phases = exportedRows(kanata, "phases");
  const isAlive = (op, first, end) => op.fetch_cycle < end && (op.end_cycle ?? Infinity) >= first;
  const cuts = [
    [["--rows", "1000:2100"], ({ row }) => row >= 1000 && row < 2100],
    [["--cycles", "1500:1600"], (op) => isAlive(op, 1500, 1600)],
    [
      ["--cycles", "900:", "--rows", "5:3000"],
      (op) => isAlive(op, 900, 1e9) && op.row >= 5 && op.row < 3000,
    ],
  ];
  for (const [words, holds] of cuts) {
    const expected = ops.filter(holds);
    const rows = new Set(expected.map(({ row }) => row));
    assert.ok(expected.length > 0);
    assert.deepEqual(exportedRows(kanata, "ops", words), expected);
    assert.deepEqual(
      exportedRows(kanata, "phases", words),
      phases.filter(({ row }) => rows.has(row)),
    );
    const cut = exportTo("cut.log", kanata, [...words]);
    const moved = ["row", "line", "cycles"];
    assert.deepEqual(without(moved, exportedRows(cut, "ops")), without(moved, expected));
    assert.deepEqual(summary(cut).warnings, []);
    const ids = new Set(expected.map(({ op }) => op));
    const links = [...fs.readFileSync(cut, "utf8").matchAll(/^W\t\d+\t(\d+)/gm)];
    assert.ok(links.length > 0 && links.every(([, producer]) => ids.has(producer)));
  }
});

test("where ids are reused, a cut-out numbers ops by row and so keeps their order", () => {
  const ops = [0, 1, 2, 0, 1].flatMap((id, row) => [
    `I ${id} ${id} 0`,
    `L ${id} 0 r${row}`,
    "C 1",
    `R ${id} 0 0`,
  ]);
  const rows = exportedRows(exportTo("cut.log", log(...ops), ["--rows", "2:"]), "ops");
  assert.deepEqual(
    rows.map(({ op, label }) => `${op} ${label}`),
    ["2 r2", "3 r3", "4 r4"],
  );
});

test("the name's ending compresses", () => {
  const cases = [
    ["a.log.gz", "a.log", "gzip"],
    ["a.kanata.ZST", "a.log", "zstd"],
    ["a.gz", "a.log", "gzip"],
    ["a.csv.zst", "a.csv", "zstd"],
  ];
  for (const [name, plain, program] of cases) {
    const input = fs.readFileSync(exportTo(name, kanata));
    const unpacked = execFileSync(program, ["-dc"], { input, maxBuffer: 1 << 28 });
    assert.ok(unpacked.equals(fs.readFileSync(exportTo(plain, kanata))), name);
  }
});

test("a page of a cut-out has its ops and its notes, and no others", () => {
  const { file } = annotatedTrace();
  const put = [comment("inside"), { ...comment("outside"), ...marker("0", "10"), type: "comment" }];
  call("notes.change", { put }, file);
  const [trace, ...others] = exportedPage([file, "--rows", "2:4"]).traces;
  assert.deepEqual([trace.name, others], ["run.log (rows 2:4)", []]);
  assert.equal(
    trace.members[0].bytes.toString(),
    fs.readFileSync(exportTo("cut.log", file, ["--rows", "2:4"]), "utf8"),
  );
  assert.deepEqual(textsOf(JSON.parse(trace.notes.document)), ["inside"]);
  assert.deepEqual(textsOf(call("notes.list", {}, file)), ["inside", "outside"]);
});

test("SQLite finds the summary's totals in the tables", () => {
  const [ops, phases] = ["ops", "phases"].map((table) =>
    exportTo(`${table}.csv`, kanata, ["--table", table]),
  );
  const query = `SELECT count(*) AS ops, sum(status = 'retired') AS retired,
    sum(status = 'flushed') AS flushed, sum(end_cycle = '') AS incomplete,
    count(DISTINCT thread) AS threads, '' || min(0 + fetch_cycle) AS first_cycle,
    (SELECT count(*) FROM phases JOIN ops USING (row)) AS phases FROM ops`;
  const imports = [`.import --csv ${ops} ops`, `.import --csv ${phases} phases`];
  const [totals] = JSON.parse(execFileSync("sqlite3", ["-json", ":memory:", ...imports, query]));
  assert.deepEqual(totals, pick(summary(kanata), Object.keys(totals)));
});

test("the guide has every column of both tables", () => {
  const guide = fs.readFileSync(path.join(root, "docs/scripts.md"), "utf8");
  for (const table of ["ops", "phases"]) {
    const { columns } = call("trace.table", { table }, quirk("threads.log"));
    for (const { name } of columns) assert.ok(guide.includes(`\`${name}\``), name);
  }
});

test("a cut-out that cannot be made says why, and leaves no file", () => {
  const folder = path.dirname(scratchPath("a"));
  const refuse = (trace, name, words, pattern) =>
    assertRefused(run(["export", trace, "-o", path.join(folder, name), ...words]), pattern);
  const small = quirk("threads.log");
  refuse(small, "a.log", ["--rows", "9:12"], /no op lies in that part; the trace has rows 0:3 /);
  refuse(small, "a.csv", ["--cycles", "5:2"], /cycles must be a range A:B/);
  refuse(small, "a.html.gz", [], /a page is compressed within/);
  refuse(small, "a.html", ["--rows", "0:2", "--link", "#file=a"], /--link cannot go with --rows/);
  const timeline = path.join(root, "examples/zoom/zoom.fermata.gz");
  refuse(timeline, "a.csv", ["--rows", "0:2"], /--rows does not apply to the table "ranges"/);
  refuse(timeline, "a.html", ["--rows", "0:2"], /cut a pipeline, and this is a timeline/);
  assert.deepEqual(fs.readdirSync(folder), []);
});
