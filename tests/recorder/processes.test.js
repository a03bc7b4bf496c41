// Forks, execs, ranks, deaths and full disks.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { test } from "node:test";
import {
  executable,
  output,
  run,
  runInShell,
  scratchFile,
  scratchFolder,
  scratchPath,
  summary,
  until,
} from "../support/fermata.js";
import {
  assertSummary,
  built,
  contents,
  record,
  recordQuietly,
  scenario,
  startRecording,
  tally,
} from "./recording.js";

test("a parent and its forked child", async () => {
  const file = await recordQuietly(scenario("forks"));
  assertSummary(file, { threads: 2, ranges: 1 + 2 * 3002, incomplete: 0 });
  const describe = ({ domain_name, message, depth }) =>
    `${domain_name}: ${message}`.concat(message.endsWith("whole") ? "" : ` ${depth}`);
  assert.deepEqual(tally(contents(file).ranges, describe), {
    "default domain: around the fork 0": 1,
    "default domain: parent's whole": 1,
    "default domain: child's whole": 1,
    "default domain: parent 1": 1,
    "default domain: child 0": 1,
    "from before: inherited name 0": 6000,
  });
});

test("forks while other threads come and go", async () => {
  const file = await recordQuietly(scenario("forks_among_threads", 30));
  assertSummary(file, { ranges: 30 + 30 * 16, incomplete: 0 });
});

test("each image of a process that execs has its own stack", async () => {
  const file = await recordQuietly(scenario("executes", 2));
  assertSummary(file, { threads: 3, ranges: 3, incomplete: 2, top_range: "last image" });
});

test("the children of a shell, at once and in another folder", async () => {
  const line = 'cd / && for i in 1 2 3 4; do "$@" & done; wait';
  const cwd = scratchFolder();
  const command = ["sh", "-c", line, "sh", ...scenario("many_ranges", 20000)];
  await recordQuietly(command, { file: "a relative name", cwd });
  assertSummary(`${cwd}/a relative name`, { threads: 4, ranges: 80000, incomplete: 0 });
});

test("a program that closes every descriptor", async () => {
  assertSummary(await recordQuietly(scenario("closes_descriptors", 9000)), { ranges: 9000 });
});

// MPI's own leaks are not ours to mend.
const forMpi = { env: { ASAN_OPTIONS: "detect_leaks=0" } };
const mpirun = [fs.existsSync("/usr/bin/mpirun.mpich") ? "mpirun.mpich" : "mpirun", "-n", "3"];

function assertThreeRanks(file) {
  assertSummary(file, { threads: 3, ranges: 3 * 5002, incomplete: 0 });
  const { catalog, ranges } = contents(file);
  const domains = catalog.domains.map(({ name, threads }) => `${name} ${threads.length}`);
  assert.deepEqual(domains, ["default domain 3", "solver 3"]);
  const turns = ranges.filter(({ kind }) => kind === "start_end").map(({ message }) => message);
  assert.deepEqual(turns, ["turn 0", "turn 1", "turn 2"]);
}

test("mpirun under record", async () => {
  const { status, stderr, file } = await record([...mpirun, built("fermata-ranks")], forMpi);
  assert.equal(status, 0, stderr);
  assertThreeRanks(file);
});

test("record under mpirun, over an older recording", async () => {
  const file = await recordQuietly(scenario("many_ranges", 7));
  const words = [...mpirun.slice(1), executable, "record", "-o", file, built("fermata-ranks")];
  const { status, stderr } = run(words, { ...forMpi, program: mpirun[0] });
  assert.equal(status, 0, stderr);
  assert.equal(stderr.match(/rank \d replaces the finished recording/g).length, 1);
  assertThreeRanks(file);
});

test("ranks are shown in order, whichever came first", async () => {
  const line = 'for rank in 10 2 0; do OMPI_COMM_WORLD_RANK=$rank "$@"; done';
  const file = await recordQuietly(["sh", "-c", line, "sh", ...scenario("many_ranges", 1)]);
  const figure = scratchPath("ranks.svg");
  output(["render", file, "-o", figure]);
  assert.deepEqual(fs.readFileSync(figure, "utf8").match(/rank \d+/g), [
    "rank 0",
    "rank 2",
    "rank 10",
  ]);
});

test("recordings joined with cat", async () => {
  const files = [];
  for (const count of [10, 3000]) files.push(await recordQuietly(scenario("many_ranges", count)));
  const joined = scratchFile("all", Buffer.concat(files.map((file) => fs.readFileSync(file))));
  assertSummary(joined, { threads: 2, ranges: 3010 });
});

for (const name of ["SIGSEGV", "SIGABRT", "SIGKILL"]) {
  test(`all that came before ${name} is there, and record dies of it too`, async () => {
    const { signal, stderr, file } = await record(scenario("dies_of", os.constants.signals[name]));
    assert.deepEqual({ signal, stderr }, { signal: name, stderr: "" });
    assertSummary(file, { ranges: 5001, incomplete: 1, marks: 1 });
  });
}

test("SIGKILL to record ends the program, wherever its threads are", async () => {
  const started = startRecording(scenario("runs_until_killed"));
  await until(() => started.stdout.includes("\n"));
  started.child.kill("SIGKILL");
  // The program holds the pipes, so they close only when it is gone.
  assert.equal((await started.ended).signal, "SIGKILL");
  const { ranges, incomplete } = assertSummary(started.file, {});
  assert.ok(ranges > 5000 && [1, 2].includes(incomplete));
});

/** Each call of `count` ranges is either in the file or counted. */
function assertAccountedFor(file, count, stderr, cause) {
  const [, lost, said] = /^fermata: .* lacks (\d+) NVTX calls: (.*)\n$/.exec(stderr) ?? [];
  assert.match(said ?? stderr, cause);
  const { ranges, incomplete, warnings } = assertSummary(file, { warnings: ["lost-calls"] });
  assert.ok(ranges > 0);
  assert.equal(2 * ranges - incomplete + Number(lost), 2 * count);
  assert.ok(warnings[0].message.startsWith(`${lost} `));
}

test("a limit on file size loses calls, and not the program", () => {
  const file = scratchPath("run.fermata");
  const words = ["record", "-o", file, "--", ...scenario("many_ranges", 100000)];
  const { status, stderr } = runInShell('ulimit -f 600; exec "$@"', words);
  assert.equal(status, 0, stderr);
  assertAccountedFor(file, 100000, stderr, /File too large/);
});

// A mount that only this test's own processes see.
const inOwnMounts = ["--map-root-user", "--mount", "sh", "-c"];
const mountSmallDisk = 'mount -t tmpfs -o size=300k small "$DISK"';
const disk = { env: { DISK: scratchFolder(), COPY: scratchPath("run.fermata") } };
const cannotMount =
  spawnSync("unshare", [...inOwnMounts, mountSmallDisk], { env: { ...process.env, ...disk.env } })
    .status !== 0;

test("a full disk does the same", { skip: cannotMount && "no mount namespace" }, () => {
  const line = `${mountSmallDisk} && "$@" && cp "$DISK/run" "$COPY"`;
  const words = ["record", "-o", `${disk.env.DISK}/run`, "--", ...scenario("many_ranges", 100000)];
  const options = { ...disk, program: "unshare" };
  const { status, stderr } = run([...inOwnMounts, line, "sh", executable, ...words], options);
  assert.equal(status, 0, stderr);
  assertAccountedFor(disk.env.COPY, 100000, stderr, /No space left/);
});

test("calls from a signal handler are recorded or counted, and harm no other", async () => {
  const { status, stdout, stderr, file } = await record(scenario("calls_in_signal_handler", 100));
  assert.equal(status, 0, stderr);
  if (stderr) assertAccountedFor(file, Number(stdout), stderr, /signal handler/);
  else assert.equal(summary(file).ranges, Number(stdout));
});
