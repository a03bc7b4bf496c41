// A trace's text stays text in every answer, whatever the format and the field that it came in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, before, describe, it } from "node:test";
import { AWKWARD, awkwardTraces, TAG } from "../support/awkward.js";
import { call, run, scratchPath } from "../support/fermata.js";
import { startServer } from "../support/server.js";

const CONTROL = /[^\P{Cc}\n]|[\u2028-\u202e\u2066-\u2069]/u;
const CSV_CELL = /("(?:[^"]|"")*"|[^",\n]*)([,\n])/gy;
const FORMULA = /^"?\s*[=@]/;

function csvRows(text) {
  const rows = [[]];
  let size = 0;
  for (const [whole, cell, end] of text.matchAll(CSV_CELL)) {
    size += whole.length;
    rows.at(-1).push(cell);
    if (end === "\n") rows.push([]);
  }
  assert.equal(size, text.length, "a quote is out of place");
  return rows.slice(0, -1);
}

function checkCells(rows) {
  for (const row of rows) {
    assert.equal(row.length, rows[0].length);
    for (const cell of row) assert.doesNotMatch(cell, FORMULA);
  }
}

const checksByType = {
  "text/plain": () => {},
  "text/csv": (text) => checkCells(csvRows(text)),
  "text/tab-separated-values": (text) =>
    checkCells((text.match(/.+/g) ?? []).map((line) => line.split("\t"))),
  "application/json": (text) => JSON.parse(text),
  "application/jsonl": (text) => text.match(/.+/g)?.map((line) => JSON.parse(line)),
  "image/svg+xml": (text) =>
    assert.doesNotMatch(text, /<(?!\/?(svg|rect|path|text)\b)|&(?!(lt|gt|amp);)/),
};

const ROW_FORMATS = ["json", "jsonl", "csv", "tsv", "text"];
const REPORT_FORMATS = ["json", "csv", "text"];
const VIEWS = [undefined, "flame", "matrix", "counters", "shaders", "code", "ranges"];

/** The refusal of a ranking names those that there are. */
async function rankingsOf(ask, method) {
  const { message } = (await ask(method, { by: "?" })).json;
  return /^by must be (.*), not/.exec(message)?.[1].split(/, | or /) ?? [];
}

async function askEverything(ask) {
  const inEach = async (formats, method, params) => {
    for (const format of formats) await ask(method, { limit: 20, ...params, format });
  };
  await inEach(REPORT_FORMATS, "trace.summary");
  await ask("trace.warnings");
  for (const { name } of (await ask("trace.tables")).json.tables)
    await inEach(ROW_FORMATS, "trace.table", { table: name });
  for (const method of ["trace.top", "trace.diff"]) {
    for (const by of await rankingsOf(ask, method)) await inEach(["csv", "text"], method, { by });
  }
  await inEach(ROW_FORMATS, "trace.search", { pattern: TAG });
  await inEach(REPORT_FORMATS, "trace.query", { query: "from=* -> to=*" });

  const { results } = (await ask("trace.search", { pattern: TAG, limit: 1000 })).json;
  for (const { anchor } of [results[0], results[results.length >> 1], results.at(-1)])
    await inEach(REPORT_FORMATS, "trace.inspect", { anchor, thorough: true, history: true });
  const [{ anchor }] = results;
  const { status } = await ask("notes.change", {
    put: [{ type: "comment", anchor, text: AWKWARD }],
  });
  assert.equal(status, 200);
  for (const view of VIEWS) await ask("trace.figure", { view, notes: true });
  // A log holds its text as it was read.
  for (const { name } of (await ask("trace.documents")).json.documents)
    if (name !== "kanata") await ask("trace.document", { document: name });
}

describe("awkward text", () => {
  const names = Object.keys(awkwardTraces);
  const paths = names.map((name) => awkwardTraces[name]());
  let server;
  before(async () => {
    server = await startServer(paths);
  });
  after(() => server.stop());

  for (const [index, name] of names.entries()) {
    it(`stays text from ${name}`, async () => {
      const typesReached = new Set();
      await askEverything(async (method, params) => {
        // As the page, so that one set of parameters serves every kind.
        const usual = { trace: index + 1, after: index + 1, ui: true };
        const reply = await server.post(method, { ...usual, ...params });
        const [type] = reply.headers["content-type"].split(";");
        const text = new TextDecoder("utf-8", { fatal: true }).decode(reply.body);
        try {
          assert.ok(reply.status < 500);
          assert.doesNotMatch(type.includes("tab") ? text.replaceAll("\t", "") : text, CONTROL);
          checksByType[type](text);
        } catch (fault) {
          throw new Error(`${method} ${JSON.stringify(params)}`, { cause: fault });
        }
        if (text.includes(TAG)) typesReached.add(type);
        return reply;
      });
      assert.deepEqual([...typesReached].sort(), Object.keys(checksByType).sort());
    });
  }

  it("stays text in the verbs' own lines and warnings", () => {
    const { status, stdout, stderr } = run(["summary", ...paths, "--assert", "warning_count < 1"]);
    assert.equal(status, 1);
    for (const text of [stdout, stderr]) {
      assert.ok(text.includes(TAG));
      assert.doesNotMatch(text, CONTROL);
    }
  });

  const written = (verb, name, ...words) => {
    const file = scratchPath(name);
    assert.doesNotMatch(run([verb, ...words, "-o", file]).stderr, CONTROL);
    return file;
  };
  const through = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });
  const pathOf = (name) => paths[names.indexOf(name)];

  it("is shown as text by a PDF reader and by Graphviz", () => {
    const shown = `=\ufffd[m\ufffd\ufffd<${TAG}>&`;
    assert.ok(
      through("pdftotext", written("render", "a.pdf", pathOf("chrome")), "-").includes(shown),
    );
    const drawn = through("dot", "-Tjson", written("export", "a.dot", pathOf("turbofan")));
    assert.ok(drawn.includes(`"text": "20: ${shown} \\",=1;=2 \\\\N <`), drawn.slice(0, 3000));
  });

  it("is nowhere in the markup of an exported page", () => {
    const page = written("export", "a.html", ...paths, "--link", `#file=</script><${TAG}>`);
    assert.ok(!fs.readFileSync(page, "utf8").includes(`<${TAG}`));
  });

  it("comes back from a cut-out as it was", async () => {
    const cutOut = written("export", "a.log", pathOf("kanata"), "--rows", "0:1");
    const [original] = (await server.call("trace.table")).results;
    assert.ok(original.label.startsWith(AWKWARD));
    assert.equal(call("trace.table", {}, cutOut).results[0].label, original.label);
  });
});
