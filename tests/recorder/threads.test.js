// Threads of a recorded program. Under TSan a race in the recorder fails the run that has it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../support/fermata.js";
import { assertSummary, built, contents, recordQuietly, scenario, tally } from "./recording.js";

test("eight threads at once, over many blocks", async () => {
  const file = await recordQuietly(scenario("busy_threads", 5000));
  assertSummary(file, { threads: 8, ranges: 8 * (1 + 3 * 5000), incomplete: 0 });
  const stacked = contents(file).ranges.filter(({ kind }) => kind === "push_pop");
  const counts = tally(stacked, ({ message, depth }) => `${message} ${depth}`);
  assert.deepEqual(counts, { "outer 0": 40000, "inner 1": 40000 });
});

test("brief threads share blocks", async () => {
  const file = await recordQuietly(scenario("brief_threads", 800));
  assertSummary(file, { ranges: 800, incomplete: 0 });
  assert.ok(fs.statSync(file).size < 800 * 1024);
});

test("calls from destructors and atexit; a thread that exits inside a range", async () => {
  const file = await recordQuietly(scenario("calls_at_thread_exit"));
  assertSummary(file, { threads: 16, ranges: 16, incomplete: 8, marks: 1 });
  const describe = (range) =>
    `${range.message} on ${range.thread_name.replace(/\d+/, "N")}${range.incomplete ? "..." : ""}`;
  assert.deepEqual(tally(contents(file).ranges, describe), {
    "left open on thread N...": 8,
    "popped by a destructor on named by system": 8,
  });
});

test("a program and a library, each with its own NVTX, share domains and stacks", async () => {
  const file = await recordQuietly(scenario("two_modules"));
  assertSummary(file, { threads: 1, ranges: 2, incomplete: 0, top_range: "in the program" });
});

test("the example program, and its recording as it is kept", async () => {
  const file = await recordQuietly(["sh", "-c", '"$0" >/dev/null', built("fermata-zoom")]);
  for (const recording of [file, path.join(root, "examples/zoom/zoom.fermata.gz")]) {
    assertSummary(recording, { threads: 6, marks: 16, incomplete: 0 });
    const { frame, tile, write } = tally(contents(recording).ranges, ({ message }) => message);
    assert.deepEqual({ frame, tile, write }, { frame: 16, tile: 16 * 15, write: 16 });
  }
});
