// Everything that runs on more than one thread. Under TSan a race fails the run that has it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertModelAnswers } from "../support/answers.js";
import { gzip } from "../support/compression.js";
import {
  assertRefused,
  modelTrace,
  output,
  run,
  scratchFile,
  summary,
} from "../support/fermata.js";
import { withServer } from "../support/server.js";

const THREADS = ["--threads", "4", "--cache-mb", "2"];
const kanata = modelTrace({ ops: 60000, "stuck-first-op": true });
const o3 = modelTrace({ ops: 60000, format: "o3" });
const bytes = fs.readFileSync(kanata.file);
const packed = scratchFile("model.log.gz", gzip(bytes));

const loads = [
  ["Kanata", kanata.file, kanata.answers],
  ["Kanata in gzip", packed, kanata.answers],
  ["O3PipeView", o3.file, o3.answers],
];
for (const [name, file, answers] of loads) {
  test(`loads ${name}`, () => assertModelAnswers(summary(file, THREADS), answers));
}

test("summarises several at once, and calls them off", () => {
  const words = ["summary", "--json", ...THREADS, modelTrace({ ops: 99 }).file, o3.file];
  assertModelAnswers(JSON.parse(output(words).split("\n")[1]), o3.answers);
  assertRefused(run([...words, "--assert", "nothing"]), /unknown name/);
});

test("a followed file is rewritten in the middle of its load", async () => {
  const file = scratchFile("run.log", bytes.subarray(0, 1 << 20));
  await withServer(["--follow", file, ...THREADS], async (server) => {
    await server.call("trace.summary");
    fs.copyFileSync(modelTrace({ ops: 99 }).file, file);
    await server.untilTrace(({ reloads, state }) => reloads > 0 && state === "ready");
    assert.equal((await server.call("trace.summary")).ops, 99);
  });
});

test("a load that fails midway stops its threads", () => {
  assertRefused(run(["summary", packed, "--spill-mb", "1", ...THREADS]), /passed their limit/);
});

/** The newest rows are those whose pages other threads may still be storing. */
async function explore(server) {
  const view = await server.post("ui.view", { wait: false });
  if (view.status === 409 || !view.json.rows) return 0;
  const { rows, end_time: end } = view.json;
  const ask = (method, params) => server.call(method, { wait: false, ...params });
  await ask("ui.scene", { x_scale: 1000 / end, y_scale: 700 / rows });
  await ask("ui.scene", { view: "overview", width: 100 });
  const newest = await ask("trace.table", { offset: rows - 1 });
  assert.equal(newest.results[0].row, String(rows - 1));
  return 1;
}

test("answers requests while a pipe and a file load", async () => {
  await withServer(["-", o3.file, ...THREADS], async (server) => {
    const sliceSize = 1 << 20;
    let explored = 0;
    for (let offset = 0; offset < bytes.length; offset += sliceSize) {
      const slice = bytes.subarray(offset, offset + sliceSize);
      await new Promise((resolve) => server.stdin.write(slice, resolve));
      explored += await explore(server);
    }
    server.stdin.end();
    assert.ok(explored > 0);
    assertModelAnswers(await server.call("trace.summary"), kanata.answers);
    assertModelAnswers(await server.call("trace.summary", { trace: "2" }), o3.answers);
  });
});

for (const method of ["trace.cancel", "trace.close", "trace.list"]) {
  test(`${method} and then a signal, in the middle of a load`, async () => {
    await withServer(["-", ...THREADS], async (server) => {
      server.stdin.write(fs.readFileSync(packed).subarray(0, -100));
      await server.untilTrace((trace) => trace.bytes_read > 1 << 20);
      await server.call(method);
      const { status, stderr } = await server.stop();
      assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    });
  });
}
