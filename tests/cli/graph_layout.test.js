// Laying out and drawing compiler graphs: random ones, awkward ones, and what their meaning asks.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertRefused, call, output, run, scratchPath } from "../support/fermata.js";
import { edge, graphSample, node, sea, traceFile } from "../support/graphs.js";
import { checkLayout, countCrossings, crossingsOfDot } from "../support/layouts.js";
import { withServer } from "../support/server.js";

const OPCODES = ["Merge", "Loop", "Phi", "EffectPhi", "Branch", "End", "Int32Add", "Load"];
const CONTROL = new Set(["Start", "Merge", "Loop", "Branch", "IfTrue", "IfFalse", "End"]);
const EDGE_TYPES = ["value", "context", "frame-state", "effect", "control", "control"];

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const nodeOf = (id, opcode) => node(id, opcode, { control: CONTROL.has(opcode) });
const byId = ({ boxes }) => Object.fromEntries(boxes.map((box) => [box.id, box]));

function dice(seed) {
  let state = seed;
  return (end) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * end);
  };
}

/** Mostly from earlier nodes, but with cycles, self-loops and parallel edges. */
function randomSea(seed) {
  const below = dice(seed);
  const count = 1 + below(seed % 10 ? 30 : 300);
  const nodes = upTo(count).map((id) => nodeOf(id, OPCODES[below(OPCODES.length)]));
  const source = (target) => (below(8) ? Math.max(target - 1 - below(6), 0) : below(count));
  const edges = upTo(count).flatMap((target) =>
    upTo(below(5)).map((index) => edge(source(target), target, index, EDGE_TYPES[below(6)])),
  );
  return sea(`sea ${seed}`, nodes, edges);
}

function blockGraph(name, blocks) {
  const nodes = blocks.flatMap(({ id }) =>
    upTo(id % 4).map((row) => ({ id: id * 4 + row, title: "Load", block_id: id })),
  );
  return { name, type: "turboshaft_graph", data: { nodes, edges: [], blocks } };
}

function randomBlocks(seed) {
  const below = dice(seed);
  const count = 1 + below(40);
  const blocks = upTo(count).map((id) => ({
    id,
    type: below(5) ? "MERGE" : "LOOP",
    predecessors: upTo(below(4)).map((index) => below(index ? count : id)),
  }));
  return blockGraph(`blocks ${seed}`, blocks);
}

/** "1 Start; 2 Branch v3 c1": an input is its type's initial and its source. */
function sketch(text) {
  const types = { v: "value", e: "effect", c: "control" };
  const lines = text.split(";").map((line) => line.trim().split(/\s+/));
  const edges = lines.flatMap(([id, , ...inputs]) =>
    inputs.map((input, index) => edge(Number(input.slice(1)), Number(id), index, types[input[0]])),
  );
  const nodes = lines.map(([id, opcode]) => nodeOf(Number(id), opcode));
  return traceFile([sea("sketch", nodes, edges)]);
}

const LOOP = `0 Start; 1 Int32Constant; 2 Loop c0 c9; 3 Phi v1 v8 c2; 4 Branch v3 c2; 5 IfTrue c4;
  6 IfFalse c4; 7 Int32Constant; 8 Int32Add v3 v7; 9 Call v8 c5; 10 Call c6; 11 End c10`;

test("any graph is laid out by the rules, and the same way twice", () => {
  const phases = upTo(150).map((seed) => (seed % 3 === 2 ? randomBlocks : randomSea)(seed));
  return withServer([traceFile(phases)], async (server) => {
    for (const [phase, { name, type, data }] of phases.entries()) {
      const layout = await server.call("graph.layout", { phase });
      assert.doesNotThrow(() => checkLayout(layout), name);
      assert.equal(layout.boxes.length, (data.blocks ?? data.nodes).length, name);
      assert.deepEqual(
        await server.call("graph.layout", { phase, moves: true, ui: true }),
        layout,
        name,
      );
      if (type !== "graph") continue;
      assert.equal(layout.edges.length, data.edges.length, name);
      checkLayout(await server.call("graph.layout", { phase, show: "control" }));
    }
  });
});

test("a graph may be empty, very deep or very wide", () => {
  const many = (count) => upTo(count).map((id) => nodeOf(id, "Merge"));
  const chain = upTo(19_999).map((id) => edge(id, id + 1, 0, "control"));
  const woven = upTo(400).flatMap((id) => [
    edge(id, 400 + ((id * 7) % 400)),
    edge(id, 799 - id, 1),
  ]);
  const phases = [
    sea("empty", []),
    sea("deep", many(20_000), chain),
    sea("wide", many(800), woven),
  ];
  return withServer([traceFile(phases)], async (server) => {
    for (const [phase, { data }] of phases.entries()) {
      const layout = await server.call("graph.layout", { phase });
      assert.equal(layout.boxes.length, data.nodes.length);
      checkLayout(layout);
    }
    // A frame costs its pixels: at any scale, whatever is in it.
    for (const scale of [1, 0.1, 0.01, 0.0005]) {
      const scene = await server.call("ui.scene", { phase: 1, scale, width: 400, height: 400 });
      const itemCount = scene.readUInt32LE(0);
      assert.ok(itemCount > 10 && itemCount < 1500, `${itemCount} items at scale ${scale}`);
    }
  });
});

test("a loop is drawn by its meaning", () => {
  const layout = call("graph.layout", {}, sketch(LOOP));
  const boxes = byId(layout);
  const between = (source, target) =>
    layout.edges.find((each) => each.source === `${source}` && each.target === `${target}`);
  const backs = layout.edges.filter(({ course }) => course === "back");
  assert.deepEqual(backs.map(({ source }) => source).sort(), ["8", "9"]);
  assert.equal(boxes[3].y, boxes[2].y, "the phi is beside its loop");
  assert.equal(boxes[5].y, boxes[6].y, "both arms are just under the branch");
  assert.equal(boxes[7].y, boxes[4].y, "a constant sinks to just above its use");
  assert.ok(between(3, 8).to[0] < between(7, 8).to[0], "inputs are in order");

  const spine = [between(0, 2), between(2, 4), between(4, 6), between(6, 10), between(10, 11)];
  assert.equal(new Set(spine.flatMap(({ from, to }) => [from[0], to[0]])).size, 1);
  const body = [2, 3, 4, 8].map((id) => boxes[id]);
  const risers = layout.wires.filter(({ from, to }) => from[1] - to[1] > 50);
  assert.equal(risers.length, 2);
  for (const { from } of risers) {
    const isBeside =
      body.every(({ x }) => from[0] < x) || body.every(({ x, width }) => from[0] > x + width);
    assert.ok(isBeside, "back edges go up the side");
  }
});

test("control alone stays joined across the calls that are hidden", () => {
  const { boxes, edges } = call("graph.layout", { show: "control" }, sketch(LOOP));
  assert.equal(boxes.length, 6);
  const joined = edges.map(({ source, target, course }) => `${source} ${course} ${target}`);
  assert.ok(joined.includes("5 back 2") && joined.includes("6 down 11"), joined.join());
});

test("a loop's blocks stay together, with its exit below", () => {
  const predecessors = [[], [0, 4], [1], [2], [3], [1]];
  const blocks = predecessors.map((each, id) => ({
    id,
    type: id === 1 ? "LOOP" : "BLOCK",
    predecessors: each,
  }));
  const layout = call("graph.layout", {}, traceFile([blockGraph("loop", blocks)]));
  const downward = [...layout.boxes].sort((one, other) => one.y - other.y);
  assert.equal(downward.map(({ id }) => id).join(""), "012345");
  assert.equal(countCrossings(layout), 0);
});

test("a real function has at most twice dot's crossings, and its nodes move little", () =>
  withServer([graphSample("v11.3-hot")], async (server) => {
    const layouts = [];
    for (const phase of ["BytecodeGraphBuilder", "EarlyGraphTrimming", "TypedLowering"])
      layouts.push(await server.call("graph.layout", { phase }));
    crossingsOfDot(layouts).forEach((count, index) => {
      assert.ok(countCrossings(layouts[index]) <= 2 * count);
    });
    const [before, after] = layouts.slice(1).map(byId);
    const kept = Object.keys(before).filter((id) => id in after);
    const isTurned = (one, other) =>
      (before[one].y - before[other].y) * (after[one].y - after[other].y) < 0;
    const turned = kept.flatMap((one) => kept.filter((other) => isTurned(one, other)));
    assert.ok(kept.length > 40 && turned.length < 0.03 * kept.length ** 2, `${turned.length}`);
  }));

function rendered(sample, ...words) {
  const file = scratchPath("phase.svg");
  output(["render", graphSample(sample), "-o", file, ...words]);
  return fs.readFileSync(file, "utf8");
}

test("render draws a phase by its name or its number, at the size that it needs", () => {
  const typed = rendered("v11.3-add", "--phase", "Typer");
  assert.equal(rendered("v11.3-add", "--phase", "3"), typed);
  assert.match(typed, /font-size="12.0"[^>]*>17: SpeculativeSafeIntegerAdd/);
  assert.match(typed, /phase 3: V8.TFTyper/);
  assert.doesNotMatch(typed, /Range\(/);
  assert.match(rendered("v11.3-add", "--phase", "Typer", "--types"), /Range\(/);
  assert.match(rendered("v11.3-add", "--phase", "8", "--changes"), />added</);
  assert.doesNotMatch(rendered("v11.3-add", "--show", "control"), /Parameter/);
  assert.match(rendered("v11.3-add", "--size", "300x200"), /^<svg [^>]*width="300" height="200"/);
  const words = ["render", graphSample("v11.3-add"), "-o", scratchPath("none.svg"), "--phase"];
  assertRefused(run([...words, "99"]), /no phase 99/);
  assertRefused(run([...words, "disassembly"]), /--view code/);
});

test("render draws blocks, heat and live ranges", () => {
  const { phases } = call("trace.summary", {}, graphSample("v11.3-hot-merged"));
  const last = ["--phase", `${phases.at(-1).phase}`];
  const sequence = rendered("v11.3-hot-merged", ...last);
  for (const text of [/>B\d+ loop</, />B\d+ deferred</, /X64Sar32/, />\d+\.\d%</])
    assert.match(sequence, text);
  const ranges = rendered("v11.3-hot-merged", ...last, "--view", "ranges");
  for (const text of [/>v\d+</, />rax</, />stack:\d+</, />B0</]) assert.match(ranges, text);
});
