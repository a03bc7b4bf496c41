// What the requests about notes accept and answer.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { call, output, scratchPath } from "../support/fermata.js";
import {
  annotatedTrace,
  comment,
  exampleLog,
  marker,
  savedQuery,
  textsOf,
  versionOne,
} from "../support/notes.js";
import { withServer } from "../support/server.js";
import { WasmEngine } from "../support/wasm.js";

test("a side file of version 1 opens, and is exported as it is", () => {
  const { file } = annotatedTrace(versionOne);
  const list = call("notes.list", {}, file);
  assert.deepEqual(textsOf(list), [
    undefined,
    "Why so late?\nSee the miss – é",
    undefined,
    "phase=e & duration>=4",
  ]);
  assert.deepEqual(
    list.notes.map(({ place }) => place),
    [
      { time: "12", row: "0" },
      { time: "17", row: "2" },
      { time: "19", row: "3", time_distance: "7", row_distance: "3" },
      null,
    ],
  );
  assert.equal(output(["call", "notes.export", "{}", file]).trimEnd(), versionOne.trimEnd());
});

test("an export of what is placed drops notes on absent ops, and keeps queries and formulas", () => {
  const notes = [
    comment("here"),
    { ...comment("gone"), anchor: { op: "77" } },
    savedQuery("q", "phase=F"),
    { type: "formula", name: "f", text: "a/b" },
  ].map((note, index) => ({ ...note, id: String(index + 1) }));
  const { file } = annotatedTrace(JSON.stringify({ version: 1, notes }));
  assert.deepEqual(textsOf(call("notes.export", { placed: true }, file)), [
    "here",
    "phase=F",
    "a/b",
  ]);
});

test("a note is replaced by its id, a query by its name, and no id is used twice", () =>
  withServer([annotatedTrace().file], async (server) => {
    const change = (params) => server.call("notes.change", params);
    const first = await change({ put: [comment("a"), savedQuery("q", "b"), comment("c")] });
    assert.deepEqual(first.ids, ["1", "2", "3"]);
    const put = [{ ...first.notes[0], text: "A" }, savedQuery("q", "B"), comment("d")];
    assert.deepEqual((await change({ put, remove: ["3", "99"] })).ids, ["1", "2", "4"]);
    assert.deepEqual(textsOf(await change({ put: [first.notes[2]] })), ["A", "B", "c", "d"]);
  }));

test("a change with any fault in it changes nothing", () => {
  const { file, sideFile } = annotatedTrace(versionOne);
  const faults = [
    [comment(" \n\t"), /not blank/],
    [comment("é".repeat(16385)), /at most 16384 characters/],
    [savedQuery("", "phase=F"), /name must be/],
    [marker("77", "1"), /there is no op 77/],
    [{ type: "marker" }, /anchor must be/],
    [{ type: "arrow" }, /type must be/],
    [7, /a note is an object/],
  ];
  return withServer([file], async (server) => {
    for (const [note, message] of faults) {
      const { json } = await server.post("notes.change", {
        remove: ["1"],
        put: [comment("fine"), note],
      });
      assert.match(json.message, message);
    }
    assert.equal(fs.readFileSync(sideFile, "utf8"), versionOne);
    assert.equal((await server.call("notes.list")).notes.length, 4);
    const longest = "é".repeat(16384);
    assert.ok(
      textsOf(await server.call("notes.change", { put: [comment(longest)] })).at(-1) === longest,
    );
  });
});

test("there can be 10,000 notes", () =>
  withServer([annotatedTrace().file], async (server) => {
    const { ids } = await server.call("notes.change", {
      put: Array(10000).fill(marker("1", "12")),
    });
    assert.equal(ids.at(-1), "10000");
    await assert.rejects(
      server.call("notes.change", { put: [comment("a")] }),
      /at most 10000 notes/,
    );
  }));

test("a note whose op the trace lacks is kept, without a place", () => {
  const { file } = annotatedTrace(versionOne.replace('"op":"3"', '"op":"33"'));
  const { notes } = call("notes.change", { put: [comment("new")] }, file);
  assert.deepEqual([notes[2].anchor, notes[2].place], [{ op: "33" }, null]);
});

test("an import adds what is not there yet, and refuses a newer document", () =>
  withServer([annotatedTrace().file], async (server) => {
    await server.call("notes.change", { put: [savedQuery("Long", "phase=F")] });
    const document = JSON.parse(versionOne);
    const once = await server.call("notes.import", { document });
    assert.deepEqual(textsOf(once), ["phase=F", ...textsOf(document)]);
    assert.deepEqual(await server.call("notes.import", { document }), once);
    await assert.rejects(
      server.call("notes.import", { document: { ...document, version: 2 } }),
      /newer Fermata/,
    );
    await assert.rejects(server.call("notes.import", {}), /cannot be imported/);
  }));

test("render draws the notes only when asked", () => {
  const { file } = annotatedTrace(versionOne);
  const figure = scratchPath("figure.svg");
  output(["render", file, "-o", figure]);
  assert.doesNotMatch(fs.readFileSync(figure, "utf8"), /Why so late/);
  output(["render", file, "--notes", "-o", figure]);
  assert.match(fs.readFileSync(figure, "utf8"), /Why so late\?/);
  assert.match(fs.readFileSync(figure, "utf8"), /7 cycles, 3 rows/);
});

test("the module keeps the native document, under the trace's content", () => {
  const notes = new Map();
  const opened = (name, log) => {
    const wasm = new WasmEngine({ notes });
    wasm.load(name, log, { chunkSize: name.length });
    return wasm;
  };
  const change = { put: [comment("kept é"), marker("4", "-3")] };
  opened("a.log", exampleLog).call("notes.change", change);
  const { file, sideFile } = annotatedTrace();
  call("notes.change", change, file);
  assert.equal(
    String(opened("renamed.log", exampleLog).call("notes.export")),
    fs.readFileSync(sideFile, "utf8"),
  );
  const other = opened("a.log", Buffer.from(`${exampleLog}C\t1\n`));
  assert.deepEqual(JSON.parse(other.call("notes.list")).notes, []);
});
