// Timelines for tests, and the requests that show all of one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { assertColumns } from "./answers.js";
import { root, scratchFile, scratchPath } from "./fermata.js";

export const samples = path.join(root, "tests/data/timeline");
export const CONTRACT_ORIGIN = "1750000000000000000";
export const SECRET = "TOKEN=hunter2-of-the-environment";

/** In expected.tsv, "-" is null and a backslash is doubled. */
export function assertKnown(summary, columns) {
  const top_range = columns.top_range === "-" ? "null" : columns.top_range.replaceAll("\\\\", "\\");
  assertColumns(summary, { ...columns, top_range });
}

/** Key order is free, and seconds may differ by a rounding. */
export function assertSameJson(actual, expected, where = "") {
  if (typeof expected === "number" && typeof actual === "number") {
    assert.ok(Math.abs(actual - expected) <= 1e-12, `${where}: ${actual} is not ${expected}`);
  } else if (expected && actual && typeof expected === "object") {
    assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), where);
    for (const key in expected) assertSameJson(actual[key], expected[key], `${where}.${key}`);
  } else {
    assert.equal(actual, expected, where);
  }
}

/** The worked examples of a folder like tests/data/timeline/contract. */
export function contractExamples(folder) {
  const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));
  const pairs = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".request.json"))
    .map((name) => ({
      name,
      request: read(name),
      response: read(name.replace("request", "response")),
    }));
  assert.ok(pairs.length >= 12);
  return { file: path.join(folder, "events.ndjson"), catalog: read("catalog.json"), pairs };
}

export function chromeTrace(events, name = "trace.json", others = {}) {
  return scratchFile(name, JSON.stringify({ ...others, traceEvents: events }));
}

/**
 * Step i starts at 100i us and takes 60, or `slowed` times that if i is 7. It holds a `forward` of 20
 * with a launch of 5, whose kernel takes 30. Another thread has a range that never ends.
 */
export function training(steps = 20, slowed = 1.5, name = "training.json") {
  const range = (cat, name, pid, tid, ts, dur, args) => ({
    ph: "X",
    cat,
    name,
    pid,
    tid,
    ts,
    dur,
    args,
  });
  const named = (name, pid, tid, text) => ({ ph: "M", name, pid, tid, args: { name: text } });
  const events = Array.from({ length: steps }, (_, i) => [
    range("user", `step, op_id = ${i}`, 1, 1, 100 * i, i === 7 ? 60 * slowed : 60),
    range("op", "forward", 1, 1, 100 * i + 10, 20, { batch: i, shape: [8, 3] }),
    range("cuda_runtime", "cudaLaunchKernel", 1, 1, 100 * i + 12, 5, { correlation: i }),
    range("kernel", "gemm", 2, 7, 100 * i + 40, 30, { correlation: i }),
    { ph: "C", name: "memory", pid: 1, ts: 100 * i, args: { used: 10 + i } },
  ]).flat();
  const rest = [
    named("process_name", 1, 0, "trainer"),
    named("process_name", 2, 0, "unit GPU"),
    named("thread_name", 1, 1, "main"),
    named("thread_name", 1, 2, "worker"),
    named("thread_name", 2, 7, "stream 7"),
    { ph: "E", pid: 1, tid: 2, ts: 0 },
    { ph: "B", name: "prefetch", pid: 1, tid: 2, ts: 100 * steps - 500 },
    { ph: "i", name: "checkpoint", pid: 1, ts: 100 * steps },
  ];
  return chromeTrace([...events, ...rest], name, { environment: SECRET });
}

/** Two processes whose correlation ids collide, and an environment that must go nowhere. */
export function nsysExport() {
  const id = (pid, tid = 0) => (1n << 48n) | (BigInt(pid) << 24n) | BigInt(tid);
  const file = scratchPath("report.sqlite");
  const script = `
    CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
    INSERT INTO StringIds VALUES (1, 'cudaLaunchKernel'), (2, 'gemm'), (3, '${SECRET}'), (4, 'python'), (5, '{"n": 1}');
    CREATE TABLE META_DATA_CAPTURE (name TEXT, value TEXT);
    INSERT INTO META_DATA_CAPTURE VALUES ('ENVIRONMENT_VARIABLE', '${SECRET}');
    CREATE TABLE ThreadNames (nameId, priority, globalTid);
    INSERT INTO ThreadNames VALUES (4, 20, ${id(8, 8)}), (2, 10, ${id(8, 8)});
    CREATE TABLE NVTX_EVENTS (text, eventType, globalTid, "end", start, jsonTextId, doubleValue);
    INSERT INTO NVTX_EVENTS VALUES ('first', 59, ${id(8, 8)}, 50, 0, 5, NULL), ('second', 59, ${id(9, 8)}, 50, 0, NULL, 0.25);
    CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, "end", globalTid, correlationId, nameId);
    INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (10, 20, ${id(8, 8)}, 1, 1), (10, 20, ${id(9, 8)}, 1, 1), (30, 40, ${id(9, 8)}, 2, 1);
    CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, "end", globalPid, correlationId, deviceId, streamId, shortName);
    INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (60, 160, ${id(8)}, 1, 0, 7, 2), (60, 360, ${id(9)}, 1, 1, 7, 2), (400, 410, ${id(8)}, 2, 0, 7, 2);
    CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, "end", globalPid, correlationId, deviceId, streamId, bytes, copyKind);
    INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (360, 365, ${id(9)}, 2, 1, 7, 64, 2);
    CREATE VIEW CUPTI_ACTIVITY_KIND_MEMSET AS WITH RECURSIVE n(start) AS (SELECT 1 UNION ALL SELECT start + 1 FROM n) SELECT * FROM n;`;
  execFileSync("sqlite3", [file], { input: script });
  return file;
}

export const TIMELINE_REQUESTS = [
  ["trace.summary", {}],
  ["trace.warnings", {}],
  ["nvtx.catalog", {}],
  ...["ranges", "statistics", "tree", "counters", "arrows"].map((table) => [
    "trace.table",
    { table, format: "csv", limit: 100000 },
  ]),
  ["trace.top", { by: "self", fold_names: true, format: "jsonl" }],
  ["trace.search", { pattern: "[a-f]{2}\\d", regex: true, in: "arguments", format: "jsonl" }],
  ["trace.inspect", { row: 0, way: "down" }],
  ["trace.document", { limit: 2000 }],
  ["trace.figure", {}],
  ["trace.figure", { view: "flame", theme: "dark" }],
];
