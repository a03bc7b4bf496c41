// Which files make which traces.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { warningCodes } from "../support/answers.js";
import {
  asOrdinaryUser,
  assertRefused,
  call,
  output,
  quirk,
  run,
  summary,
} from "../support/fermata.js";
import { folderOf, shader, stallTable } from "../support/profiles.js";

const table = stallTable({ 0: 5, 256: 7 });
const pipeline = fs.readFileSync(quirk("threads.log"));

/** A line for each trace: its name below `cwd`, its shaders, samples, unmatched ones and warnings. */
function traces(cwd, words, options) {
  const lines = output(["summary", "--json", ...words], { ...options, cwd }).trimEnd();
  return lines.split("\n").map((line) => {
    const found = JSON.parse(line);
    const counts = [found.shaders, found.samples, found.unmatched_samples];
    return [found.file, ...(found.kind === "listing" ? counts : []), ...warningCodes(found)].join(
      " ",
    );
  });
}

test("a table takes the disassembly below it, however that is named to us", () => {
  const cwd = folderOf({ "p/stalls.csv": table, "p/s/a": shader(0), "p/s/deep/er/b": shader(256) });
  assert.deepEqual(traces(cwd, ["p"]), ["p 2 12 0"]);
  assert.deepEqual(traces(cwd, ["p/"]), ["p 2 12 0"]);
  assert.deepEqual(traces(path.join(cwd, "p"), ["."]), [". 2 12 0"]);
  for (const words of [
    ["-s", "p/s", "-c", "p/stalls.csv"],
    ["--shaders=p", "--stall-csv", "p/stalls.csv"],
    ["p/s", "p/stalls.csv"],
    ["p/s/a", "p/stalls.csv", "p/s/deep/er/b"],
  ])
    assert.deepEqual(traces(cwd, words), ["p/stalls.csv 2 12 0"], words.join(" "));
  assert.deepEqual(traces(cwd, ["-s", "p/s", "-c", "-"], { input: table }), ["stdin 2 12 0"]);
});

test("a table opens without code, and code without a table", () => {
  const cwd = folderOf({ "stalls.csv": table, "s/a": shader(0), "s/b": shader(256) });
  assert.deepEqual(traces(cwd, ["stalls.csv"]), ["stalls.csv 0 12 12"]);
  assert.deepEqual(traces(cwd, ["-c", "stalls.csv"]), ["stalls.csv 0 12 12"]);
  assert.deepEqual(traces(cwd, ["s"]), ["s 2 0 0 no-table"]);
  assert.deepEqual(traces(cwd, ["-s", "s"]), ["s 2 0 0 no-table"]);
});

test("runs in folders of their own keep their own disassembly", () => {
  const cwd = folderOf({
    "run/stalls.csv": table,
    "run/s/a": shader(0),
    "run2/stalls.csv": table,
    "run2/s/a": shader(256),
  });
  const expected = ["run/stalls.csv 1 12 7", "run2/stalls.csv 1 12 5"];
  assert.deepEqual(
    traces(cwd, ["."]),
    expected.map((line) => `./${line}`),
  );
  assert.deepEqual(traces(cwd, ["run", "run2"]), ["run 1 12 7", "run2 1 12 5"]);
  assertRefused(run(["top", cwd]), /takes one trace, and was given 2/);
  assertRefused(run(["diff", cwd, path.join(cwd, "run")]), /holds 2 traces/);
});

test("a run without disassembly does not get another run's", () => {
  const cwd = folderOf({ "a/stalls.csv": table, "a/s/x": shader(0), "b/stalls.csv": table });
  assert.deepEqual(traces(cwd, ["a", "b"]), ["a 1 12 7", "b/stalls.csv 0 12 12"]);
});

test("folders that are named apart stay apart, also beside a table", () => {
  const cwd = folderOf({
    "t.csv": table,
    "a/stalls.csv": table,
    "a/x": shader(0),
    "s/y": shader(256),
  });
  assert.deepEqual(traces(cwd, ["t.csv", "a", "s"]), ["t.csv 1 12 5", "a 1 12 7"]);
});

test("tables that share disassembly each get it, and say so", () => {
  const cwd = folderOf({ "a.csv": table, "b.csv": stallTable({ 0: 1 }), "s/x": shader(0) });
  assert.deepEqual(traces(cwd, ["."]), [
    "./a.csv 1 12 7 ambiguous-grouping",
    "./b.csv 1 1 0 ambiguous-grouping",
  ]);
  const { results } = JSON.parse(output(["diff", "--json", "-s", "s", "a.csv", "b.csv"], { cwd }));
  assert.deepEqual([results[0].before, results[0].after], [5, 1]);
});

test("a pipeline trace beside a profile is a trace of its own", () => {
  const cwd = folderOf({
    "a.log": pipeline,
    "stalls.csv": table,
    x: shader(0),
    "old/b.log": pipeline,
  });
  assert.deepEqual(traces(cwd, ["."]), ["./a.log", ". 1 12 7"]);
});

test("disassembly or an unrelated tar among pipeline traces' subfolders is not opened", () => {
  const cwd = folderOf({ "a.log": pipeline, "build/x": shader(0), "notes/readme": "hello\n" });
  execFileSync("tar", ["cf", "notes.tar", "notes"], { cwd });
  assert.deepEqual(traces(cwd, ["."]), ["./a.log"]);
});

test("link loops, pipes, binary, hidden and empty files do no harm", () => {
  const noise = Buffer.from(Array.from({ length: 70000 }, (_, at) => (at * at + 1) % 251));
  const cwd = folderOf({
    "stalls.csv": table,
    "s/a": shader(0),
    "s/.hidden": shader(256),
    "s/noise.bin": noise,
    "s/empty": "",
    "s/README": "Shaders of Tuesday, with a table, and no instruction.\n",
  });
  fs.symlinkSync("..", path.join(cwd, "s/up"));
  fs.symlinkSync("loop", path.join(cwd, "s/loop"));
  fs.symlinkSync("gone", path.join(cwd, "s/dangling"));
  fs.symlinkSync("a", path.join(cwd, "s/twin"));
  execFileSync("mkfifo", [path.join(cwd, "s/pipe")]);
  assert.deepEqual(traces(cwd, ["."]), [". 1 12 7"]);
  assert.deepEqual(traces(cwd, ["-s", "s", "-c", "stalls.csv"]), ["stalls.csv 2 12 0"]);
});

test("under -s a log is disassembly, and after -c a table is one, whatever they start with", () => {
  const log = `offset,sbid\n0,1\nDumping shader asm for VS (src_hash 0x1):\n${shader(0)}`;
  const cwd = folderOf({ "stalls.csv": `0x1234: run (first)\n${table}`, "s/asm.txt": log });
  assert.deepEqual(traces(cwd, ["-s", "s", "-c", "stalls.csv"]), ["stalls.csv 1 12 7"]);
});

test("a README that quotes the header is no table", () => {
  const readme = "The columns are:\n\noffset,sbid_count,sum\n\nSee the manual.\n";
  const cwd = folderOf({ "stalls.csv": table, "s/a": shader(0), "s/README": readme });
  assert.deepEqual(traces(cwd, ["."]), [". 1 12 7"]);
});

test("any file may be compressed, and one that is cut gives what it has", () => {
  const long = gzipSync(
    shader(
      256,
      Array.from({ length: 9000 }, (_, at) => `mov (8) r${at} r2`),
    ),
  );
  const cwd = folderOf({
    "t.gz": gzipSync(table),
    "a.gz": gzipSync(shader(0)),
    "b.gz": long.subarray(0, 9000),
  });
  assert.deepEqual(traces(cwd, ["."]), [". 2 12 0 truncated"]);
  assert.match(summary(cwd).warnings[0].file, /b\.gz$/);
});

test("what cannot be read is named, and the rest opens", () => {
  const cwd = folderOf({
    "stalls.csv": table,
    "s/a": shader(0),
    "s/b": shader(256),
    "s/shut/c": shader(512),
  });
  fs.chmodSync(path.join(cwd, "s/b"), 0);
  fs.chmodSync(path.join(cwd, "s/shut"), 0);
  for (const words of [[cwd], ["-s", path.join(cwd, "s"), "-c", path.join(cwd, "stalls.csv")]]) {
    const { status, stdout, stderr } = run(["summary", "--json", ...words], asOrdinaryUser());
    const { shaders, warning_count } = JSON.parse(stdout);
    assert.deepEqual([status, shaders, warning_count], [0, 1, 2]);
    assert.match(stderr, /s\/b: warning: permission denied.*unreadable-file/);
  }
  fs.chmodSync(path.join(cwd, "s/shut"), 0o755);
});

test("files of one name go by their paths, and a copy is ignored", () => {
  const cwd = folderOf({
    "stalls.csv": table,
    "a/main-CS": shader(0),
    "b/main-CS": shader(256),
    "c/only-FS": shader(512),
    "d/only-FS": shader(512),
  });
  const { results } = call("trace.top", {}, cwd);
  assert.deepEqual(
    results.map(({ name }) => name),
    ["b/main-CS", "a/main-CS", "only-FS"],
  );
});

test("a table with no header that we know names the columns that were looked for", () => {
  const cwd = folderOf({ "stalls.csv": "pc,hits,misses\n0x0,5,1\n", "s/a": shader(0) });
  const columns = /stalls\.csv: .*offset, ip or address.*active, sbid/;
  assertRefused(run(["summary", "-s", "s", "-c", "stalls.csv"], { cwd }), columns);
  assertRefused(run(["summary", "stalls.csv"], { cwd }), columns);
  const { stderr } = run(["summary", "."], { cwd });
  assert.match(stderr, /offset, ip or address.*-c FILE \[no-table\]/);
});

test("wrong paths for -s and -c say so", () => {
  const cwd = folderOf({ "stalls.csv": table, "s/a": shader(0), "a.log": pipeline });
  assertRefused(run(["summary", "-s", "t", "-c", "stalls.csv"], { cwd }), /t: no such file/);
  assertRefused(run(["summary", "-s", "s", "-c", "t"], { cwd }), /t: no such file/);
  assertRefused(run(["summary", "-s", "s", "-c", "a.log"], { cwd }), /no table of samples/);
  assertRefused(run(["summary", "-s", "stalls.csv", "-c", "s"], { cwd }), /s: .*folder/);
});
