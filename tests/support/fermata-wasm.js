#!/usr/bin/env node
// `fermata summary --json PATH...` on the WebAssembly engine, for scripts that check an executable.
// The paths after --shaders and --stall-csv are taken as if they had been dropped together.
import { WebEngine } from "./wasm.js";

const [verb, ...words] = process.argv.slice(2);
if (verb !== "summary") throw new Error("usage: fermata-wasm.js summary --json PATH...");

const engine = new WebEngine();
for (const trace of await engine.open(...words.filter((word) => !word.startsWith("--")))) {
  const { failed, body } = await engine.request("trace.summary", { trace });
  if (failed) process.exitCode = 2;
  (failed ? process.stderr : process.stdout).write(`${body}\n`);
}
