// MPI runs: what is made of their samples, messages and counters.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { VfdWriter } from "../../examples/vftrace/writer.js";
import { pick, warningCodes } from "../support/answers.js";
import {
  assertRefused,
  call,
  output,
  run,
  runInShell,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";
import { folderOf, heatRun, realRun } from "../support/ranks.js";
import { withServer } from "../support/server.js";

const MS = 1e6;
const rowsOf = (file, params, words) =>
  call("trace.table", { limit: 10000, ...params }, file, words).results;
const columnsOf = (rows, ...names) => rows.map((row) => names.map((name) => row[name]));

function exported(file, name, ...words) {
  const written = scratchPath(name);
  output(["export", file, ...words, "-o", written]);
  return fs.readFileSync(written, "utf8");
}

test("a real run: its slow rank, its matrix and its exact calls", () => {
  const halo = realRun("halo-4");
  const figures = summary(halo);
  assert.deepEqual(
    pick(figures, [
      "ranks",
      "messages",
      "bytes_sent",
      "imbalanced_function",
      "slow_rank",
      "slow_rank_time",
      "imbalance_accuracy",
    ]),
    {
      ranks: 4,
      messages: 768,
      bytes_sent: 819712,
      imbalanced_function: "compute",
      slow_rank: 2,
      slow_rank_time: "718259554",
      imbalance_accuracy: "exact",
    },
  );
  assert.match(
    exported(halo, "m.csv", "--table", "matrix"),
    /^sender,receiver,messages,bytes\n0,0,4,32\n0,1,44,163872\n/,
  );
  assert.match(
    exported(halo, "c.tsv", "--table", "calls"),
    /^rank\tpath\tcalls\tinclusive_ns\n0\tinit;main;MPI_Finalize\t1\t13345\n/,
  );

  const tree = rowsOf(halo, { table: "tree", function: "^relax" });
  assert.deepEqual(columnsOf(tree, "name", "depth", "accuracy"), [
    ["main", 0, "estimated"],
    ["compute", 1, "self estimated"],
    ["relax_row", 2, "estimated"],
  ]);
  assert.deepEqual(columnsOf(tree, "minimum", "mean", "maximum", "slowest_rank", "count")[1], [
    "117077852",
    "285717016",
    "718259554",
    2,
    160,
  ]);
  const [first] = JSON.parse(output(["top", "--by", "imbalance", "--json", halo])).results;
  assert.deepEqual([first.name, first.cost], ["compute", 718259554 - 285717016]);

  const slots = rowsOf(halo, { table: "tree", ui: true }).map(({ slot }) => slot);
  assert.equal(new Set(slots).size, 10, "5 functions, and the 5 costliest of MPI's 6 calls");
  const found = JSON.parse(output(["search", "--json", "--function", "^MPI_I", "recv", halo]));
  assert.deepEqual([found.count, found.results[0].name], [320, "MPI_Irecv"]);
});

test("an imbalance leads to a call in the slow rank, though another has the longest", () => {
  const callsOf = [[30], [20, 20]];
  const files = callsOf.map((lengths, rank) => {
    const writer = new VfdWriter({ rank, ranks: 2 });
    const stack = writer.stack("work*");
    lengths.forEach((length, i) => {
      writer.enter(stack, (1 + 40 * i) * MS).exit(stack, (1 + 40 * i + length) * MS);
    });
    return [`a_${rank}.vfd`, writer.finish(100 * MS)];
  });
  const [row] = call("trace.top", { by: "imbalance" }, folderOf(Object.fromEntries(files))).results;
  assert.equal(row.slowest_rank, 1);
  assert.match(row.anchor.lane, /^nvtx:1:/);
});

test("counters are differenced, and summed before a formula is applied", () => {
  for (const name of ["counters-2", "counters-2-v2"]) {
    const rows = rowsOf(realRun(name), { table: "counters", function: "touch_pages" });
    const [symbol] = Object.keys(rows[0]).slice(6);
    assert.deepEqual(
      columnsOf(rows, "rank", symbol),
      [
        [0, 1536],
        [1, 3072],
      ],
      name,
    );
  }
  const heat = heatRun();
  const [relax] = rowsOf(heat, {
    table: "tree",
    shape: "flat",
    function: "relax",
    formula: "misses/CALLS",
  });
  assert.equal(relax.value, (8 * 160e3 + 136 * 8e3) / 144);
  const steps = rowsOf(heat, { table: "steps", formula: "misses", domain: "rank 3" });
  assert.deepEqual(
    new Set(steps.filter((step) => step.function === "relax").map(({ value }) => value)),
    new Set([8e3, 160e3]),
  );
  assertRefused(
    run([
      "export",
      heat,
      "--table",
      "counters",
      "--formula",
      "flops/Tx",
      "-o",
      scratchPath("f.csv"),
    ]),
    /byte 7.*Tx/,
  );
});

for (const layout of ["v2", "v3-short", "v3-long"]) {
  test(`${layout}: edges that were not written lie within one interval of the sample before`, () => {
    const writer = new VfdWriter({ layout, interval: 4 * MS });
    const [setup, leaf, step] = ["main;setup", "main;solve;leaf", "main;solve;step*"].map((each) =>
      writer.stack(each),
    );
    writer
      .enter(setup, 10 * MS)
      .exit(leaf, 100 * MS)
      .enter(step, 101 * MS)
      .exit(step, 107 * MS);
    writer.enter(leaf, 120 * MS).enter(leaf, 150 * MS);
    const ranges = rowsOf(scratchFile("a_0.vfd", writer.finish(149 * MS)), { table: "ranges" });
    assert.deepEqual(
      ranges.map(({ name, start, end }) => `${name} ${start / MS}-${end / MS}`),
      [
        "main 0-150",
        "setup 10-12",
        "solve 12-150",
        "leaf 12-100",
        "step 101-107",
        "leaf 120-124",
        "leaf 150-150",
      ],
    );
  });
}

test("clocks are aligned, so that waits are right, and notes stay with their calls", async () => {
  const heat = heatRun();
  assert.deepEqual(
    summary(heat).by_rank.map(({ clock_offset }) => clock_offset / MS),
    [0, 5, 3, 1, 6, 4],
  );
  const waits = rowsOf(heat, { table: "matrix", quantity: "wait", function: "Sendrecv" });
  const longest = waits.sort((one, other) => other.total - one.total).slice(0, 2);
  assert.deepEqual(columnsOf(longest, "sender", "receiver").sort(), [
    [3, 2],
    [3, 4],
  ]);

  await withServer([heat], async (server) => {
    const anchor = { lane: "nvtx:1:thread:0:depth:1", time: `${7 * MS}`, name: "relax" };
    await server.call("notes.change", {
      put: [
        { type: "marker", anchor },
        { type: "formula", name: "Mine", text: "flops/misses" },
      ],
    });
    for (const [align, time] of [
      [true, 12 * MS],
      [false, 7 * MS],
    ]) {
      await server.call("trace.configure", { align });
      assert.equal((await server.call("trace.locate", { anchor })).time, `${time}`);
      assert.equal((await server.call("notes.list")).notes[0].place.time, `${time}`);
    }
  });
  assert.deepEqual(columnsOf(call("notes.list", {}, heat).notes, "type", "text")[1], [
    "formula",
    "flops/misses",
  ]);
});

test("once aligned, no receive of a real run ends before its send starts", () => {
  const pair = { table: "messages", senders: "2:3", receivers: "3:4", function: "MPI_I" };
  const backwards = (words) => {
    const rows = rowsOf(realRun("halo-4"), pair, words);
    const [sends, receives] = [rows.slice(0, 40), rows.slice(40)];
    assert.equal(receives.length, 40);
    return sends.filter(({ start }, nth) => Number(start) > Number(receives[nth].end)).length;
  };
  assert.ok(backwards(["--no-align"]) > 0);
  assert.equal(backwards([]), 0);
});

test("sizes have 64 bits, a receive has its sender's, and no bandwidth is infinite", () => {
  const oddities = realRun("oddities-3");
  const sizes = (direction) =>
    rowsOf(oddities, { table: "messages", direction }).map(({ bytes }) => bytes);
  assert.ok(sizes("sends").includes(4200 * 2 ** 20));
  assert.ok(sizes("receives").includes(40) && !sizes("receives").includes(4000));

  const writer = new VfdWriter({ ranks: 1 });
  const message = { stack: 0, peer: 0, count: 125 };
  writer
    .send({ ...message, start: 5, end: 5 })
    .send({ ...message, start: 10, end: 1010 })
    .send({ ...message, start: 2000, end: 6000 });
  const file = scratchFile("self_0.vfd", writer.finish(MS));
  const figures = (span) =>
    columnsOf(
      rowsOf(file, { table: "matrix", quantity: "bandwidth", span }),
      "messages",
      "total",
      "minimum",
      "mean",
      "maximum",
    );
  assert.deepEqual(figures(":"), [[3, 6e8, 2.5e8, 6.25e8, 1e9]]);
  assert.deepEqual(figures("1000:2000"), [[1, 1e9, 1e9, 1e9, 1e9]]);
});

test("ranks are removed from an open run, and added to it", async () => {
  const heat = heatRun();
  const late = folderOf({});
  fs.renameSync(path.join(heat, "heat_3.vfd"), path.join(late, "heat_3.vfd"));
  await withServer([heat, late], async (server) => {
    const figures = async () => {
      const reply = await server.call("trace.summary");
      return [reply.ranks, reply.slow_rank === 3, warningCodes(reply)];
    };
    assert.deepEqual(await figures(), [5, false, ["missing-ranks"]]);
    await server.call("trace.absorb", { other: 2 });
    assert.deepEqual(await figures(), [6, true, []]);
    assert.equal((await server.call("trace.list")).traces.length, 1);
    await server.call("trace.configure", { without: "3:" });
    assert.deepEqual(await figures(), [3, false, []]);
  });
  assert.deepEqual(
    summary(heat, ["--ranks", "0,4:"]).by_rank.map(({ rank }) => rank),
    [0, 4, 5],
  );
  assertRefused(run(["summary", heat, "--ranks", "0-3"]), /such as 0,4:8/);
});

test("two runs are compared by function, and every view is drawn", () => {
  const [even, uneven] = [heatRun({ slowRank: -1 }), heatRun()];
  const changes = JSON.parse(output(["diff", "--json", even, uneven])).results;
  assert.deepEqual(
    pick(
      changes.find(({ name }) => name === "relax"),
      ["change", "accuracy"],
    ),
    { change: 24 * MS, accuracy: "exact" },
  );
  const expected = {
    timeline: /rank 3.*>relax<.*>MPI_Sendrecv</s,
    flame: /main {2}~/,
    matrix: /total bytes.*768 KiB/s,
    counters: /Arithmetic \[GFLOP\/s\]/,
  };
  for (const [view, pattern] of Object.entries(expected)) {
    const figure = scratchPath("figure.svg");
    output(["render", uneven, "--view", view, "-o", figure]);
    assert.match(fs.readFileSync(figure, "utf8"), pattern);
  }
});

test("--function greys the other calls of a figure, and is refused where it cannot apply", () => {
  const heat = heatRun();
  const drawn = (...words) => {
    const figure = scratchPath("figure.svg");
    output(["render", heat, ...words, "-o", figure]);
    return fs.readFileSync(figure, "utf8");
  };
  assert.doesNotMatch(drawn(), /opacity="0.22"/);
  assert.match(drawn("--function", "relax"), /opacity="0.22"/);
  for (const [verb, name, ...words] of [
    ["render", "a.svg", "--view", "flame"],
    ["export", "a.json"],
    ...["ranges", "statistics", "lanes"].map((table) => ["export", "a.csv", "--table", table]),
  ])
    assertRefused(
      run([verb, heat, ...words, "--function", "relax", "-o", scratchPath(name)]),
      /--function does not apply to the/,
    );
});

test("more ranks than file descriptors or pixels", () => {
  const many = heatRun({ ranks: 600, steps: 3, slowRank: 444 });
  const { stdout } = runInShell('ulimit -n 64; "$@"', ["summary", "--json", many]);
  assert.deepEqual(pick(JSON.parse(stdout), ["ranks", "slow_rank", "warning_count"]), {
    ranks: 600,
    slow_rank: 444,
    warning_count: 0,
  });
  const drawn = (params) => output(["call", "trace.figure", JSON.stringify(params), many]);
  assert.match(drawn({ view: "matrix", width: 500, height: 400 }), /sender \(4 to a cell\)/);
  assert.match(drawn({ view: "counters" }), /600 lines/);
  assert.match(drawn({}), />rank 500</);
});

test("any timeline with arrows between processes, or with counters, has a matrix and formulas", () => {
  const events = [1, 2].flatMap((pid) => [
    { ph: "X", pid, tid: 1, ts: pid * 10, dur: 5, name: `work ${pid}` },
    { ph: pid === 1 ? "s" : "f", bp: "e", id: 7, pid, tid: 1, ts: pid * 10 + 1 },
    { ph: "C", pid, ts: 0, name: "heap", args: { used: pid, total: 4 } },
    { ph: "C", pid, ts: 10, name: "heap", args: { used: 3 } },
  ]);
  const file = scratchFile("flows.json", JSON.stringify(events));
  assert.deepEqual(
    columnsOf(
      rowsOf(file, { table: "matrix", quantity: "time" }),
      "sender",
      "receiver",
      "messages",
      "total",
    ),
    [[0, 1, 1, 10000]],
  );
  assert.deepEqual(
    rowsOf(file, { table: "counters", formula: "heap_used/heap_total" }).map(({ value }) => value),
    [0.25, 0.75, 0.5, 0.75],
  );
});
