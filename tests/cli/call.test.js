import assert from "node:assert/strict";
import { test } from "node:test";
import { pick } from "../support/answers.js";
import { call, modelTrace, output, quirk, run, summary } from "../support/fermata.js";
import { annotatedTrace } from "../support/notes.js";

const small = quirk("threads.log");
const model = modelTrace({ ops: 3000, stall: "1500:500" });

function opsOf({ results }) {
  return results.map(({ op }) => op);
}

test("--list names the methods of engine.methods, and each of them answers", () => {
  const names = JSON.parse(output(["call", "engine.methods"])).methods.map(({ name }) => name);
  assert.ok(names.includes("trace.summary"));
  assert.deepEqual(output(["call", "--list"]).match(/^\S+/gm), names);
  // Some of them write notes beside the trace.
  const { file } = annotatedTrace();
  const needed = {
    "trace.query": { query: "phase=*" },
    "trace.locate": { op: "0" },
    "trace.inspect": { op: "0" },
    "notes.change": { put: [] },
    "notes.import": { document: { version: 1, notes: [] } },
    "ui.query": { query: "phase=*" },
    "ui.inspect": { op: "0" },
  };
  const lacking = ["trace.diff", "trace.align", "trace.absorb", "trace.document"];
  for (const name of names.filter((each) => !lacking.includes(each))) {
    const { status, stdout, stderr } = run([
      "call",
      name,
      JSON.stringify(needed[name] ?? {}),
      file,
    ]);
    const isOfAnotherKind = stderr.includes(`a pipeline does not answer ${name}`);
    assert.ok((status === 0 && stdout !== "") || isOfAnotherKind, `${name}: ${stderr}`);
  }
});

test("engine.methods as CSV", () => {
  const lines = output(["call", "engine.methods", '{"format": "csv"}']).split("\n");
  assert.equal(lines[0], "name,description");
  assert.ok(lines.includes('trace.warnings,"what was skipped, with line numbers"'));
});

test("trace.summary is what summary prints", () => {
  assert.deepEqual(call("trace.summary", {}, small), summary(small));
  assert.equal(
    output(["call", "trace.summary", '{"format": "text"}', small]),
    output(["summary", small]),
  );
});

test("`trace` chooses among the paths, and defaults to the first", () => {
  assert.equal(call("trace.summary", {}, small, [model.file]).ops, 3);
  assert.equal(call("trace.summary", { trace: "2" }, small, [model.file]).ops, 3000);
});

test("trace.table pages through the rows", () => {
  assert.deepEqual(call("trace.tables", {}, small).tables, [
    { name: "ops", title: "Ops" },
    { name: "phases", title: "Phases" },
    { name: "activity", title: "Activity over time" },
  ]);
  const page = call("trace.table", { offset: 2998, limit: 5 }, model.file);
  assert.equal(page.count, 3000);
  assert.deepEqual(opsOf(page), ["2998", "2999"]);
  assert.deepEqual(opsOf(call("trace.table", { offset: 3000 }, model.file)), []);
});

test("trace.table sorts", () => {
  const lifetimes = (params) =>
    call("trace.table", { limit: 3000, ...params }, model.file).results.map(({ cycles }) => cycles);
  const expected = lifetimes({}).sort((left, right) => right - left);
  assert.deepEqual(lifetimes({ sort: "cycles", descending: true }), expected);
});

test("trace.inspect finds the planted stall", () => {
  const { op, cycle, cycles } = model.answers.stall;
  const { phases } = call("trace.inspect", { op }, model.file);
  const phase = phases.find(({ stage }) => stage === "X");
  assert.deepEqual(pick(phase, ["start", "cycles"]), { start: cycle, cycles });
  const place = call("trace.locate", { anchor: phase.anchor }, model.file);
  assert.deepEqual([place.row, place.start, place.end], [Number(op), cycle, phase.end]);
});

test("trace.locate goes to an op, a retired id, a row or a cycle", () => {
  const file = quirk("sparse-ids.log");
  assert.equal(call("trace.locate", { op: "900000" }, file).row, 2);
  assert.equal(call("trace.locate", { row: 1 }, file).anchor.op, "7");
  assert.equal(call("trace.locate", { rid: "0" }, small).anchor.op, "0");
  assert.equal(call("trace.locate", { cycle: "2" }, small).anchor.op, "2");
});

test("trace.warnings has examples with their lines, and --strict gives status 1", () => {
  const { status, stdout } = run([
    "call",
    "--strict",
    "trace.warnings",
    "",
    quirk("second-end.log"),
  ]);
  const { count, warnings } = JSON.parse(stdout);
  assert.deepEqual([status, count, warnings[0].examples.length], [1, 3, 3]);
  assert.equal(warnings[0].examples[0].line, 9);
});

const failures = [
  ["trace.sumary", "{}", "not-found", /no method "trace\.sumary"; did you mean trace\.summary/],
  ["trace.summary", "{oops", "bad-request", /JSON/],
  ["trace.summary", "[]", "bad-request", /must be a JSON object/],
  ["trace.summary", "[".repeat(100000), "bad-request", /JSON/],
  ["trace.summary", '{"trace": "9"}', "not-found", /no trace 9/],
  ["trace.summary", '{"trace": "first"}', "bad-request", /trace must be/],
  ["trace.summary", '{"format": "xml"}', "bad-request", /format must be/],
  ["trace.table", '{"table": "moods"}', "not-found", /no table "moods"/],
  ["trace.table", '{"sort": "mood"}', "bad-request", /no column "mood"/],
  ["trace.table", '{"sort": []}', "bad-request", /sort must be/],
  ["trace.table", '{"limit": 100001}', "bad-request", /limit must be/],
  ["trace.inspect", "{}", "bad-request", /give an anchor/],
  ["trace.inspect", '{"op": "77"}', "not-found", /no op 77/],
  ["trace.locate", '{"anchor": 5}', "bad-request", /anchor must be/],
  ["trace.figure", '{"view": "overview"}', "not-found", /no view "overview"/],
  ["trace.configure", '{"dispatch_stage": []}', "bad-request", /dispatch_stage must be/],
  ["ui.scene", '{"x_scale": 0}', "bad-request", /x_scale must be/],
];
for (const [method, params, code, pattern] of failures) {
  test(`${method} ${params.slice(0, 30)} fails as JSON on stdout`, () => {
    const { status, stdout } = run(["call", method, params, small]);
    const { error, message, ...rest } = JSON.parse(stdout);
    assert.deepEqual({ status, error, rest }, { status: 2, error: code, rest: {} });
    assert.match(message, pattern);
  });
}

test("a request about a trace needs one", () => {
  const { status, stdout } = run(["call", "trace.summary", "{}"]);
  assert.deepEqual([status, JSON.parse(stdout).message], [2, "no trace is open"]);
});
