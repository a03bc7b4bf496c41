// top, diff, search and export of compiler traces.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import {
  assertRefused,
  call,
  output,
  run,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";
import {
  edge,
  graphSample,
  hotProfile,
  node,
  sea,
  traceFile,
  traceText,
} from "../support/graphs.js";

const ADD = graphSample("v11.3-add");
const MERGED = graphSample("v11.3-hot-merged");

const listed = (...words) => JSON.parse(output([...words, "--json"]));
const total = ({ results }) => results.reduce((sum, { cost }) => sum + cost, 0);
const changes = ({ results }) => results.map((row) => `${row.name} ${row.before} ${row.after}`);

function exported(name, ...words) {
  const file = scratchPath(name);
  output(["export", "-o", file, ...words]);
  return fs.readFileSync(file, "utf8");
}

const rowsOf = (...words) =>
  exported("rows.jsonl", ...words)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("top ranks instructions, whether the samples are in the trace or beside it", () => {
  const top = listed("top", MERGED);
  assert.deepEqual([top.count, total(top), top.unit], [20, 964, "samples"]);
  const [{ name, cost, share, anchor }] = top.results;
  assert.deepEqual([name, cost, share], ["collatz@0xaf", 411, 411 / 964]);
  assert.deepEqual(anchor, { function: "collatz", what: "code", id: "175" });
  const beside = listed("top", graphSample("v11.3-hot"), "--perf", hotProfile);
  assert.deepEqual(beside.results, top.results);
});

test("top gives every sample to a source line, a node or a function", () => {
  const lines = listed("top", "--by", "line", MERGED);
  assert.equal(total(lines), 964);
  assert.match(lines.results[0].name, /^collatz:\d+$/);
  assert.match(lines.results[0].label, /while|% 2/);
  const nodes = listed("top", "--by", "node", "--phase", "Typer", MERGED);
  assert.equal(nodes.results[0].anchor.within, "3");
  assert.equal(Math.round(total(nodes)), 964);
  assert.equal(listed("top", "--by", "function", MERGED).results[0].cost, 964);
  assert.match(output(["top", "--by", "node", MERGED]), /collatz +162 .*\(no node\)/);
});

test("events are not added up unless that is asked for", () => {
  const twoEvents = ["top", "--by", "line", graphSample("v5.1-hot-merged")];
  const totalOf = (reason) => total(listed(...twoEvents, "--reason", reason));
  assert.deepEqual(["cpu-clock", "task-clock", "all"].map(totalOf), [2636, 2629, 5265]);
  assert.equal(total(listed(...twoEvents)), 2636);
  assert.equal(summary(twoEvents.at(-1)).samples, 2636);
  assert.match(output(twoEvents), /of the first event/);
});

test("top says how to get samples", () => {
  assert.match(output(["top", ADD]), /^0 results.*--perf FILE/);
  assertRefused(run(["top", "--by", "shader", MERGED]), /instruction.*line/);
});

test("diff counts opcodes in two phases or in two traces", () => {
  const first = sea("first", [node(1, "Add"), node(2, "Add"), node(3, "End")]);
  const last = sea("last", [node(1, "Shl"), node(3, "End"), node(4, "Shl", { live: false })]);
  const both = traceFile([first, last]);
  const expected = ["Add 2 0", "Shl 0 2", "End 1 1"];
  assert.deepEqual(changes(listed("diff", "--phase", "first:1", both)), expected);
  assert.ok(changes(listed("diff", "--phase", "0:1", "--show", "live", both)).includes("Shl 0 1"));
  const earlier = scratchFile("turbo-earlier.json", traceText([first]));
  assert.deepEqual(changes(listed("diff", earlier, both)), expected);
  assert.deepEqual(changes(listed("diff", "--phase", "first", earlier, both)), [
    "Add 2 2",
    "End 1 1",
  ]);
  assertRefused(run(["diff", "--phase", "first", both]), /two traces/);
  assertRefused(run(["diff", "--phase", "first:third", both]), /third/);
});

test("search goes from the source through every phase to the machine code", () => {
  const { results } = listed("search", "--regex", "a \\+ b|Int32Add|addl|^Add ", ADD);
  const kinds = [...new Set(results.map(({ what }) => what))];
  assert.deepEqual(
    kinds.filter((what) => what !== "bytecode"),
    ["line", "node", "code"],
  );
  for (const { anchor } of [results[0], results[3], results.at(-1)])
    assert.ok(call("trace.inspect", { anchor }, ADD));

  const lowered = listed("search", "checkedint32add", "--phase", "SimplifiedLowering", ADD);
  assert.deepEqual(
    lowered.results.map(({ anchor }) => [anchor.within, anchor.id]),
    [["8", "17"]],
  );
  assert.equal(lowered.results[0].snippets[0].match, "CheckedInt32Add");
  assert.equal(listed("search", "checkedint32add", "--case", ADD).count, 0);
});

test("a function that is inlined several times is found once", () => {
  const { results } = listed("search", "--regex", " Mul a0|x \\* x", graphSample("v14.6-inline"));
  const found = results.filter(({ what }) => what !== "node").map(({ where }) => where);
  assert.equal(found.length, 2, found.join());
  assert.ok(found.every((where) => where.startsWith("square, ")));
});

test("export writes a phase, the phases and the code as tables", () => {
  const nodes = rowsOf(ADD, "--phase", "0");
  assert.equal(nodes.length, 18);
  const sum = nodes.find(({ position, opcode }) => position === "32" && /Add/.test(opcode));
  assert.deepEqual([sum.id, sum.opcode, sum.live], ["17", "SpeculativeSafeIntegerAdd", 1]);
  const edges = rowsOf(ADD, "--table", "edges");
  assert.equal(edges.length, 36);
  const inputs = edges.filter(({ target }) => target === "17").map(({ source }) => source);
  assert.equal(inputs.join(" "), sum.inputs);

  const phases = rowsOf(MERGED, "--table", "phases");
  assert.deepEqual([phases[0].nodes, phases[0].added], [59, null]);
  const blocks = rowsOf(MERGED, "--table", "blocks", "--phase", `${phases.at(-1).phase}`);
  assert.equal(blocks.length, phases.at(-1).blocks);
  assert.ok(blocks.some(({ loop }) => loop) && blocks.some(({ deferred }) => deferred));
  const code = rowsOf(MERGED, "--table", "instructions");
  assert.equal(code.find(({ offset }) => offset === "0xaf").samples, 411);
});

test("export writes DOT that Graphviz reads, with labels as they are", () => {
  const read = (text) => JSON.parse(execFileSync("dot", ["-Tjson"], { input: text }));
  const label = 'Constant["a\\n" &lt; <b>]';
  const nodes = [node(1, "Constant", { label }), node(2, "End")];
  const graph = read(exported("a.dot", traceFile([sea('say "hi"', nodes, [edge(1, 2)])])));
  assert.equal(graph.objects[0]._ldraw_.find(({ op }) => op === "T").text, `1: ${label}`);
  assert.equal(graph.edges.length, 1);
  const { phases } = call("trace.summary", {}, ADD);
  const { phase, blocks } = phases.at(-1);
  assert.equal(read(exported("b.gv", ADD, "--phase", `${phase}`)).objects.length, blocks);
});
