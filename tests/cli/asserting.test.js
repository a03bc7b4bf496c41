// --assert, and summaries of many traces at once.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { expectedRows } from "../support/answers.js";
import { assertRefused, namedPipe, output, quirk, root, run, start } from "../support/fermata.js";

const small = quirk("threads.log");
const timeline = path.join(root, "examples/zoom/zoom.fermata.gz");
const stalls = path.join(root, "examples/gpu-stalls");

function failures(words) {
  const { status, stdout, stderr } = run(words);
  const lines = [...stderr.matchAll(/^fermata: .*: assertion failed: (.*)$/gm)];
  assert.equal(status, lines.length > 0 ? 1 : 0, stderr);
  assert.notEqual(stdout, "");
  return lines.map(([, line]) => line);
}

test("any number of a summary can be asserted: as a string, nested, and of any kind", () => {
  const holding = [
    [small, "ops == 3 && flushed / ops < 0.5 && !incomplete && complete"],
    [small, "cycles == last_cycle - first_cycle && (ops > 9 || abs(-1))"],
    [small, "per_thread.1.thread == 3 && flush_causes.branch.misses == flush_causes.0.misses"],
    [timeline, "ranges > 0 && warning_count == 0"],
    [stalls, "samples > 0"],
  ];
  for (const [trace, formula] of holding)
    assert.deepEqual(failures(["summary", "--assert", formula, trace]), []);
});

test("each part that fails is printed with its values, and the summary still is", () => {
  const words = ["--assert", "ops > 5 && retired == 2 && (flushed > ops)", "--assert=threads<2"];
  assert.deepEqual(failures(["summary", "--json", small, ...words]), [
    "ops > 5, where ops is 3",
    "flushed > ops, where ops is 3 and flushed is 1",
    "threads<2, where threads is 2",
  ]);
});

test("what is not known never holds", () => {
  const formula = "ipc >= 0 && !(ipc < 0) && (ops == 0 || ipc > 1)";
  assert.deepEqual(failures(["summary", "--assert", formula, quirk("header-only.log")]), [
    "ipc >= 0, where ipc is not known",
    "!(ipc < 0), where ipc is not known",
  ]);
});

test("a list is asserted whole, whatever --limit", () => {
  const words = ["diff", "--json", "--limit", "0", stalls, stalls, "--assert"];
  assert.deepEqual(failures([...words, "results.0.change == 0 && count > 0"]), []);
  assert.match(failures([...words, "results.0.after < results.0.before"])[0], /before is \d/);
  assert.deepEqual(JSON.parse(output([...words, "1"])).results, []);
  assert.deepEqual(failures(["query", "phase=*", small, "--assert", "count < 0"]).length, 1);
});

test("a wrong formula is status 2, and an unknown name lists the known ones", () => {
  const check = (formula, ...paths) => run(["summary", "--assert", formula, small, ...paths]);
  assertRefused(check("icp > 1"), /unknown name "icp"; the names are .* ops, .* ipc, /);
  assertRefused(check("icp > 1"), /; per_thread\.0\.\{thread, ops, .*\.0\.\{[^}]*\}\n/);
  assertRefused(check("icp > 1", small, small), /unknown name "icp"/);
  assertRefused(check("ipc = 1"), /byte 5: write ==, not =/);
  assertRefused(check("ops > 9, ops > 1"), /with &&, not with a comma/);
  assertRefused(check(""), /the formula ends/);
  assertRefused(run(["diff", stalls, stalls, "--assert", "ipc"]), /the names are .*count/);
});

test("many traces are a row each, in a table for each kind", () => {
  const paths = [small, timeline, quirk("o3-store.out")];
  const { status, stdout, stderr } = run(["summary", "--assert", "warning_count", ...paths]);
  const [pipelines, timelines] = stdout.split("\n\n").map((table) => table.trimEnd().split("\n"));
  assert.match(pipelines[0], /^File +Format +Ops +Retired .* Ticks per cycle +IPC /);
  assert.match(pipelines[1], /threads\.log +kanata +3 +2 /);
  assert.match(pipelines[2], /o3-store\.out +o3pipeview .* 500 /);
  assert.equal(pipelines[0].indexOf("Format"), pipelines[2].indexOf("o3pipeview"));
  assert.deepEqual([pipelines.length, timelines.length, status], [3, 2, 1]);
  assert.deepEqual(stderr.match(/(?<=^fermata: ).*(?=: assertion failed)/gm), paths);
  const lines = output(["summary", "--csv", small, small, timeline]).split("\n");
  assert.deepEqual(
    lines.map((line) => line.startsWith("file,")),
    [true, false, false, true, false, false],
  );
});

test("the number of threads changes nothing that is printed", () => {
  const files = expectedRows(path.join(root, "tests/data/pipeline")).map(({ file }) => file);
  const words = ["summary", "--csv", "--assert", "ops > 2", quirk("missing.log"), ...files];
  const [alone, together] = ["1", "5"].map((count) => run([...words, "--threads", count]));
  assert.equal(alone.status, 2);
  assert.deepEqual(together, alone);
});

test("a later trace is read while an earlier one waits", async () => {
  const pipes = [namedPipe("first"), namedPipe("second")];
  const summarising = start(["summary", "--json", "--threads", "2", ...pipes]);
  for (const pipe of [...pipes].reverse())
    await fs.promises.writeFile(pipe, fs.readFileSync(small));
  const { stdout } = await summarising.ended;
  assert.deepEqual(stdout.match(/(?<="file":")[^"]*/g), pipes);
});
