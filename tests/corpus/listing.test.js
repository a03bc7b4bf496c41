// Stall profiles with known answers, from the folder that $FERMATA_CORPUS names.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertColumns, expectedRows } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import { call, output, summary } from "../support/fermata.js";
import { LISTING_REQUESTS } from "../support/profiles.js";
import { WebEngine } from "../support/wasm.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const folder = path.resolve(process.env.FERMATA_CORPUS, "eu-stall");
const rows = expectedRows(folder);
const wasm = new WebEngine();

function assertKnown(found, columns) {
  const known = Object.entries(columns).map(([name, text]) => [name, text === "-" ? "null" : text]);
  assertColumns(found, Object.fromEntries(known));
  assert.equal(found.matched_samples + found.unmatched_samples, found.samples);
}

for (const { name, file, columns } of rows) {
  test(`the known answers of ${name}, in both builds`, async () => {
    assertKnown(summary(file), columns);
    assertKnown(await wasm.summary(file), columns);
  });
}

test("a Mesa archive gives what its folder does", () => {
  const { file, columns } = rows.find(({ name }) => name === "mesa-archive-xe2");
  for (const shaders of ["shaders", "anv-shaders.mda.tar"]) {
    const words = ["-s", path.join(file, shaders), "-c", path.join(file, "stalls.csv")];
    assertKnown(JSON.parse(output(["summary", "--json", ...words])), columns);
  }
});

test("the known producers of every wait", () => {
  const text = fs.readFileSync(path.join(folder, "expected-blame.tsv"), "utf8");
  const expected = text.trimEnd().split("\n").slice(1);
  const found = [...new Set(expected.map((line) => line.split("\t")[0]))].flatMap((name) =>
    call("trace.table", { table: "waits", limit: 100000 }, path.join(folder, name)).results.map(
      ({ shader, offset, wait, producers }) => [name, shader, offset, wait, producers].join("\t"),
    ),
  );
  assert.deepEqual(found.sort(), expected.sort());
});

test("the module gives the native answers", (context) =>
  compareEngines(context, rows, { requests: LISTING_REQUESTS }));
