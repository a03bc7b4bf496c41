// Threads, cache and spill space: they change no result, and running out is an error.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertSameAnswers, servedAnswers } from "../support/answers.js";
import { gzip, zstd } from "../support/compression.js";
import {
  assertRefused,
  modelTrace,
  quirk,
  run,
  runInShell,
  scratchFolder,
  scratchPath,
} from "../support/fermata.js";
import { withServer } from "../support/server.js";

for (const format of ["kanata", "o3"]) {
  test(`threads, cache and compression change no answer: ${format}`, async () => {
    const { file } = modelTrace({ format, ops: 25000, "stuck-first-op": true });
    const bytes = fs.readFileSync(file);
    const expected = await withServer([file, "--threads", "1"], servedAnswers);
    const ways = [
      [bytes, ["--threads", "16", "--cache-mb", "0"]],
      [gzip(bytes), ["--threads", "2", "--cache-mb", "1"]],
      [zstd(bytes), []],
    ];
    for (const [content, words] of ways) {
      fs.writeFileSync(file, content);
      assertSameAnswers(await withServer([file, ...words], servedAnswers), expected);
    }
  });
}

const large = modelTrace({ ops: 60000 }).file;

test("passing --spill-mb is an error", () => {
  assertRefused(run(["summary", large, "--spill-mb", "1"]), /model\.log: .*raise it with --spill/);
});

test("a full disk is an error", () => {
  const outcome = runInShell('ulimit -f 100 && exec "$@"', ["summary", large]);
  assertRefused(outcome, /model\.log: no space left.*--spill-dir/);
});

test("a trace that ran out of spill space gives it back", async () => {
  await withServer([large, "--spill-mb", "1"], async (server) => {
    const { status, json } = await server.post("trace.summary");
    assert.deepEqual([status, json.error], [507, "spill-limit"]);
    const trace = await server.upload("small.log", fs.readFileSync(quirk("threads.log")));
    assert.equal((await server.call("trace.summary", { trace })).ops, 3);
  });
});

test("a $TMPDIR that is missing is an error", () => {
  const env = { TMPDIR: scratchPath("missing") };
  assertRefused(run(["summary", large], { env }), /temporary pages.*--spill-dir/);
});

test("pages go to --spill-dir, in a file with no name, until the trace is closed", async () => {
  const folder = fs.realpathSync(scratchFolder());
  await withServer([large, "--spill-dir", folder], async (server) => {
    const spillFiles = () => server.openFiles().filter((file) => file.startsWith(folder));
    await server.call("trace.summary");
    assert.ok(spillFiles().length > 0);
    assert.deepEqual(fs.readdirSync(folder), []);
    await server.call("trace.close");
    assert.deepEqual(spillFiles(), []);
  });
});
