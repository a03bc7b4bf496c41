// top and diff on pipelines, with faults planted in the example core.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pick } from "../support/answers.js";
import {
  assertRefused,
  modelTrace,
  output,
  quirk,
  run,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";

const ops = 4000;
const usual = modelTrace({ ops }).file;
const json = (...words) => JSON.parse(output([...words, "--json"]));
const kanata = (...lines) =>
  scratchFile("run.log", ["Kanata 0004", ...lines, ""].join("\n").replaceAll(" ", "\t"));
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual}`);

for (const format of ["kanata", "o3"]) {
  test(`a planted slow load ranks first, and so does a mispredicted branch, in ${format}`, () => {
    const first = (planted) => json("top", modelTrace({ ops, format, ...planted }).file).results[0];
    assert.doesNotMatch(first({}).name, /0x2254|0x2260/);
    const load = first({ "slow-load": "2254:90" });
    assert.deepEqual(pick(load, ["name", "label", "reason"]), {
      name: "0x2254",
      label: "lw a5, 4(a3)",
      reason: format === "o3" ? "Is" : "M",
    });
    assert.ok(load.mean_latency > 90);
    const branch = first({ mispredict: "2260:300" });
    assert.deepEqual(pick(branch, ["name", "reason"]), { name: "0x2260", reason: "flush" });
    assert.ok(branch.flushes >= branch.executions - 1);
    near(branch.retiring + branch.flush + branch.front_end + branch.back_end, branch.cost);
  });
}

test("one long stall is the worst op and the longest gap, and a span can leave it out", () => {
  const { file, answers } = modelTrace({ ops, stall: "1000:5000" });
  const { op, cycle } = answers.stall;
  assert.equal(json("top", "--by", "op", "--limit", "1", file).results[0].op, op);
  assert.equal(summary(file).retirement_gaps[0].op, op);
  const earlier = ["--cycles", `100:${cycle}`];
  assert.ok(summary(file, earlier).retirement_gaps[0].cycles < 100);
  assert.equal(json("top", ...earlier, "--thread", "1", file).charged, cycle - 100);
  assert.match(output(["summary", ...earlier, file, file]), new RegExp(` ${cycle - 100} `));
});

test("the dispatch stage is guessed and shown, and moves cycles to the front end", () => {
  const frontEnd = (...words) => json("top", "--reason", "front-end", usual, ...words).charged;
  assert.match(output(["top", usual]), /^Dispatch stage +Ds$/m);
  assert.equal(summary(usual, ["--dispatch-stage", "wb"]).dispatch_stage, "Wb");
  assert.ok(frontEnd("--dispatch-stage", "Wb") > 10 * frontEnd());
  for (const verb of [["top"], ["summary"], ["search", "lw"]])
    assertRefused(run([...verb, "--dispatch-stage", "Q", usual]), /no stage "Q".*has F, Dc, Rn/);
  assertRefused(run(["top", "--reason", "Q", usual]), /reason must be retiring, flush/);
});

test("diff reports a changed memory latency, and nothing between a trace and itself", () => {
  const slower = modelTrace({ ops, "memory-latency": 60 }).file;
  const diff = json("diff", usual, slower);
  assert.deepEqual([diff.stages[0].name, diff.program_differences], ["M", 0]);
  assert.ok(diff.stages[0].change > 0.9 * diff.change);
  for (const { label } of diff.results.slice(0, 4)) assert.match(label, /^l[wd] /);
  assert.deepEqual(
    diff.first_timing_difference.map(({ change }) => change),
    [20, 20],
  );
  near(
    diff.results.reduce((sum, { change }) => sum + change, 0),
    diff.change,
  );
  assert.equal(run(["diff", usual, slower, "--assert", "relative < 0.05"]).status, 1);

  const same = json("diff", usual, usual);
  assert.deepEqual([same.count, same.timing_differences, same.only_after], [0, 0, 0]);
  assert.match(output(["diff", usual, usual]), /^The runs differ nowhere/);
  const asGem5 = json("diff", usual, modelTrace({ ops, format: "o3" }).file);
  assert.deepEqual([asGem5.aligned, asGem5.timing_differences], [same.aligned, 0]);
});

test("a run that hangs is told from one that goes on", () => {
  const start = ["I 0 0 0", "L 0 0 0x10:", "C 2", "R 0 0 0", "I 1 0 0", "L 1 0 0x14:", "S 1 0 X"];
  const [good, hung] = [kanata(...start, "C 2", "R 1 0 0"), kanata(...start, "C 500")];
  assert.match(json("top", hung).remark, /^Op 1 may be stuck.*after cycle 2\./);
  const { remark, results } = json("diff", good, hung);
  assert.match(remark, /^The later run may be stuck: its op 1 /);
  assert.deepEqual([results[0].name, results[0].change], ["0x14", 500]);
  assert.match(json("diff", hung, hung).remark, /^The runs differ nowhere/);
  assert.match(
    json("diff", hung, kanata(...start, "C 900")).remark,
    /wait after the last, differs/,
  );

  const stillborn = kanata("I 9 0 1", "L 9 0 0x80:", ...start, "C 50", "R 1 0 0");
  assert.match(json("top", stillborn).remark, /^Op 9 may be stuck/);
  assert.deepEqual(pick(summary(stillborn).retirement_gaps[0], ["op", "start", "end"]), {
    op: "9",
    start: "0",
    end: null,
  });
});

test("a cut-out differs nowhere from its part of the whole", () => {
  const cut = scratchPath("cut.log");
  for (const options of [{ threads: 1 }, {}, { format: "o3" }, { bare: true }]) {
    const whole = modelTrace({ ops, ...options }).file;
    output(["export", whole, "--rows", "1500:1700", "-o", cut]);
    const expected = { aligned: summary(cut).retired, timing_differences: 0, change: 0 };
    assert.deepEqual(pick(json("diff", whole, cut), Object.keys(expected)), expected);
    assert.deepEqual(json("diff", cut, whole).results, []);
  }
});

test("nor does one that begins and ends among the retirements of a cycle", () => {
  const ops = ["a", "b", "c", "d"].map((name, id) => `I\t${id}\t${id}\t0\nL\t${id}\t0\t${name}\n`);
  const retire = (...ids) => `C\t1\n${ids.map((id) => `R\t${id}\t${id}\t0\n`).join("")}`;
  const log = `Kanata\t0004\nC=\t0\n${ops.join("")}${retire(0)}${retire(1, 2, 3)}`;
  const [whole, cut] = [scratchFile("whole.log", log), scratchPath("cut.log")];
  output(["export", whole, "--rows", "0:2", "-o", cut]);
  assert.deepEqual(pick(json("diff", whole, cut), ["aligned", "results"]), {
    aligned: 2,
    results: [],
  });
});

test("what cannot be computed is said plainly", () => {
  const bare = modelTrace({ ops: 300, bare: true }).file;
  const flushed = kanata("I 0 0 0", "C 3", "R 0 0 1");
  const other = kanata("I 0 0 0", "L 0 0 0x10:", "C 3", "R 0 0 0");
  const program = (first, mnemonic) => {
    const op = (_, id) => [
      `I ${id} 0 0`,
      `L ${id} 0 0x${(first + id).toString(16)}:${mnemonic}`,
      "C 1",
      `R ${id} 0 0`,
    ];
    return kanata(...Array.from({ length: 200 }, op).flat());
  };
  const cases = [
    [["diff", program(0, "add"), program(150, "sub")], /^The runs have nothing in common/],
    [["diff", program(0, "add"), program(190, "add")], /^The runs have little in common/],
    [["diff", program(0, "add"), program(50, "")], /^Where the runs overlap, the same/],
    [["top", usual, "--instruction", "0x9999"], /^No op of that instruction/],
    [["top", bare], /^The ops have no labels/],
    [["top", flushed], /^No op retires here, and none/],
    [["top", quirk("header-only.log")], /^No op retires here, and none/],
    [["top", kanata("I 0 0 0", "C 3")], /^No op retires here, so latencies/],
    [["diff", bare, usual], /^A run has no labels/],
    [["diff", usual, flushed], /^No op retires in the later run/],
    [["diff", usual, other], /^The runs have nothing in common/],
  ];
  for (const [words, remark] of cases) assert.match(output(words), remark);
  assert.deepEqual(pick(json("diff", usual, other), ["change", "count"]), {
    change: null,
    count: 0,
  });
  const step = run(["call", "trace.align", '{"op": 0, "step": "next"}', usual, other]);
  assert.match(step.stdout, /no op is in both runs/);
  assert.match(output(["render", usual, other, "--view", "difference", "-o", "-"]), />-</);
  const { stdout, stderr } = run(["top", "--csv", flushed]);
  assert.match(stdout, /^number,name,cost,share,/);
  assert.match(stderr, /No op retires/);
});

test("the activity and the hot spots are figures too, and the activity a table", () => {
  const written = (verb, name, ...words) => {
    const file = scratchPath(name);
    output([verb, usual, "-o", file, ...words]);
    return fs.readFileSync(file, "utf8");
  };
  assert.match(written("render", "a.svg", "--view", "activity"), />IPC<.*>in flight</s);
  assert.match(written("render", "h.svg", "--view", "hot-spots"), />lw a4, 0\(a3\)</);
  const parts = written("export", "a.jsonl", "--table", "activity")
    .trim()
    .split("\n")
    .map(JSON.parse);
  assert.equal(
    parts.reduce((sum, { retired }) => sum + retired, 0),
    summary(usual).retired,
  );
  assert.ok(parts[5].ipc > 2 * parts[95].ipc);
});
