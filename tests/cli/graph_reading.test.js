// Reading V8's traces: repairs, damage, folders, and perf's samples.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { pick } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import {
  assertRefused,
  call,
  output,
  quirk,
  run,
  scratchFile,
  summary,
} from "../support/fermata.js";
import {
  at,
  disassembly,
  edge,
  from,
  GRAPH_REQUESTS,
  graphSample,
  hotProfile,
  node,
  sea,
  traceFile,
  traceText,
} from "../support/graphs.js";
import { folderOf } from "../support/profiles.js";
import { withServer } from "../support/server.js";

const PAIR = sea("first", [node(1, "Start"), node(2, "End")], [edge(1, 2)]);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

function sampledLines(file, words, params) {
  const { lines } = call("ui.view", { part: "lines", count: 999, ...params }, file, words);
  return lines
    .filter(({ cost }) => cost)
    .map(({ offset, cost, share }) => ({ offset, cost, share }));
}

test("the summary of a real trace", () => {
  const expected = {
    kind: "graph",
    format: "turbofan",
    function: "add",
    compiler_phases: 26,
    graph_phases: 19,
    first_graph_nodes: 18,
    first_graph_edges: 36,
    largest_graph_nodes: 52,
    code_size: 184,
    samples: null,
    warnings: [],
  };
  assert.deepEqual(pick(summary(graphSample("v11.3-add")), Object.keys(expected)), expected);
});

const REPAIRS = [
  ["gr\\xf6\\xdfe", "größe", "repaired-escape"],
  ["String[1]\\: \\xZ", "String[1]\\: \\xZ", "repaired-escape"],
  ['say "hi" <a href=">', 'say "hi" <a href=">', "repaired-quote"],
  ['ends in a quote"', 'ends in a quote"', "repaired-quote"],
  ["a\tb\r\x00", "a\tb\r\x00", "repaired-control"],
  ["low \xf3 byte", "low \ufffd byte", "repaired-byte"],
  ["\\ud83c\\udfb5 \\\\", "🎵 \\"],
];
for (const [written, meant, code] of REPAIRS) {
  test(`the string ${JSON.stringify(written)} reads as V8 means it`, () => {
    const text = traceText([PAIR], {}, "NAME").replace("NAME", written);
    const found = summary(scratchFile("turbo.json", Buffer.from(text, "latin1")));
    assert.deepEqual([found.function, found.graph_phases], [meant, 1]);
    assert.deepEqual(codesOf(found), code ? [code] : []);
  });
}

test("a file that is cut or damaged keeps its whole phases, and its source", () => {
  const text = traceText([PAIR, { ...PAIR, name: "second" }], { nodePositions: {} });
  const second = text.indexOf('{"name":"second"');
  const cases = [
    [text.slice(0, second - 5), 0, "truncated"],
    [text.slice(0, second - 1), 1, "truncated"],
    [text.slice(0, second), 1, "truncated"],
    [text.slice(0, second + 12), 1, "truncated"],
    [text.slice(0, -5), 2, "truncated"],
    [text.replace("second", 'a", b'), 1, "damaged"],
    [text.replace('"second",', '"second",,'), 1, "damaged"],
    [`${text}${text}`, 2, "damaged"],
  ];
  for (const [content, phases, code] of cases) {
    const file = scratchFile("turbo.json", content);
    const found = summary(file);
    assert.deepEqual([found.compiler_phases, codesOf(found)], [phases, [code]], content);
    assert.match(call("trace.inspect", { position: 25 }, file).source, /return a \+ 1/);
  }
  assertRefused(run(["summary", scratchFile("turbo.json", text.slice(0, 40))]), /cut short/);
});

test("cycles, missing nodes, stray positions and unknown phases stop nothing", () => {
  const nodes = [
    node(1, "Phi", { ...at(9999), ...from(2) }),
    node(2, "Phi", { ...at(12, 7), ...from(1) }),
  ];
  const edges = [edge(1, 2), edge(2, 1), edge(1, 1, 1), edge(77, 1, 2)];
  const file = traceFile(
    [
      { name: "novel", type: "hologram", data: [1] },
      sea("odd", [...nodes, node(2, "Twin")], edges),
      sea("empty", []),
    ],
    { inlinings: { 7: { sourceId: 3, inliningPosition: { scriptOffset: 12, inliningId: 7 } } } },
  );
  const found = summary(file);
  assert.deepEqual(codesOf(found), ["unknown-phase", "bad-node", "missing-node"]);
  assert.deepEqual(
    [found.compiler_phases, found.first_graph_nodes, found.first_graph_edges],
    [3, 2, 3],
  );
  const selection = [1, 2].map((id) => ({ what: "node", within: 1, id }));
  const followed = call("graph.follow", { selection }, file);
  assert.deepEqual([followed.node_count, followed.positions], [2, []]);
  assert.match(call("trace.inspect", { node: 1, history: true }, file).source, /outside/);
  assert.match(output(["call", "trace.figure", "{}", file]), /1: Phi/);
  assert.match(output(["call", "trace.figure", '{"phase":"empty"}', file]), /<svg/);
});

test("a trace reads the same as a script or an editor saves it", () => {
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const text = traceText([PAIR], { eventCounts: {} });
  const saved = `\ufeff${JSON.stringify(JSON.parse(text), sorted, 2).replaceAll("\n", "\r\n")}`;
  const expected = summary(scratchFile("turbo.json", text));
  for (const content of [saved, Buffer.from(saved, "utf16le"), zlib.gzipSync(saved)]) {
    const found = summary(scratchFile("turbo.json", content));
    assert.deepEqual([found.function, found.phases, found.warnings], ["f", expected.phases, []]);
  }
});

test("merging perf's text gives what the merging script does", () => {
  const hot = graphSample("v11.3-hot");
  const found = summary(hot, ["--perf", hotProfile]);
  assert.deepEqual([found.samples, found.profile_samples, found.warnings], [964, 1248, []]);
  const lines = sampledLines(hot, ["--perf", hotProfile]);
  assert.equal(lines.length, 20);
  assert.deepEqual(
    lines.find(({ offset }) => offset === "0xaf"),
    { offset: "0xaf", cost: 411, share: 411 / 964 },
  );
  assert.deepEqual(sampledLines(graphSample("v11.3-hot-merged")), lines);
  assert.deepEqual(sampledLines(graphSample("v11.3-hot-merged"), ["--perf", hotProfile]), lines);
  assert.deepEqual(sampledLines(hotProfile, [hot]), lines);
});

test("a profile can be given to an open trace, in pieces, and replaces the one before", async () => {
  const lines = zlib
    .gunzipSync(fs.readFileSync(hotProfile))
    .toString()
    .split(/(?<=\n)/);
  await withServer([graphSample("v11.3-hot"), "--perf", hotProfile], async (server) => {
    await server.call("trace.configure", { perf: lines.slice(0, 600).join(""), more: true });
    await server.call("trace.configure", { perf: lines.slice(600).join(""), append: true });
    const found = await server.call("trace.summary");
    assert.deepEqual([found.samples, found.profile_samples], [964, 1248]);
  });
});

test("of a call chain only the first frame counts, and only the start of an instruction", () => {
  const sample = (event, ...frames) =>
    `node 7 1.5: 1000 ${event}:\n${frames.map((frame) => `\t${frame.padStart(16)} f+0x1 (/tmp/perf-7.map)\n`).join("")}\n`;
  const text =
    sample("cycles", "1001", "1000") + sample("faults", "1001") + sample("cycles", "1002");
  const file = traceFile([PAIR, disassembly("nop", "ret")]);
  const words = ["--perf", scratchFile("perf.txt", text)];
  assert.deepEqual(summary(file, words).events, [
    { event: "cycles", samples: 1 },
    { event: "faults", samples: 1 },
  ]);
  assert.deepEqual(sampledLines(file, words), [{ offset: "0x1", cost: 1, share: 1 }]);
});

test("a profile that does not fit is refused or warned of", () => {
  const add = graphSample("v11.3-add");
  assert.deepEqual(codesOf(summary(add, ["--perf", hotProfile])), ["foreign-profile"]);
  assertRefused(run(["summary", add, "--perf", add]), /--perf takes perf script text/);
  assertRefused(run(["summary", add, "--perf", "absent.txt"]), /absent\.txt/);
  assertRefused(
    run(["summary", quirk("query-examples.log"), "--perf", hotProfile]),
    /goes with V8/,
  );
});

test("the warning of a foreign profile goes when another profile takes its place", () =>
  withServer([traceFile([PAIR, disassembly("nop", "ret")])], async (server) => {
    const countsAfter = async (address) => {
      await server.call("trace.configure", {
        perf: `node 7 1.5: 1 cycles: ${address} f+0x1 (a)\n`,
      });
      return (await server.call("trace.summary")).warnings.map(({ code, count }) => [code, count]);
    };
    assert.deepEqual(await countsAfter("9000"), [["foreign-profile", 1]]);
    assert.deepEqual(await countsAfter("9001"), [["foreign-profile", 1]]);
    assert.deepEqual(await countsAfter("1001"), []);
  }));

test("eventCounts may have any number of events", () => {
  const events = Array.from({ length: 40 }, (_, i) => [
    `e${i}`,
    { "0x1000": i + 1, "0x1001": 100 },
  ]);
  const file = traceFile([PAIR, disassembly("nop", "ret")], {
    eventCounts: Object.fromEntries(events),
  });
  const costs = (reason) => sampledLines(file, [], { reason }).map(({ cost }) => cost);
  assert.equal(summary(file).events.length, 40);
  assert.deepEqual(["e0", "e15", "e39", "all"].map(costs), [
    [1, 100],
    [16, 100],
    [40, 100],
    [820, 4000],
  ]);
});

test("a folder is one trace of several functions, and named files are one each", () => {
  const folder = folderOf({
    "a-perf.txt.gz": fs.readFileSync(hotProfile),
    "turbo-collatz-0.json": fs.readFileSync(graphSample("v11.3-hot")),
    "turbo-f-0.json": traceText([PAIR]),
    "turbo-f-1.json": traceText([PAIR, PAIR]),
    "turbo-f.cfg": "begin_compilation",
    "older/turbo-g-0.json": traceText([PAIR], {}, "g"),
  });
  const rows = summary(folder).functions.map((row) => [
    row.function,
    row.compiler_phases,
    row.samples,
  ]);
  assert.deepEqual(rows, [
    ["collatz", 26, 964],
    ["f", 1, 0],
    ["f (2)", 2, 0],
  ]);
  assert.equal(summary(folder, ["--perf", hotProfile]).samples, 964);
  assert.equal(
    call("trace.locate", { function: "turbo-f-1.json" }, folder).anchor.function,
    "f (2)",
  );
  const named = output([
    "summary",
    "--json",
    `${folder}/turbo-f-0.json`,
    `${folder}/turbo-f-1.json`,
  ]);
  assert.equal(named.trim().split("\n").length, 2);
});

test("both engines give the same answers", (context) => {
  const names = ["v11.3-unicode", "v5.1-hot-merged", "v14.6-wasm"];
  const traces = names.map((name) => ({ name, file: graphSample(name) }));
  return compareEngines(context, traces, { requests: GRAPH_REQUESTS });
});
