// Known answers, and comparing two ways of reading one trace.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

/** The rows of a folder's expected.tsv, as `{ name, file, columns }`. Values are text. */
export function expectedRows(folder) {
  const text = fs.readFileSync(path.join(folder, "expected.tsv"), "utf8");
  const [header, ...rows] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  assert.ok(rows.length > 0, `${folder} has no answers`);
  return rows.map(([name, ...values]) => ({
    name,
    file: path.join(folder, name),
    columns: Object.fromEntries(values.map((value, index) => [header[index + 1], value])),
  }));
}

export function pick(object, names) {
  return Object.fromEntries(names.map((name) => [name, object[name]]));
}

export function assertColumns(summary, columns) {
  const found = Object.keys(columns).map((name) => [name, String(summary[name])]);
  assert.deepEqual(Object.fromEntries(found), columns);
}

export function assertModelAnswers(summary, answers) {
  const { stall: _stall, per_thread: threads, ...totals } = answers;
  assert.deepEqual(pick(summary, Object.keys(totals)), totals);
  const counts = summary.per_thread.map((thread) => pick(thread, Object.keys(threads[0])));
  assert.deepEqual(counts, threads);
}

/** A summary without what depends on where the bytes came from. */
export function withoutFile({ file: _file, ...rest }) {
  return rest;
}

export function warningCodes(summary) {
  return summary.warnings.map(({ code }) => code);
}

/** Between them, these read every page, at both ends of the zoom. */
const REVEALING_REQUESTS = [
  ["trace.summary", {}],
  ["trace.warnings", {}],
  ["trace.table", { format: "csv", limit: 100000 }],
  ["trace.table", { format: "csv", sort: "cycles", descending: true }],
  ["trace.figure", {}],
  ["trace.figure", { rows: "0:30", split_lanes: true, theme: "dark" }],
  ["trace.inspect", { row: 0 }],
  ["trace.search", { pattern: "A", format: "jsonl" }],
  ["trace.search", { pattern: "[a-f]+\\d|\\bx", regex: true, offset: 1, format: "jsonl" }],
  ["trace.query", { query: "phase=?? & duration>1", sort: "longest", format: "text" }],
  ["trace.query", { query: "from=F* -> to=*; exclude=phase=D*; skip=1", format: "jsonl" }],
  ["trace.suggest", { field: "meta", text: "?", format: "csv" }],
  ["trace.figure", { query: "from=* & op<40 -> to=*; same_op", search: "0", rows: "0:30" }],
  ["trace.top", { format: "jsonl" }],
  ["trace.figure", { view: "activity" }],
  ["trace.inspect", { row: 1, thorough: true }],
];

/**
 * `ask(method, params)` gives `{ body }`. A failure is an answer too: a trace may have no row 0.
 * The first of the `requests` must be for the summary.
 */
export async function revealingAnswers(ask, trace, requests = REVEALING_REQUESTS) {
  const answers = [];
  for (const [method, params] of requests) {
    const { body } = await ask(method, { ...params, trace });
    assert.doesNotMatch(body.toString("utf8", 0, 200), /^{"error".* does not apply to /);
    answers.push({ method, lines: body.toString().split("\n") });
  }
  assert.equal(JSON.parse(answers[0].lines[0]).complete, true);
  return answers;
}

/** Line by line, since a difference between whole answers would take minutes to print. */
export function assertSameAnswers(actual, expected) {
  for (const [index, { method, lines }] of expected.entries()) {
    const own = actual[index].lines;
    const line = lines.findIndex((text, number) => text !== own[number]);
    assert.equal(own[line], lines[line], `${method}, line ${line + 1}: ${own[line]}`);
    assert.equal(own.length, lines.length, method);
  }
}

export function servedAnswers(server, trace) {
  return revealingAnswers((method, params) => server.post(method, params), trace);
}
