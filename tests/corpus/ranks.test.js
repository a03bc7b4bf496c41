// Vftrace's files with known answers, from the folder that $FERMATA_CORPUS names.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertColumns, expectedRows } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import { output, scratchPath, summary } from "../support/fermata.js";
import { RANK_REQUESTS } from "../support/ranks.js";
import { WebEngine } from "../support/wasm.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const folder = path.resolve(process.env.FERMATA_CORPUS, "vfd");
const rows = expectedRows(folder);
const wasm = new WebEngine();

for (const { name, file, columns } of rows) {
  test(`the known answers of ${name}, in both builds`, async () => {
    assertColumns(summary(file), columns);
    assertColumns(await wasm.summary(file), columns);
    for (const answer of ["matrix.csv", "calls.tsv"]) {
      if (!fs.existsSync(path.join(file, answer))) continue;
      const written = scratchPath(answer);
      output(["export", file, "--table", path.parse(answer).name, "-o", written]);
      assert.equal(
        fs.readFileSync(written, "utf8"),
        fs.readFileSync(path.join(file, answer), "utf8"),
      );
    }
  });
}

test("rank 2 is slow in all three layouts", () => {
  for (const name of ["halo-4", "halo-4-v3short", "halo-4-v2"]) {
    const { imbalanced_function, slow_rank } = summary(path.join(folder, name));
    assert.deepEqual([imbalanced_function, slow_rank], ["compute", 2], name);
  }
});

const compared = rows.filter(({ name }) => ["grid-12", "counters-2-v2", "killed-2"].includes(name));

test("the module gives the native answers", (context) =>
  compareEngines(context, compared, { requests: RANK_REQUESTS }));
