// The verbs `search` and `query`, and `render --query`.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  assertRefused,
  modelTrace,
  output,
  quirk,
  run,
  scratchFile,
  scratchPath,
} from "../support/fermata.js";

const examples = quirk("query-examples.log");
const V = "from=E & instr=vfirst -> to=E & instr=vmsne";
const THREE_TO_FOUR = 'from=E & op=3 -> to=E & op=4 & phase_pos=END; exclude="phase=F"';

const found = (words, file = examples) => JSON.parse(output([...words, "--json", file]));

function sketch({ source, target, elapsed }) {
  return target
    ? `${source.op}>${target.op}:${elapsed}`
    : `${source.op}:${elapsed}${source.open ? "+" : ""}`;
}

const workedExamples = [
  [1, "phase=e & duration>=4", "0:4 2:8 3:4 5:6+"],
  [2, 'phase=* & meta_contains="rqu *=36"', "0:2 0:4 0:2 4:2 4:3"],
  [2, 'phase=* & meta="*rqu *=36"', "0:2 0:4 0:2"],
  [3, "phase=* & phase_meta_contains=miss", "2:8"],
  [3, "phase=* & op_meta_contains=miss", ""],
  [4, V, "0>3:3 0>3:-1 4>5:0"],
  [5, `${V}; gap>=0`, "0>3:3 4>5:0"],
  [6, `${V}; skip=1`, "0>5:9 0>5:5"],
  [7, `${V}; exclude="phase=stl"`, "0>3:-1 4>5:0"],
  [7, `${V}; exclude="phase=stl & phase_pos=END"`, "0>3:3 0>3:-1 4>5:0"],
  [8, THREE_TO_FOUR, "3>4:2"],
  [8, `${THREE_TO_FOUR}; exclude_scope=all`, ""],
  [9, `${V} & phase_pos=END`, "0>3:7 0>3:3", 1],
];
for (const [number, query, expected, skipped = 0] of workedExamples) {
  test(`worked example ${number}: ${query}`, () => {
    const answer = found(["query", query]);
    assert.equal(answer.results.map(sketch).join(" "), expected);
    assert.deepEqual([answer.count, answer.skipped], [answer.results.length, skipped]);
  });
}

test("worked example 1, sorted: ties keep their order, and numbers never change", () => {
  const sorted = (order) => found(["query", "phase=e & duration>=4", "--sort", order]).results;
  assert.deepEqual(
    sorted("longest").map(({ number }) => number),
    [2, 4, 1, 3],
  );
  assert.deepEqual(
    sorted("shortest").map(({ index }) => index),
    ["0", "2", "3", "1"],
  );
});

const searches = [
  [["VMSNE", "--cycles", "16:23"], "3"], // worked example 10
  [["VMSNE", "--case"], ""],
  [["v[23]$", "--regex"], "3 5"],
  [["v[23]$"], ""],
  [["", "--op", "1:3"], "1 2"],
  [["", "--global", "104:"], "4 5"],
  [["", "--thread", "1"], "1"],
  [["", "--rid", "0:", "--op", "4:"], "4"],
  [["", "--status", "flushed"], "3"],
  [["", "--stage", "STL"], "2"],
];
for (const [words, expected] of searches) {
  test(`search ${words.join(" ")}`, () => {
    const { results } = found(["search", ...words]);
    assert.equal(results.map(({ op }) => op).join(" "), expected);
  });
}

test("the text for people has the statistics and says what overlaps", () => {
  const lines = output(["query", V, examples]).split("\n");
  assert.equal(
    lines[0],
    "3 results; elapsed cycles: minimum -1, median 0, 99th percentile 3, maximum 3",
  );
  assert.match(lines[3], /^2 +-1 +0 +E +20 +vfirst\.m x1 +3 +E +19 +vmsne\.vv v2 +overlap$/);
  assert.match(output(["query", `${V} & phase_pos=END`, examples]), /; skipped 1 unknown end\n/);
  assert.equal(output(["search", "absent", examples]), "0 results\n");
});

test("--limit leaves the count whole", () => {
  for (const limit of [0, 2]) {
    const { count, results } = found(["search", "v", "--limit", String(limit)]);
    assert.deepEqual([count, results.length], [5, limit]);
  }
});

test("more rows than one reply holds are each printed once, in every format", () => {
  const { file } = modelTrace({ ops: 20001 });
  const expected = Array.from({ length: 20001 }, (_, index) => index + 1).join();
  const numbersOf = (words, headerSize, separator) => {
    const lines = output(["search", "", file, ...words])
      .trimEnd()
      .split("\n")
      .slice(headerSize);
    return lines.map((line) => line.trim().split(separator)[0].replace(",", "")).join();
  };
  assert.ok(
    found(["search", ""], file)
      .results.map(({ number }) => number)
      .join() === expected,
  );
  assert.ok(numbersOf(["--csv"], 1, ",") === expected);
  assert.ok(numbersOf([], 2, " ") === expected);

  const { results } = found(["query", "phase=F", "--sort", "longest", "--limit", "10001"], file);
  assert.equal(new Set(results.map(({ index }) => index)).size, 10001);
  assert.ok(results.slice(1).every(({ elapsed }, index) => +elapsed <= +results[index].elapsed));
});

test("trace text reaches neither a terminal nor a spreadsheet as a command", () => {
  const file = scratchFile(
    "run.log",
    "Kanata\t0004\nI\t0\t0\t0\nL\t0\t0\t=1+\x1b[2J\nS\t0\t0\t@X\n",
  );
  for (const words of [
    ["search", "1+"],
    ["query", "phase=*"],
  ]) {
    assert.match(output([...words, file]), /=1\+\uFFFD\[2J/);
    const csv = output([...words, file, "--csv"]);
    assert.match(csv, /,'=1\+\uFFFD/);
    assert.doesNotMatch(csv, /,[=@]/);
  }
});

const refusals = [
  [["search", "a(b", "--regex"], /bad regex at byte 2: missing \)/],
  [["search", "a", "--op", "3:3"], /op must be a number, or a range/],
  [["search", "a", "--status", "late"], /status must be all, retired/],
  [["search", "a", "--sort", "longest"], /search does not take --sort/],
  [["search"], /search needs a pattern and a trace/],
  [["query", "phase=E & op=x", "--json"], /bad query at byte 14: op must be a whole number/],
  [["query", "phase=E", "--sort", "best"], /cannot sort by "best"/],
  [["query", "phase=E", "--limit", "-1"], /--limit must be a whole number/],
  [["render", "--query", "phase=", "-o", scratchPath("never.svg")], /bad query at byte 7/],
];
for (const [words, message] of refusals) {
  test(`refused: ${message.source}`, () => assertRefused(run([...words, examples]), message));
}

test("render draws a query's results", () => {
  const figure = scratchPath("figure.svg");
  output(["render", examples, "--query", `${V}; label=<wait>`, "-o", figure]);
  const svg = fs.readFileSync(figure, "utf8");
  for (const tag of ["#1: 3 cycles", "#2: overlap 1 cycle", "#3: 0 cycles"]) {
    assert.ok(svg.includes(`&lt;wait&gt; ${tag}`), tag);
  }
});
