// What `fermata record` passes through, says and refuses.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  executable,
  namedPipe,
  run,
  runInShell,
  scratchFile,
  scratchFolder,
  scratchPath,
  start,
  until,
} from "../support/fermata.js";
import {
  assertSummary,
  built,
  record,
  recordQuietly,
  scenario,
  startRecording,
} from "./recording.js";

/** A line of `sh`, after one recorded range. */
const shell = (line) => ["sh", "-c", `"$@"; ${line}`, "sh", ...scenario("many_ranges", 1)];

test("input, output, arguments and exit status pass through", async () => {
  const line = "cat; printf '<%s>' --help -o '' ; echo complaint >&2; exit 37";
  const { file, ...ending } = await record(shell(line), { input: "fed\n" });
  const expected = {
    status: 37,
    signal: null,
    stdout: "fed\n<--help><-o><>",
    stderr: "complaint\n",
  };
  assert.deepEqual(ending, expected);
  assertSummary(file, { format: "recording", kind: "timeline", ranges: 1 });
  assert.equal((await record(["printf", "<%s>", "--help", "--", ""])).stdout, "<--help><--><>");
});

test("a run with no NVTX call says so, keeps its status, and opens", async () => {
  const { status, stderr, file } = await record(["sh", "-c", "exit 3"]);
  assert.match(stderr, /^fermata: sh made no NVTX call, so .*run.fermata is empty[^\n]*\n$/);
  assert.equal(status, 3);
  assertSummary(file, { ranges: 0, marks: 0 });
});

for (const name of ["HUP", "INT", "TERM", "USR1"]) {
  test(`SIG${name} to record reaches the program, which may handle it`, async () => {
    // A signal that came just before a `read` began would not end it.
    const line = `trap 'echo caught; exit 5' ${name}; echo ready; while :; do sleep 0.05; done`;
    const started = startRecording(shell(line));
    await until(() => started.stdout === "ready\n");
    started.child.kill(`SIG${name}`);
    const { status, stdout } = await started.ended;
    assert.deepEqual({ status, stdout }, { status: 5, stdout: "ready\ncaught\n" });
  });
}

test("the program gets the signal mask and ignored signals that record got", () => {
  const show = "grep -E '^Sig(Blk|Ign)' /proc/self/status";
  const words = ["record", "-o", scratchPath("run.fermata"), "--"];
  const { stdout } = runInShell(`trap '' HUP; ${show}; echo; "$@" ${show}`, words);
  const [plain, recorded] = stdout.split("\n\n");
  assert.equal(recorded, `${plain}\n`);
});

test("Ctrl+C on a terminal reaches the program once", async () => {
  const program = scratchFile(
    "count.js",
    `let count = 0;
     process.on("SIGINT", () => console.log("interrupt", ++count));
     process.stdin.on("data", () => process.exit(count));
     console.log("ready");`,
  );
  const line = `exec '${executable}' record -o '${program}.fermata' -- node '${program}'`;
  const started = start(["-qec", line, "/dev/null"], { program: "script" });
  await until(() => started.stdout.includes("ready"));
  started.child.stdin.write("\x03");
  await until(() => started.stdout.includes("interrupt"));
  started.child.stdin.write("\n");
  assert.equal((await started.ended).status, 1);
});

test("a recording under way can be read, and cannot be replaced", async () => {
  const started = startRecording(shell("echo ready; read line"));
  await until(() => started.stdout === "ready\n");
  assertSummary(started.file, { ranges: 1 });
  assertRefused(run(["record", "-o", started.file, "true"]), /still recording to it/);
  started.child.stdin.end("\n");
  await started.ended;
  await recordQuietly(scenario("many_ranges", 2), { file: started.file });
  assertSummary(started.file, { ranges: 2 });
});

test("a wrong call leaves the file as it was", () => {
  const file = scratchFile("old.fermata", "old");
  const script = scratchFile("app", "#!/bin/sh\n");
  fs.chmodSync(script, 0o755);
  const mistakes = [
    [["-o", file], /needs a program/],
    [["--", "true"], /needs a file/],
    [["cc", "-o", file, "app.c"], /options go before the program/],
    [["-o", file, "--", "no-such-program"], /no-such-program: no such program/],
    [["-o", file, "--", "app"], /put \.\/ before it/],
    [["-o", file, "--", file], /cannot be run: Permission denied/],
    [["-o", file, "--", scratchFolder()], /cannot be run: Is a directory/],
    [["-o", file, "--json", "--", "true"], /record does not take --json/],
    [["-o", script, "--", "./app"], /this is the program itself/],
    [["-o", `${file}.missing/run`, "--", "true"], /cannot be written: No such file/],
    ...["-", namedPipe(), scratchFolder()].map((to) => [["-o", to, "true"], /an ordinary file/]),
  ];
  for (const [words, pattern] of mistakes) {
    assertRefused(run(["record", ...words], { cwd: path.dirname(script) }), pattern);
  }
  assert.equal(fs.readFileSync(file, "utf8"), "old");
});

test("a process that cannot reach the file says so, and runs", async () => {
  const command = ["env", "FERMATA_RECORDING=/missing/run", ...scenario("brief_threads", 8)];
  const { status, stderr } = await record(command);
  assert.match(stderr, /^fermata: process \d+ is not recorded: \/missing\/run: No such file/);
  assert.equal(status, 0);
});

test("the library is found through a link and in a moved installation, or else missed", async () => {
  const link = scratchPath("fermata");
  fs.symlinkSync(executable, link);
  assertSummary(await recordQuietly(scenario("many_ranges", 1), { program: link }), { ranges: 1 });

  const [prefix, moved] = [scratchPath("prefix"), scratchPath("moved")];
  execFileSync("cmake", ["--install", built("."), "--prefix", prefix]);
  fs.renameSync(prefix, moved);
  const program = `${moved}/bin/fermata`;
  assertSummary(await recordQuietly(scenario("many_ranges", 1), { program }), { ranges: 1 });

  const alone = scratchPath("fermata");
  fs.renameSync(program, alone);
  const words = ["record", "-o", `${alone}.run`, "true"];
  assertRefused(run(words, { program: alone }), /libfermata-nvtx.so is neither in/);
});
