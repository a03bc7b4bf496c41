// Every trace of the corpus, of whatever kind: both engines sum it up, or refuse it, alike.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { expectedRows } from "../support/answers.js";
import { run } from "../support/fermata.js";
import { WebEngine } from "../support/wasm.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const corpus = path.resolve(process.env.FERMATA_CORPUS);

for (const family of fs.readdirSync(corpus)) {
  if (!fs.existsSync(path.join(corpus, family, "expected.tsv"))) continue;
  test(`both engines agree on ${family}`, async () => {
    for (const { file } of expectedRows(path.join(corpus, family))) {
      const native = JSON.parse(run(["call", "trace.summary", "{}", file]).stdout);
      assert.deepEqual(await new WebEngine().summary(file), native);
    }
  });
}
