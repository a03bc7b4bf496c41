// What must hold of any reply to graph.layout, and how tangled one is beside Graphviz's.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

const BAND = 256;

function boundsOfWire(wire) {
  const [[x1, y1], [x2, y2]] = [wire.from, wire.to];
  const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)];
  return { wire, left, right, top: Math.min(y1, y2), bottom: Math.max(y1, y2) };
}

function boundsOfBox(box) {
  return { box, left: box.x, right: box.x + box.width, top: box.y, bottom: box.y + box.height };
}

/** Calls `visit` once for each of `ones` and `others` that touch. Both are sorted into bands. */
function forEachMeeting(ones, others, visit) {
  const bands = [];
  const bandAt = (y) => Math.floor(y / BAND);
  for (const other of others) {
    for (let band = bandAt(other.top); band <= bandAt(other.bottom); band++) {
      bands[band] ??= [];
      bands[band].push(other);
    }
  }
  for (const one of ones) {
    for (let band = bandAt(one.top); band <= bandAt(one.bottom); band++) {
      for (const other of bands[band] ?? []) {
        if (one === other || one.left > other.right || other.left > one.right) continue;
        const top = Math.max(one.top, other.top);
        if (top <= Math.min(one.bottom, other.bottom) && bandAt(top) === band) visit(one, other);
      }
    }
  }
}

const fail = (what, ...things) => assert.fail(`${what}: ${JSON.stringify(things)}`);
const isLevel = ({ top, bottom }) => top === bottom;
const isSamePoint = (one, other) => one[0] === other[0] && one[1] === other[1];

function shareOutput({ edges }, one, other) {
  return isSamePoint(edges[one.wire.first_edge].from, edges[other.wire.first_edge].from);
}

function checkCourses({ boxes, edges }) {
  const byId = new Map(boxes.map((box) => [box.id, boundsOfBox(box)]));
  const isOn = (box, side, [x, y]) => y === box[side] && x > box.left && x < box.right;
  for (const edge of edges) {
    const [source, target] = [byId.get(edge.source), byId.get(edge.target)];
    const isRight = {
      down: source.bottom < target.top,
      beside: source.top === target.top,
      back: source.top >= target.top,
    }[edge.course];
    if (!isRight) fail("an edge is off its course", edge);
    const entry = edge.course === "beside" ? "bottom" : "top";
    if (!isOn(source, "bottom", edge.from) || !isOn(target, entry, edge.to))
      fail("a port is off its box", edge);
  }
}

/** An edge's wires are a path if only its two ports are an end of an odd number of them. Summed
 * as differences, that costs no more for a wire with a thousand edges. */
function checkWiresJoinPorts({ edges, wires }) {
  const number = ([x, y]) => x * 1_000_003 + y;
  const steps = new Float64Array(edges.length + 1);
  for (const wire of wires) {
    const step = number(wire.to) - number(wire.from);
    steps[wire.first_edge] += step;
    steps[wire.first_edge + wire.edge_count] -= step;
  }
  let way = 0;
  edges.forEach((edge, index) => {
    way += steps[index];
    if (way !== number(edge.to) - number(edge.from)) fail("an edge's wires have a gap", edge);
  });
}

export function checkLayout(layout) {
  const boxes = layout.boxes.map(boundsOfBox);
  const wires = layout.wires.map(boundsOfWire);
  for (const each of [...boxes, ...wires]) {
    if (each.right > layout.width || each.bottom > layout.height) fail("outside the bounds", each);
    if (each.wire && !isLevel(each) && each.left !== each.right) fail("a wire slants", each);
  }
  forEachMeeting(boxes, boxes, (one, other) => fail("boxes overlap", one.box, other.box));
  forEachMeeting(wires, boxes, (wire, box) => {
    const endsThere = !isLevel(wire) && (wire.top === box.bottom || wire.bottom === box.top);
    if (!endsThere) fail("a wire crosses a box", wire.wire, box.box);
  });
  forEachMeeting(wires, wires, (one, other) => {
    if (isLevel(one) === isLevel(other) && !shareOutput(layout, one, other))
      fail("two wires lie on each other", one.wire, other.wire);
  });
  checkCourses(layout);
  checkWiresJoinPorts(layout);
}

/** The points where two lines cross. A line that carries several edges counts once. */
export function countCrossings(layout) {
  const wires = layout.wires.map(boundsOfWire);
  const upright = wires.filter((wire) => !isLevel(wire));
  let count = 0;
  forEachMeeting(wires.filter(isLevel), upright, (one, other) => {
    if (!shareOutput(layout, one, other)) count++;
  });
  return count;
}

/** The same graph, with the same rule that a node's inputs enter in order. */
function asDot({ boxes, edges }, hasPorts) {
  const entering = new Map(boxes.map(({ id }) => [id, []]));
  for (const edge of edges) entering.get(edge.target).push(edge);
  const lines = [...entering].flatMap(([id, inputs]) => {
    inputs.sort((one, other) => one.to[0] - other.to[0]);
    const ports = inputs.map((_, index) => `<p${index}>`).join("|");
    const head = (index) => (hasPorts ? `${id}:p${index}` : id);
    const arrows = inputs.map(({ source }, index) => `${source} -> ${head(index)}`);
    return [hasPorts ? `${id} [shape=record label="{{${ports}}|${id}}"]` : id, ...arrows];
  });
  return `digraph {\n${lines.join("\n")}\n}\n`;
}

/** By its own count, for each layout. It stops once the order is chosen, before its slow part. */
export function crossingsOfDot(layouts, { hasPorts = false } = {}) {
  const input = layouts.map((layout) => asDot(layout, hasPorts)).join("");
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 };
  const { stderr, error } = spawnSync("dot", ["-v", "-Gphase=2", "-o/dev/null"], options);
  assert.ifError(error);
  const counts = [...stderr.matchAll(/^mincross \S+: (\d+) crossings/gm)];
  assert.equal(counts.length, layouts.length, stderr.slice(-500));
  return counts.map((match) => Number(match[1]));
}
