// Compiler traces: real ones, small ones written in a test, and those of this machine's node.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { root, scratchFile, scratchFolder } from "./fermata.js";

export const graphSample = (name) => path.join(root, "tests/data/graph", `${name}.json.zst`);
export const hotProfile = path.join(root, "tests/data/graph/v11.3-hot.perf-script.txt.gz");

export const node = (id, opcode, others = {}) => ({ id, opcode, label: opcode, ...others });
export const edge = (source, target, index = 0, type = "value") => ({
  source,
  target,
  index,
  type,
});
export const at = (scriptOffset, inliningId = -1) => ({
  sourcePosition: { scriptOffset, inliningId },
});
export const from = (nodeId) => ({ origin: { nodeId, reducer: "Lowering", phase: "unknown" } });
export const sea = (name, nodes, edges = []) => ({ name, type: "graph", data: { nodes, edges } });

/** `operations` are [id, title, origin], in one block. */
export function turboshaft(name, operations) {
  const nodes = operations.map(([id, title, origin]) => ({
    id,
    title,
    block_id: 0,
    ...from(origin),
  }));
  const blocks = [{ id: 0, type: "BLOCK", predecessors: [] }];
  return { name, type: "turboshaft_graph", data: { nodes, edges: [], blocks } };
}

/** Instructions of one byte each, from 0x1000. */
export function disassembly(...texts) {
  const lines = texts.map(
    (text, i) => `0x${(0x1000 + i).toString(16)} ${i.toString(16)} 90 ${text}`,
  );
  return { name: "disassembly", type: "disassembly", data: `${lines.join("\n")}\n` };
}

/** The function is `(a) { return a + 1; }`, from offset 10. */
export function traceText(phases, others = {}, functionName = "f") {
  const source = { functionName, sourceText: "(a) { return a + 1; }", startPosition: 10 };
  return JSON.stringify({ function: source, phases, ...others });
}

export const traceFile = (phases, others) => scratchFile("turbo-f.json", traceText(phases, others));

/** Has node optimise the function `name` of `program`, and returns the trace's file. */
export function traceWithNode(program, name, call) {
  const folder = fs.mkdtempSync(path.join(scratchFolder(), "turbo-"));
  const driver = `%PrepareFunctionForOptimization(${name}); ${call}; ${call};
    %OptimizeFunctionOnNextCall(${name}); ${call};`;
  fs.writeFileSync(path.join(folder, "program.cjs"), `${program}\n${driver}\n`);
  const flags = ["--allow-natives-syntax", "--trace-turbo", `--trace-turbo-filter=${name}`];
  execFileSync(process.execPath, [...flags, "program.cjs"], { cwd: folder });
  const file = fs.readdirSync(folder).find((each) => /^turbo-.*\.json$/.test(each));
  return path.join(folder, file);
}

const LINE_TWO = { selection: [{ what: "line", id: 2 }], search: { pattern: "const" } };

/** As revealingAnswers takes them. */
export const GRAPH_REQUESTS = [
  ["trace.summary", {}],
  ["trace.warnings", {}],
  ["trace.figure", { view: "code" }],
  ["graph.layout", { phase: 1 }],
  ["trace.top", { by: "line", format: "jsonl" }],
  ["trace.search", { pattern: "const", format: "jsonl" }],
  ["trace.table", { table: "phases", format: "csv" }],
  ["trace.document", {}],
  ["graph.follow", { phase: 1, selection: LINE_TWO.selection }],
  ["trace.inspect", { hit: `${2 ** 32 + 9}`, history: true, ui: true }],
  ["trace.figure", { show: "control", changes: true, ...LINE_TWO }],
];
