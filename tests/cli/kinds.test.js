// Every verb on every kind of trace: it works in the one public form, or says why not.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import {
  assertRefused,
  modelTrace,
  output,
  run,
  runInShell,
  scratchPath,
} from "../support/fermata.js";
import { graphSample } from "../support/graphs.js";
import { cpuExample, gpuExample } from "../support/profiles.js";
import { realRun } from "../support/ranks.js";
import { startServer } from "../support/server.js";
import { training } from "../support/timelines.js";

const pipeline = modelTrace({ ops: 300 }).file;
const timeline = training(3);
const ranks = realRun("counters-2");
const graph = graphSample("v11.3-hot-merged");

/** `lacks` has the reason for each view, table or ranking that the help names and the trace has not. */
const NO_RANKS = /only Vftrace's files/;
const traces = [
  {
    kind: "pipeline",
    file: pipeline,
    ending: "log",
    lacks: { difference: /needs a second run/ },
  },
  { kind: "listing", file: gpuExample, ending: "txt" },
  {
    kind: "timeline",
    file: timeline,
    ending: "json",
    lacks: { calls: NO_RANKS, ranks: NO_RANKS, imbalance: /by must be/ },
  },
  { kind: "timeline", name: "MPI run", file: ranks, ending: "json", lacks: { gpu: /by must be/ } },
  { kind: "graph", file: graph, ending: "dot" },
];

const helps = Object.fromEntries(
  ["top", "render", "export"].map((verb) => [verb, output([verb, "--help"])]),
);
const PROSE = /^(?:of|an|or|by|also|run|runs|two|time|cycles|samples|names)$/;

function namedInHelp(verb, kind) {
  const [, text] = helps[verb].match(new RegExp(`^ {2}${kind} +(.*(?:\\n {4}.*)*)`, "m"));
  return text.match(/\b[a-z-]+/g).filter((word) => !PROSE.test(word));
}

function list(...words) {
  const printed = JSON.parse(output([...words, "--json", "--limit", "2"]));
  assert.ok(printed.count >= printed.results.length);
  return printed;
}

function assertTypes(row, types) {
  for (const [name, type] of Object.entries(types)) assert.equal(typeof row[name], type, name);
}

const server = await startServer(traces.map(({ file }) => file));
after(() => server.stop());

for (const [index, { kind, name, file, ending, lacks = {} }] of traces.entries()) {
  const trace = `${index + 1}`;

  describe(name ?? kind, () => {
    test("summary, top, diff and search have the same form", () => {
      const summary = JSON.parse(output(["summary", "--json", "--assert", "complete", file]));
      assert.deepEqual([summary.schema, summary.kind, summary.warnings], [1, kind, []]);
      const top = list("top", file);
      assertTypes(top, { unit: "string" });
      assertTypes(top.results[0], { name: "string", cost: "number", share: "number" });
      assert.ok(top.results[0].cost >= top.results[1].cost);
      const other =
        kind === "pipeline" ? modelTrace({ ops: 300, "memory-latency": 90 }).file : file;
      const diff = list("diff", file, other);
      assertTypes(diff, { unit: "string" });
      assertTypes(diff.results[0], {
        name: "string",
        before: "number",
        after: "number",
        change: "number",
      });
      assertTypes(list("search", "e", file).results[0], { number: "number", anchor: "object" });
    });

    test("query works, or says why not", () => {
      const words = ["query", "phase=*", file];
      if (kind === "pipeline") assert.ok(list(...words).count > 0);
      else assertRefused(run(words), new RegExp(`${file}: query is not available for a ${kind}`));
    });

    test("render and export write to standard output", () => {
      assert.match(output(["render", file, "-o", "-"]), /<svg/);
      const named = scratchPath(`whole.${ending}`);
      output(["export", file, "-o", named]);
      const piped = output(["export", file, "-o", "-", "--format", `${ending}.gz`], {
        encoding: "buffer",
      });
      assert.deepEqual(gunzipSync(piped), fs.readFileSync(named));
    });

    test("each ranking, view and table in --help works, or says why not", async () => {
      const { tables } = await server.call("trace.tables", { trace });
      assert.deepEqual(
        namedInHelp("export", kind),
        tables.map(({ name }) => name),
      );
      for (const [verb, method, parameter] of [
        ["top", "trace.top", "by"],
        ["render", "trace.figure", "view"],
        ["export", "trace.table", "table"],
      ]) {
        for (const choice of namedInHelp(verb, kind)) {
          const { status, json } = await server.post(method, { trace, [parameter]: choice });
          if (lacks[choice]) assert.match(json.message, lacks[choice]);
          else assert.equal(status, 200, `${verb} ${choice}: ${json?.message}`);
        }
      }
    });

    test("no public method passes over a parameter that it does not know", async () => {
      const { methods } = await server.call("engine.methods");
      for (const { name: method } of methods.filter(({ name }) => !name.startsWith("ui."))) {
        const compares = method === "trace.diff" || method === "trace.align";
        const { json } = await server.post(method, {
          trace,
          mood: 1,
          after: compares ? trace : null,
        });
        assert.match(
          json.message,
          /^mood does not apply to |does not answer|is not available/,
          method,
        );
      }
    });
  });
}

const svg = ["-o", scratchPath("figure.svg")];
const refusals = [
  [
    ["top", gpuExample, "--span", "1:2"],
    /--span does not apply to top for a listing; it takes --by, --shader, --function, --reason, --blame\n/,
  ],
  [["top", gpuExample, "--by", "total"], /gpu-stalls: --by must be shader, /],
  [
    ["top", timeline, "--function", "a"],
    /--function does not apply to a timeline without MPI ranks/,
  ],
  [["top", ranks, "--fold-names"], /--fold-names does not apply to the functions of MPI ranks/],
  [["top", graph, "--phase", "3"], /--phase does not apply to a ranking that is not by node/],
  [["summary", pipeline, "--ranks", "0"], /--ranks does not apply to the format kanata/],
  [["top", ranks, "--ranks", "x"], /counters-2: --ranks must be /],
  [["diff", pipeline, graph], /model.log: a pipeline cannot be compared with a graph, as .*zst is/],
  [["export", graph, "-o", "-", "--format", "xml"], /--format must be one of: .csv/],
  [["summary", graph, "--cycles", "1:2"], /--cycles does not apply to summary for a graph/],
  [
    ["export", ranks, "--table", "ranks", "--function", "a", "-o", "-"],
    /the table "ranks" of a timeline; leave it out/,
  ],
  [
    ["export", graph, "--phase", "3", "-o", scratchPath("page.html")],
    /cannot be narrowed by --phase/,
  ],
  [
    ["render", pipeline, "--types", ...svg],
    /--types does not apply to the view "chart".*--no-arrows/,
  ],
  [
    ["render", ranks, "--view", "chart", ...svg],
    /no view "chart"; a timeline has: timeline, flame, matrix, counters\n/,
  ],
  [["render", pipeline, "--view", "difference", ...svg], /needs two pipelines/],
];
for (const [words, pattern] of refusals) {
  test(`refuses: ${pattern.source}`, () => assertRefused(run(words), pattern));
}

test("a slip gets the nearest name, also within a search, and changes nothing", async () => {
  const messageOf = async (method, params) => (await server.post(method, params)).json.message;
  assert.match(await messageOf("trace.top", { limti: 1 }), /^limti .*did you mean limit\?$/);
  assert.match(await messageOf("trace.close", { tarce: "2" }), /did you mean trace\?$/);
  const search = { pattern: "a", regexp: true };
  assert.match(await messageOf("trace.figure", { search }), /did you mean regex\?$/);
  assert.equal((await server.call("trace.list")).traces.length, traces.length);
});

test("only the page may send what does not apply, and only it gets its own columns", async () => {
  const columns = async (params) =>
    (await server.call("trace.table", { trace: "4", table: "tree", ...params })).columns.map(
      ({ name }) => name,
    );
  const [usual, own] = [await columns({}), await columns({ ui: true, mood: 1 })];
  assert.deepEqual(
    own.filter((name) => !usual.includes(name)),
    ["number", "path", "branch", "slot"],
  );
});

test("a setting goes to those of many traces that heed it", () => {
  const lines = output(["summary", "--json", "--ranks", "1", ranks, pipeline]).trim().split("\n");
  assert.deepEqual(
    lines.map((line) => JSON.parse(line).ranks),
    [1, undefined],
  );
});

test("a profile takes a reason as its table spells it, and functions by that word", () => {
  const top = (...words) => list("top", ...words).results;
  assert.deepEqual(
    top(gpuExample, "--reason", "SbidStall[Events]"),
    top(gpuExample, "--reason", "sbid"),
  );
  assert.deepEqual(
    top(cpuExample, "--by", "function", "--function", "chase").map(({ name }) => name),
    ["chase"],
  );
});

test("a figure's search may be a text or an object, and a graph's live ranges need no phase", async () => {
  const draw = async (params) => `${await server.call("trace.figure", { trace: "5", ...params })}`;
  const marked = await draw({ search: "Loop" });
  assert.equal(marked, await draw({ search: { pattern: "Loop" } }));
  assert.notEqual(marked, await draw({}));
  assert.equal(
    await draw({ view: "ranges" }),
    await draw({ view: "ranges", phase: "after register" }),
  );
});

test("for people, a match in a label is not shown twice, and times have their unit", () => {
  assert.match(output(["search", "addi", "--limit", "1", pipeline]), /: addi .* {2}label\n$/);
  assert.match(output(["search", "e", "--limit", "1", timeline]), /At \(ns\) +Duration \(ns\)/);
});

test("render draws the difference of two runs", () => {
  const slower = modelTrace({ ops: 300, "memory-latency": 90 }).file;
  assert.match(output(["render", pipeline, slower, "--view", "difference", "-o", "-"]), /<svg/);
});

test("standard output may not be the trace itself", () => {
  const copy = scratchPath("copy.log");
  fs.copyFileSync(pipeline, copy);
  assertRefused(
    runInShell(`exec "$@" >>'${copy}'`, ["export", copy, "-o", "-"]),
    /the trace itself/,
  );
});
