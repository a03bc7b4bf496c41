// Carrying a selection, and heat, between source, phases and machine code; and the toolbox.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  at,
  edge,
  from,
  graphSample,
  node,
  sea,
  traceFile,
  turboshaft,
} from "../support/graphs.js";
import { withServer } from "../support/server.js";

const nodeIn = (within, id) => ({ what: "node", within, id });
const idsOf = ({ nodes }) => nodes.map(({ id }) => Number(id));
const bytesOf = ({ code }) => code.map(({ first, end }) => [first, end]);
const lineIs = ({ line, inlining, call }) => `${line}@${inlining}${call ? " call" : ""}`;

/** `use` gets how to follow some places into a phase, and the server. */
function following(file, use) {
  return withServer([file], (server) =>
    use((phase, ...selection) => server.call("graph.follow", { phase, selection }), server),
  );
}

test("the + of add, from its offset to addl and jo, and back", () =>
  following(graphSample("v11.3-add"), async (follow, server) => {
    const labelOf = ({ nodes }, id) => nodes.find((each) => each.id === id).label;
    assert.match(
      labelOf(await follow(0, { what: "source", id: 32 }), "17"),
      /^SpeculativeSafeIntegerAdd/,
    );
    assert.equal(
      labelOf(await follow("SimplifiedLowering", nodeIn(0, 17)), "17"),
      "CheckedInt32Add",
    );
    assert.equal(labelOf(await follow("schedule", nodeIn(0, 17)), "62"), "Int32AddWithOverflow");

    const folded = await follow(23, nodeIn(20, 62));
    const owner = await follow(23, nodeIn(20, 64));
    for (const [found, guess] of [
      [folded, true],
      [owner, false],
    ]) {
      assert.deepEqual([idsOf(found), found.nodes[0].guess, found.linked_by], [[17], guess, null]);
      assert.match(found.nodes[0].label, /X64Add32/);
      assert.deepEqual(bytesOf(found), [[81, 89]]);
    }
    const { lines, facts } = await server.call("ui.view", {
      part: "lines",
      count: 99,
      selection: [nodeIn(20, 64)],
    });
    const marked = lines.filter((_, index) => facts[index].mark);
    assert.deepEqual(
      marked.map(({ spans }) => spans[0][1]),
      ["addl", "jo"],
    );

    const moves = lines.filter((_, index) => facts[index].move);
    assert.ok(moves.length > 3 && moves.every(({ spans }) => /^(mov|xor)/.test(spans[0][1])));

    const back = await follow(0, { what: "code", id: 81 });
    assert.deepEqual(
      [idsOf(back), back.positions[0].offset, back.bytecodes[0].offset],
      [[17], "32", "2"],
    );
    assert.deepEqual(idsOf(await follow(0, nodeIn(20, 55))), [17]);
    assert.deepEqual(idsOf(await follow(0, { what: "bytecode", id: 2 })), [15, 16, 17]);
    assert.deepEqual(idsOf(await follow(0, { what: "line", id: 2 })), [15, 16, 17, 18, 19, 20]);

    const block = await follow(23, { what: "block", within: 20, id: 0 });
    assert.deepEqual([block.blocks, bytesOf(block)], [["0"], [[14, 39]]]);
  }));

test("a node's history", () =>
  following(graphSample("v11.3-add"), async (_, server) => {
    const { history } = await server.call("trace.inspect", { node: 17, history: true });
    const told = history.map(({ phase, event, node }) => `${phase} ${event} ${node}`);
    for (const line of [
      "0 made 17: SpeculativeSafeIntegerAdd[SignedSmall]",
      "3 given a new type 17: SpeculativeSafeIntegerAdd[SignedSmall]",
      "8 changed in place 17: CheckedInt32Add",
      "12 lowered to 62: Int32AddWithOverflow",
      "12 removed 17: CheckedInt32Add",
    ])
      assert.ok(told.includes(line), line);
    const { pick } = await server.call("ui.view", {
      part: "origin",
      phase: 20,
      selection: [nodeIn(20, 62)],
    });
    assert.deepEqual([pick.within, pick.id], ["12", "17"]);
  }));

test("origins are followed through nodes that no phase lists, and Turboshaft's ids mislead nobody", () => {
  const copied = [
    [1, "Mul", 9],
    [2, "Add", 3],
    [3, "Load", 2],
  ];
  const phases = [
    sea("a", [node(1, "Add"), node(2, "Load")]),
    sea("b", [node(2, "Load"), node(3, "Int32Add", from(7)), node(9, "Mul")]),
    turboshaft("built", copied),
    turboshaft("in place", copied),
    turboshaft("copied", [
      [1, "Add", 2],
      [2, "Check", 2],
      [3, "Mul", 1],
    ]),
  ];
  return following(
    traceFile(phases, { nodeOrigins: { 7: from(1).origin } }),
    async (follow, server) => {
      const everywhere = async (place) =>
        (await Promise.all(phases.map((_, i) => follow(i, place)))).map(idsOf);
      assert.deepEqual(await everywhere(nodeIn(0, 1)), [[1], [3], [2], [2], [1, 2]]);
      assert.deepEqual(await everywhere(nodeIn(4, 2)), [[1], [3], [2], [2], [2]]);
      const outline = await server.call("ui.view", { part: "function" });
      assert.deepEqual(
        outline.phases.map(({ added, changed, removed }) => [added, changed, removed].join()),
        [",,", "2,0,1", "1,0,1", "0,0,0", "1,0,1"],
      );
    },
  );
});

test("inlined copies are separate, and newer V8 is linked to its code by position", () =>
  following(graphSample("v14.6-inline"), async (follow, server) => {
    const found = await follow("SpecialRPOScheduling", { what: "source", within: 1, id: 32 });
    assert.deepEqual(found.positions.map(lineIs), ["2@-1 call", "2@0 call", "2@1"]);
    assert.deepEqual(
      [found.nodes.map(({ label }) => label), found.linked_by],
      [["FloatBinop[Mul, Float64]"], "position"],
    );
    const load = await server.call("trace.inspect", { phase: 22, node: 57 });
    assert.match(load.properties, /^produces heap load/);
    assert.equal(found.code.length, 4);
    for (const { first } of found.code) {
      const line = await server.call("trace.inspect", { offset: first });
      assert.deepEqual([line.position, line.bytes.slice(4, 6)], ["32", "59"]);
    }
    const back = await follow("SimplifiedLowering", { what: "code", id: found.code[0].first });
    assert.equal(back.nodes.filter(({ label }) => label === "Float64Mul").length, 4);
  }));

test("offsets count UTF-16 units", () =>
  following(graphSample("v11.3-unicode"), async (follow, server) => {
    const spans = (await server.call("ui.view", { part: "source" })).lines.flatMap(
      ({ spans }) => spans,
    );
    assert.deepEqual(
      spans.find(([, , position]) => position === "183"),
      ["", "größe", "183"],
    );
    assert.deepEqual(
      spans.find(([style]) => style === "comment"),
      ["comment", "/* 🎵🎵 */"],
    );
    assert.ok(idsOf(await follow(0, { what: "source", id: 183 })).includes(29));
  }));

test("a line of WAT finds its nodes, and their blocks stand in for their code", () =>
  following(graphSample("v14.6-wasm"), async (follow, server) => {
    assert.match((await server.call("trace.inspect", { line: 14 })).source, /i32\.load$/);
    const found = await follow(0, { what: "line", id: 14 });
    assert.match(found.nodes.at(-1).label, /^Load\[raw/);
    assert.deepEqual([found.linked_by, bytesOf(found)[0]], ["block", [64, 83]]);
  }));

test("heat is carried back onto nodes, blocks and source lines", async () => {
  await following(graphSample("v11.3-hot-merged"), async (_, server) => {
    const samples = async (place) =>
      Math.round((await server.call("trace.inspect", place)).samples);
    const { instruction, block } = await server.call("trace.inspect", { offset: "0xaf" });
    assert.equal(await samples({ phase: 23, node: instruction }), 411 + 88);
    // The loop's stack check, and its copy in the peeled iteration.
    assert.equal(await samples({ phase: 0, node: 58 }), 411 + 88 + 4);
    assert.equal(await samples({ phase: "schedule", block }), 411 + 88 + 1);
    const { lines } = await server.call("ui.view", { part: "source" });
    assert.deepEqual(
      lines.map(({ cost = 0 }) => cost),
      [9, 0, 521, 428, 1, 0, 5, 0],
    );
  });
  await following(graphSample("v5.1-hot-merged"), async (_, server) => {
    const { events } = await server.call("trace.summary");
    assert.deepEqual(
      events.map(({ samples }) => samples),
      [2636, 2629],
    );
    const { lines, arrows } = await server.call("ui.view", {
      part: "lines",
      count: 999,
      reason: "task-clock",
    });
    assert.equal(
      lines.reduce((sum, { cost = 0 }) => sum + cost, 0),
      2629,
    );
    assert.ok(arrows.length > 5, "decimal jumps are followed");
  });
});

test("an operation speaks for the constants and frame states at its position", () => {
  const opcodes = ["NumberConstant", "FrameState", "JSAdd"];
  const nodes = opcodes.map((opcode, id) => node(id, opcode, at(25)));
  return following(traceFile([sea("built", nodes)]), async (follow) => {
    const marks = await follow(0, { what: "source", id: 25 });
    assert.deepEqual([idsOf(marks), marks.lead], [[0, 1, 2], "2"]);
  });
});

test("the toolbox hides, reveals, walks and searches", () => {
  const control = { control: true };
  const nodes = [
    node(0, "Start", control),
    node(1, "Parameter"),
    node(2, "Add", { type: "Signed32" }),
    node(3, "Return", control),
    node(4, "Dead", { live: false }),
  ];
  const edges = [edge(0, 1), edge(1, 2), edge(1, 2, 1), edge(2, 3), edge(0, 3, 1, "control")];
  const cases = [
    [{ action: "reveal", show: "live" }, 3, "hidden 4"],
    [{ action: "reveal" }, 2, "hidden 1,4"],
    [{ action: "hide-selected" }, 3, "hidden 1-4"],
    [{ action: "hide-unselected" }, 2, "hidden 0-1,3-4"],
    [{ action: "inputs" }, 3, "hidden 1,4 picked 0,2"],
    [{ action: "inputs", index: 0 }, 3, "hidden 1,4 picked 2"],
    [{ action: "uses", edge: "control" }, 0, "hidden 1-2,4 picked 3"],
    [{ action: "toggle-input", index: 1 }, 3, "hidden 1-2,4 cut 4"],
    [{ action: "toggle-edge", index: 3 }, 3, "hidden 1,4"],
    [{ action: "toggle-uses", index: 1, show: "all" }, 3, "cut 1-2"],
    [{ action: "all" }, 3, "hidden 1-2,4 picked 0,3"],
    [{ action: "matches", pattern: "signed\\d+|Start", regex: true }, 3, "hidden 1-2,4 picked 0"],
    [
      { action: "matches", pattern: "signed\\d+", regex: true, everywhere: true },
      3,
      "hidden 1,4 picked 2",
    ],
  ];
  return withServer([traceFile([sea("a", nodes, edges)])], async (server) => {
    for (const [params, id, expected] of cases) {
      const all = { part: "action", show: "control", selection: [nodeIn(0, id)], ...params };
      const { hidden, cut, pick, indexes } = await server.call("ui.view", all);
      const parts = Object.entries({ hidden, cut, picked: indexes ?? pick?.id });
      assert.equal(
        parts
          .filter(([, runs]) => runs)
          .flat()
          .join(" "),
        expected,
        params.action,
      );
    }
  });
});
