// Every call, through NVIDIA's headers, comes back as it was made.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { call, root } from "../support/fermata.js";
import { assertSummary, contents, recordQuietly, scenario } from "./recording.js";

const place = (item) => [item.domain_name, item.category_name].filter(Boolean).join(" / ");
const describeMark = (mark) => `${mark.message} | ${place(mark)}`;
const describeRange = (range) =>
  `${describeMark(range)} | ${range.thread_name ?? "process"} ${range.depth}`;

const EVERY_RANGE = [
  "start ex | default domain / wide category é | process 0",
  "start narrow | default domain | process 1",
  "start wide é | default domain | process 2",
  "on the second thread | default domain | wide thread é 0",
  "push ex | default domain | narrow thread 0",
  "push narrow | default domain | narrow thread 1",
  "push wide é | default domain | narrow thread 2",
  "registered narrow | narrow domain / its narrow category | narrow thread 0",
  "registered wide é | wide domain é / its wide category é | narrow thread 0",
  "domain start | narrow domain | process 0",
  ...["u64", "i64", "f64", "u32", "i32", "f32"].map(
    (name) => `${name} | narrow domain | narrow thread 0`,
  ),
  "never popped | default domain | narrow thread 0",
];
const EVERY_MARK = [
  "mark ex | default domain / narrow category",
  "mark narrow | default domain",
  "mark wide é世😀 | default domain",
  "domain mark é | wide domain é",
  "the end | default domain",
];

function assertEveryCall(file) {
  const { catalog, ranges, marks } = contents(file);
  assert.deepEqual(ranges.slice(0, EVERY_RANGE.length).map(describeRange), EVERY_RANGE);
  assert.deepEqual(marks.map(describeMark), EVERY_MARK);
  assert.equal(ranges.find(({ message }) => message === "push ex").color, "#40201080");
  const payloads = call("trace.table", { table: "ranges" }, file).results.filter(
    (row) => row.arguments,
  );
  assert.deepEqual(
    payloads.map((row) => `${row.name} ${/:(.*)}/.exec(row.arguments)[1]}`),
    [
      "u64 18446744073709551615",
      "i64 -9223372036854775808",
      "f64 0.1",
      "u32 4000000000",
      "i32 -7",
      "f32 2.5",
    ],
  );
  const incomplete = ranges.filter((range) => range.incomplete).map(({ message }) => message);
  assert.deepEqual(incomplete, ["never popped"]);
  assert.deepEqual(
    catalog.domains.map(({ domain_id }) => domain_id),
    ["0", "1", "2"],
  );
}

test("every CORE and CORE2 call, at its time of day", async () => {
  const before = Date.now();
  const file = await recordQuietly(scenario("every_call"));
  const after = Date.now();
  const expected = { ranges: 17, resources: 2, anomalies: 1, orphan_resource_destroys: 1 };
  const { start, end } = assertSummary(file, expected);
  assert.ok(before - 1 <= start / 1e6 && end / 1e6 <= after + 1);
  assertEveryCall(file);
});

test("the kept recording of version 1 holds the same", () => {
  assertEveryCall(path.join(root, "tests/data/recording/version-1.fermata"));
});

test("null, broken, changing and huge names; short attributes; ends of nothing", async () => {
  const file = await recordQuietly(scenario("odd_arguments"));
  const anomalies = { anomalies: 2, orphan_range_pops: 1, orphan_range_ends: 1 };
  assertSummary(file, { ...anomalies, warnings: ["long-name"] });
  const { ranges, marks } = contents(file);
  assert.deepEqual(
    marks.map(({ message }) => message),
    [...Array(3).fill("<unnamed>"), "", "not UTF-8: \uFFFD", "no:\uFFFD\uFFFD\uFFFD", "<unnamed>"],
  );
  assert.equal(marks.at(-1).category_id, 7);
  const buffers = [0, 0, 1, 1, 2, 2].map((number) => `buffer ${number}`);
  assert.deepEqual(
    ranges.map(({ message }) => message),
    [...buffers, "x".repeat(1 << 20)],
  );
  assert.equal(ranges[0].thread_name, "named by pthread_self");
});

test("a thread with ranges open in many domains", async () => {
  const file = await recordQuietly(scenario("many_domains", 40));
  assertSummary(file, { ranges: 80, incomplete: 0 });
  assert.equal(contents(file).catalog.domains.length, 40);
});
