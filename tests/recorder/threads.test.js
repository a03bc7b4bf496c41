// Threads of a recorded program. Under TSan a race in the recorder fails the run that has it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertSummary, recordQuietly, scenario } from "./recording.js";

test("eight threads at once, over many blocks", async () => {
  const file = await recordQuietly(scenario("busy_threads", 5000));
  assertSummary(file, { threads: 8, ranges: 8 * (1 + 3 * 5000), incomplete: 0 });
});

test("brief threads share blocks", async () => {
  const file = await recordQuietly(scenario("brief_threads", 800));
  assertSummary(file, { ranges: 800, incomplete: 0 });
  assert.ok(fs.statSync(file).size < 800 * 1024);
});

test("calls from destructors and atexit; a thread that exits inside a range", async () => {
  const file = await recordQuietly(scenario("calls_at_thread_exit"));
  assertSummary(file, { threads: 16, ranges: 16, incomplete: 8, marks: 1 });
});

test("a program and a library, each with its own NVTX, share domains and stacks", async () => {
  const file = await recordQuietly(scenario("two_modules"));
  assertSummary(file, { threads: 1, ranges: 2, incomplete: 0, top_range: "in the program" });
});
