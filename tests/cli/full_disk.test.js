// Whatever cannot be written is an error that says so, and harms nothing that was there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzip } from "../support/compression.js";
import { assertRefused, modelTrace, run, runInShell, scratchPath } from "../support/fermata.js";
import { graphSample } from "../support/graphs.js";
import { annotatedTrace, comment, textsOf, versionOne } from "../support/notes.js";
import { gpuExample } from "../support/profiles.js";
import { withServer } from "../support/server.js";
import { nsysExport, training } from "../support/timelines.js";

const trace = modelTrace({ ops: 300 }).file;

test("every verb, on stdout", () => {
  const calls = [
    ["top", trace],
    ["diff", trace, trace, "--json"],
    ["search", "a", trace, "--csv"],
    ["query", "phase=F", trace],
    ["call", "trace.document", "{}", trace],
  ];
  for (const words of calls)
    assertRefused(runInShell('exec "$@" >/dev/full', words), /cannot write the output: No space/);
});

test("every sort of file that -o names", () => {
  const calls = [
    ["render", "a.png", trace],
    ["export", "a.csv", trace],
    ["export", "a.log.gz", trace],
    ["export", "a.json.zst", training()],
    ["export", "a.dot", graphSample("v11.3-add")],
    ["export", "a.html", trace],
  ];
  for (const [verb, name, source] of calls) {
    const link = scratchPath(name);
    fs.symlinkSync("/dev/full", link);
    assertRefused(run([verb, source, "-o", link]), /cannot be written: No space/);
  }
});

test("no part of an export stays", () => {
  const file = scratchPath("a.txt");
  const outcome = runInShell('ulimit -f 4 && exec "$@"', ["export", gpuExample, "-o", file]);
  assertRefused(outcome, /a\.txt: cannot be written: File too large/);
  assert.deepEqual(fs.readdirSync(path.dirname(file)), []);
});

test("a server refuses notes, uploads and sorts while the disk is full, and then goes on", () => {
  const { file, sideFile, folder } = annotatedTrace(versionOne);
  return withServer([file, modelTrace({ ops: 9000 }).file], async (server) => {
    const limitFiles = (size) =>
      execFileSync("prlimit", [`--pid=${server.process.child.pid}`, `--fsize=${size}:`]);
    const summarise = async (bytes) =>
      server.post("trace.summary", { trace: await server.upload("dropped", bytes) });
    const attempts = [
      () => summarise(fs.readFileSync(trace)),
      () => summarise(gzip(fs.readFileSync(nsysExport()))),
      () => server.post("trace.table", { trace: 2, table: "phases", sort: "cycles" }),
    ];
    const put = [comment("mine")];
    for (const id of [1, 2]) await server.call("trace.summary", { trace: id });

    limitFiles(100);
    for (const attempt of attempts) {
      const { status, json } = await attempt();
      assert.deepEqual([status, json.error], [507, "spill-full"], `${attempt}`);
    }
    const { json } = await server.post("notes.change", { put });
    assert.equal(json.message, `${sideFile}: cannot be written: File too large`);
    assert.equal(fs.readFileSync(sideFile, "utf8"), versionOne);
    assert.deepEqual(fs.readdirSync(folder), ["run.log", "run.log.fermata.json"]);
    const kept = textsOf(JSON.parse(versionOne));
    assert.deepEqual(textsOf(await server.call("notes.list")), kept);

    limitFiles("unlimited");
    for (const attempt of attempts) assert.equal((await attempt()).status, 200, `${attempt}`);
    assert.deepEqual(textsOf(await server.call("notes.change", { put })), [...kept, "mine"]);
  });
});
