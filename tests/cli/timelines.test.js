// Timelines through the verbs, and Nsight Systems' databases however they arrive.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { expectedRows, pick, withoutFile } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import { gzip } from "../support/compression.js";
import {
  assertRefused,
  call,
  output,
  run,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";
import { exportedPage } from "../support/page.js";
import { withServer } from "../support/server.js";
import {
  assertKnown,
  chromeTrace,
  nsysExport,
  SECRET,
  samples,
  TIMELINE_REQUESTS,
  training,
} from "../support/timelines.js";
import { WebEngine } from "../support/wasm.js";

const trace = training();
const database = nsysExport();

function listed(words, ...columns) {
  const { results } = JSON.parse(output([...words, "--json"]));
  return results.map((row) => columns.map((name) => row[name]).join(" "));
}

function exported(name, words) {
  const file = scratchPath(name);
  output(["export", ...words, "-o", file]);
  return file;
}

function exportedRows(words) {
  const text = fs.readFileSync(exported("rows.jsonl", words), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("the samples have their known answers, in both builds", async () => {
  const rows = expectedRows(samples);
  const summaries = output(["summary", "--json", ...rows.map(({ file }) => file)]).split("\n");
  const wasm = new WebEngine();
  for (const [index, { file, columns }] of rows.entries()) {
    assertKnown(JSON.parse(summaries[index]), columns);
    assertKnown(await wasm.summary(file), columns);
  }
});

test("the module gives the native answers", (context) =>
  compareEngines(
    context,
    [trace, database].map((file) => ({ name: path.basename(file), file })),
    { requests: TIMELINE_REQUESTS },
  ));

test("top ranks by total, self and GPU time", () => {
  const top = (...words) => listed(["top", trace, "--fold-names", ...words], "name", "cost");
  assert.deepEqual(top("--limit", "2"), ["step 1230000", "gemm 600000"]);
  assert.deepEqual(top("--by", "self", "--domain", "trainer"), [
    "step 830000",
    "forward 300000",
    "cudaLaunchKernel 100000",
    "prefetch 0",
  ]);
  assert.deepEqual(top("--by", "gpu"), [
    "cudaLaunchKernel 600000",
    "forward 600000",
    "step 600000",
  ]);
  assert.deepEqual(top("--category", "op", "--span", "20us:0.115ms"), ["forward 15000"]);
  assert.deepEqual(listed(["top", trace, "--category", "user", "--limit", "1"], "name"), [
    "step, op_id = 7",
  ]);
  assertRefused(run(["top", trace, "--domain", "nobody"]), /no domain "nobody"/);
  assertRefused(run(["top", trace, "--span", "2ms:1ms"]), /span must be A:B/);
});

test("the profile of an export counts no time twice, whatever is hidden", () => {
  const names = (hidden) => call("trace.top", { hidden }, database).results.map(({ name }) => name);
  assert.deepEqual(names([]), ["first", "second"]);
  assert.ok(names(["0"]).includes("gemm"));
});

test("the inspector's self time is the tree's, also under an overlap and in start/end ranges", () => {
  const whole = (name, ts, dur) => ({ ph: "X", name, ts, dur });
  const edge = (ph, name, ts) => ({ ph, name, ts, id: 0, pid: 2 });
  const file = chromeTrace([
    ...[whole("outer", 0, 100), whole("a", 10, 20), whole("b", 20, 25)],
    ...[edge("b", "file", 0), edge("b", "header", 5), edge("e", "header", 8), edge("e", "file", 9)],
  ]);
  const { results } = call("trace.top", { by: "self" }, file);
  for (const [name, self] of Object.entries({ outer: "65000", file: "6000" })) {
    const { cost, anchor } = results.find((row) => row.name === name);
    assert.equal(`${cost}`, self);
    assert.equal(call("trace.inspect", { anchor }, file).self, self);
  }
});

test("a range that never ends does not pass for a gain", () => {
  const ended = chromeTrace([{ ph: "X", name: "main", ts: 0, dur: 5 }]);
  const crashed = chromeTrace([{ ph: "B", name: "main", ts: 0 }]);
  assert.deepEqual(listed(["diff", ended, crashed], "name", "accuracy"), ["main incomplete"]);
  assert.deepEqual(listed(["top", crashed], "name", "accuracy"), ["main incomplete"]);
});

test("an export's processes keep their marks and payloads, and a clash of names is told", () => {
  const file = scratchPath("two.sqlite");
  const script = `
    CREATE TABLE NVTX_EVENTS (text, eventType, globalTid, start, category, floatValue, doubleValue);
    INSERT INTO NVTX_EVENTS VALUES ('io', 33, 8 << 24, 0, 1, NULL, NULL),
      ('net', 33, 9 << 24, 0, 1, NULL, NULL), ('m', 34, 8 << 24, 1, 1, ${Math.fround(0.1)}, NULL),
      ('m', 34, 9 << 24, 2, 1, NULL, -1e999);`;
  execFileSync("sqlite3", [file], { input: script });
  const { results } = call("trace.table", { table: "ranges" }, file);
  assert.deepEqual(
    results.map((row) => `${row.process} ${row.arguments}`),
    ['pid 8 {"payload":0.1}', 'pid 9 {"payload":"-Infinity"}'],
  );
  assert.equal(call("trace.inspect", { anchor: results[1].anchor }, file).process, "pid 9");
  assert.match(run(["summary", file]).stderr, /"io" and "net".*category-clash/);
  assertRefused(
    run(["export", database, "--fold-names", "-o", scratchPath("a.json")]),
    /--fold-names does not apply/,
  );
});

test("top and diff wait for a profile that takes many steps", () => {
  const file = chromeTrace(Array.from({ length: 300_000 }, (_, ts) => ({ ph: "X", ts, dur: 1 })));
  assert.deepEqual(listed(["diff", file, trace, "--limit", "1"], "name", "before"), [
    "<unnamed> 300000000",
  ]);
});

test("a Quent capture opens by its folder, as one trace however many files it has", () => {
  const whole = path.join(samples, "contract/events.ndjson");
  const lines = fs.readFileSync(whole, "utf8").split(/(?<=\n)/);
  const capture = scratchPath("a-uuid");
  fs.mkdirSync(`${capture}/NvtxEvent`, { recursive: true });
  fs.writeFileSync(`${capture}/NvtxEvent/0.ndjson`, lines.slice(0, 20).join(""));
  assert.ok(summary(capture).ranges < 12);
  fs.writeFileSync(`${capture}/NvtxEvent/1.ndjson`, lines.slice(20).join(""));
  for (const folder of [capture, `${capture}/NvtxEvent`])
    assert.deepEqual(call("nvtx.catalog", {}, folder), call("nvtx.catalog", {}, whole));
});

test("an option that would narrow nothing is refused", () => {
  const file = path.join(samples, "contract/events.ndjson");
  assertRefused(run(["search", "--stage", "Q", "a", file]), /--stage does not apply to search/);
  assertRefused(run(["top", "--blame", file]), /--blame does not apply to top/);
  const page = scratchPath("step.html");
  assertRefused(run(["export", file, "--span", "1ms:2ms", "-o", page]), /narrowed by --span/);
});

test("only numeric suffixes fold", () => {
  const names = ["a, seq = 1, op_id = -2", "a #3", "a#4", "a 5", "layer1", "x=6", "7", "a, k = v"];
  const file = chromeTrace(names.map((name, ts) => ({ ph: "X", name, ts, dur: 1 })));
  assert.deepEqual(listed(["top", file, "--fold-names"], "name", "count"), [
    "a 4",
    "7 1",
    "a, k = v 1",
    "layer1 1",
    "x 1",
  ]);
});

test("search lists by time, and its anchors lead back", () => {
  assert.deepEqual(
    listed(["search", "FORW|gemm", "--regex", "--limit", "3", trace], "name", "start"),
    ["forward 10000", "gemm 40000", "forward 110000"],
  );
  const [{ anchor }] = call(
    "trace.search",
    { pattern: '"batch":3,', in: "arguments" },
    trace,
  ).results;
  const found = call("trace.inspect", { anchor }, trace);
  assert.deepEqual(pick(found, ["start", "self", "gpu"]), {
    start: "310000",
    self: "15000",
    gpu: "30000",
  });
  assert.deepEqual(found.arguments.at(-1), { name: "shape", value: "[8,3]" });
});

test("diff compares two runs by name", () => {
  const words = ["diff", trace, training(20, 1), "--fold-names", "--limit", "1"];
  assert.deepEqual(listed(words, "name", "before", "after", "change"), [
    "step 1230000 1200000 -30000",
  ]);
});

test("the call tree, in its three shapes", () => {
  const tree = (shape) =>
    exportedRows([
      trace,
      "--table",
      "tree",
      "--shape",
      shape,
      "--fold-names",
      "--domain",
      "trainer",
    ]).map(({ depth, name, self }) => `${depth} ${name} ${self / 1000}`);
  assert.deepEqual(tree("top-down"), [
    "0 step 830",
    "1 forward 300",
    "2 cudaLaunchKernel 100",
    "0 prefetch 500",
  ]);
  assert.deepEqual(tree("flat"), [
    "0 step 830",
    "0 prefetch 500",
    "0 forward 300",
    "0 cudaLaunchKernel 100",
  ]);
  assert.deepEqual(tree("bottom-up").slice(-2), ["0 cudaLaunchKernel 100", "1 forward 100"]);
});

test("an export to Chrome JSON reads back the same, whole or a span", () => {
  const seen = (file, ...words) =>
    ["ranges", "counters", "arrows"].map((table) =>
      exportedRows([file, "--table", table, ...words]),
    );
  const long = training(9000);
  assert.deepEqual(
    pick(summary(exported("long.json", [long])), [
      "ranges",
      "launch_kernel_pairs",
      "warning_count",
    ]),
    { ranges: 36001, launch_kernel_pairs: 9000, warning_count: 0 },
  );
  assert.deepEqual(seen(exported("all.json", [trace])), seen(trace));
  const part = exported("part.json", [trace, "--span", "130us:300us"]);
  const { traceEvents } = JSON.parse(fs.readFileSync(part, "utf8"));
  assert.deepEqual(
    traceEvents.filter(({ cat }) => cat === "user").map(({ ts }) => ts),
    [100, 200],
  );
  assert.equal(traceEvents.filter(({ name }) => name === "forward").length, 1);
  const nvtx = path.join(samples, "contract/events.ndjson");
  const counts = (file) => pick(summary(file), ["ranges", "marks", "incomplete", "top_range_time"]);
  assert.deepEqual(counts(exported("nvtx.json", [nvtx])), counts(nvtx));
});

test("render draws the lanes and the flame graph, and text stays text", () => {
  const svg = (...words) => {
    const file = scratchPath("figure.svg");
    output(["render", ...words, "-o", file]);
    return fs.readFileSync(file, "utf8");
  };
  assert.match(svg(trace), />prefetch \(never ends\)<.*>1\.6 ms<.*>stream 7</s);
  assert.match(svg(trace, "--span", "700us:800us"), />step, op_id = 7</);
  assert.match(svg(trace, "--view", "flame", "--fold-names"), />step {2}1\.230 ms</);
  assert.match(
    svg(chromeTrace([{ ph: "X", name: "<b>\u001b", ts: 0, dur: 1 }])),
    />&lt;b&gt;\uFFFD</,
  );
});

test("a database's GPU work belongs to its own process's launches", () => {
  const figures = pick(summary(database), [
    "ranges",
    "threads",
    "cuda_calls",
    "kernels",
    "launch_kernel_pairs",
    "copies",
  ]);
  assert.deepEqual(Object.values(figures), [2, 2, 3, 3, 2, 1]);
  assert.deepEqual(listed(["top", database, "--by", "gpu"], "name", "cost"), [
    "second 305",
    "first 100",
  ]);
  assert.deepEqual(listed(["top", database, "--domain", "GPU 1"], "name", "cost"), [
    "gemm 300",
    "Memcpy DtoH 5",
  ]);
  const [{ threads }] = call("nvtx.catalog", {}, database).domains;
  assert.deepEqual(threads, [
    { thread_id: 8, name: "python" },
    { thread_id: 1, name: "thread 8" },
  ]);
  const payloads = exportedRows([database, "--domain", "default domain"]).map(
    (row) => row.arguments,
  );
  assert.deepEqual(payloads, ['{"n":1}', '{"payload":0.25}']);
});

test("a database reads the same piped, compressed and uploaded, and is left as it was", async () => {
  const bytes = fs.readFileSync(database);
  const expected = withoutFile(summary(database));
  const spill = path.dirname(scratchPath("nothing"));
  assert.deepEqual(withoutFile(summary("-", ["--spill-dir", spill], { input: bytes })), expected);
  assert.deepEqual(withoutFile(summary(scratchFile("packed", gzip(bytes)))), expected);
  await withServer([], async (server) => {
    const uploaded = await server.upload("report.sqlite", bytes, 4096);
    assert.deepEqual(
      withoutFile(await server.call("trace.summary", { trace: uploaded })),
      expected,
    );
  });
  assert.deepEqual(
    [fs.readdirSync(spill), fs.readdirSync(path.dirname(database))],
    [[], ["report.sqlite"]],
  );
  assert.deepEqual(fs.readFileSync(database), bytes);
});

test("a damaged database is an error, and a report says how to export it", async () => {
  const bytes = fs.readFileSync(database);
  const damaged = [bytes.subarray(0, 9000), Buffer.from(bytes).fill(0xff, 4096)];
  for (const file of damaged.map((content) => scratchFile("bad.sqlite", content))) {
    const message = assertRefused(run(["summary", file]), /bad.sqlite: cannot read the database/);
    assert.equal((await new WebEngine().summary(file)).message, message);
  }
  assertRefused(
    run(["summary", scratchFile("cut.gz", gzip(bytes).subarray(0, -200))]),
    /only a part of the database/,
  );
  for (const file of [
    scratchFile("a.nsys-rep", "?"),
    scratchFile("b", "NVIDIA Tegra Profiler Report 2025"),
  ])
    assertRefused(run(["summary", file]), /nsys export --type sqlite /);
});

test("an exported page answers the same, and has nothing of the environment", () => {
  for (const file of [database, trace]) {
    assert.ok(fs.readFileSync(file).includes(SECRET));
    const [{ bytes }] = exportedPage([file]).traces[0].members;
    assert.ok(!bytes.includes(SECRET));
    const extract = scratchFile("extract", bytes);
    assert.deepEqual(withoutFile(summary(extract)), withoutFile(summary(file)));
    assert.deepEqual(exportedRows([extract]), exportedRows([file]));
    assert.ok(!JSON.stringify(exportedRows([file])).includes(SECRET));
  }
});
