// Timelines with known answers, from the folder that $FERMATA_CORPUS names.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { expectedRows } from "../support/answers.js";
import { compareEngines } from "../support/both_engines.js";
import { assertContract } from "../support/contract.js";
import { call, summary } from "../support/fermata.js";
import { assertKnown, TIMELINE_REQUESTS } from "../support/timelines.js";
import { WebEngine } from "../support/wasm.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const folder = path.resolve(process.env.FERMATA_CORPUS, "timeline");
const rows = expectedRows(folder);
const wasm = new WebEngine();

for (const { name, file, columns } of rows) {
  test(`the known answers of ${name}, in both builds`, async () => {
    assertKnown(summary(file), columns);
    assertKnown(await wasm.summary(file), columns);
  });
}

test("the contract's examples", () => assertContract(path.join(folder, "contract")));

test("two GPUs: launches are joined within their process, and names fold", () => {
  const file = path.join(folder, "nsys-2026-pytorch-2gpu.sqlite");
  const { kernels, launch_kernel_pairs } = summary(file);
  assert.deepEqual([kernels, launch_kernel_pairs], [4010, 3986]);
  const names = (fold_names) => call("trace.top", { fold_names }, file).count;
  assert.deepEqual([names(false), names(true)], [18499, 93]);
});

const real = rows.filter(({ name }) => !name.includes("/"));

test("the module gives the native answers", (context) =>
  compareEngines(context, real, { requests: TIMELINE_REQUESTS }));
