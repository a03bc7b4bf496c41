// The layout of every graph in the folder that $FERMATA_CORPUS names.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { expectedRows } from "../support/answers.js";
import { checkLayout, countCrossings, crossingsOfDot } from "../support/layouts.js";
import { withServer } from "../support/server.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const rows = expectedRows(path.resolve(process.env.FERMATA_CORPUS, "turbofan"));

const SMALL = 100;
/** So many miss the mark against plain dot. The number may only fall. */
const BOUND_BY_PORTS = 6;
/** Of larger graphs, all but the first get only the checks of geometry. */
const LARGE = 2000;
const PHI = /^(Effect|InductionVariable)?Phi$/;
const small = new Map();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Only what closes a loop may go up, and only a phi stands beside its input. */
function checkMeaning({ boxes, edges }, nodes, name) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const mergeOf = (node) => (PHI.test(node.opcode) ? node.inputs.split(" ").at(-1) : node.id);
  const hasCycleWithoutLoop = name.startsWith("v5.1-stub");
  for (const { source, target, course } of edges) {
    const node = byId.get(target);
    const merge = byId.get(mergeOf(node)).opcode;
    if (course === "back") assert.ok(merge === "Loop" || hasCycleWithoutLoop, `into ${target}`);
    const isOfPhi =
      PHI.test(node.opcode) && source === mergeOf(node) && /^(Loop|Merge)$/.test(merge);
    assert.equal(course === "beside", isOfPhi, `${source} to ${target}`);
  }
  const tops = boxes.map(({ y }) => y);
  for (const { id, y } of boxes) {
    if (byId.get(id).opcode === "Start") assert.equal(y, Math.min(...tops));
    if (byId.get(id).opcode === "End") assert.equal(y, Math.max(...tops));
  }
}

async function checkPhase(server, name, { phase, type, nodes, edges, blocks }) {
  const layout = await server.call("graph.layout", { phase });
  checkLayout(layout);
  assert.equal(layout.boxes.length, blocks ?? nodes);
  if (type === "graph") assert.equal(layout.edges.length, edges);
  if (nodes > LARGE && phase > 0) return;
  if (type === "graph") {
    const { results } = await server.call("trace.table", { phase, limit: nodes });
    checkMeaning(layout, results, name);
    checkLayout(await server.call("graph.layout", { phase, show: "control" }));
  }
  // Moves mean nothing to these forms, but the engine cannot answer from memory.
  if (type !== "sequence")
    assert.deepEqual(await server.call("graph.layout", { phase, moves: true, ui: true }), layout);
  if (layout.boxes.length <= SMALL) {
    const shape = layout.edges.map(({ source, target }) => `${source}>${target}`).sort();
    small.set(shape.join(), { ...layout, name: `${name}, phase ${phase}`, isSea: !blocks });
  }
}

for (const { name, file } of rows) {
  test(`every graph of ${name} is laid out by the rules`, () =>
    withServer([file], async (server) => {
      const { phases } = await server.call("trace.summary");
      for (const phase of phases) {
        await checkPhase(server, name, phase).catch((error) => {
          error.message = `phase ${phase.phase}: ${error.message}`;
          throw error;
        });
      }
    }));
}

test("small graphs have at most twice the crossings of dot; a few, of dot with ports", (context) => {
  const layouts = [...small.values()];
  assert.ok(layouts.length > 100);
  const ours = layouts.map(countCrossings);
  const dots = crossingsOfDot(layouts);
  context.diagnostic(`${layouts.length} graphs: ${sum(ours)} crossings against ${sum(dots)}`);
  assert.ok(sum(ours) <= sum(dots));
  assert.ok(ours.filter((count, index) => count > 2 * dots[index]).length <= BOUND_BY_PORTS);
  // Keeping inputs in order forces crossings that dot avoids, unless it is given ports as well.
  layouts.forEach((layout, index) => {
    if (ours[index] <= 2 * dots[index]) return;
    const [withPorts] = crossingsOfDot([layout], { hasPorts: layout.isSea });
    const counts = `${ours[index]} against ${dots[index]}, or ${withPorts} with ports`;
    context.diagnostic(`${layout.name}: ${counts}`);
    assert.ok(ours[index] <= 2 * withPorts, `${layout.name}: ${counts}`);
  });
});
