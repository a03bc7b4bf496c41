// Runs the topics named, or all, and prints their rows as a Markdown table.
//
// A topic is a file in bench/ whose default export resolves to rows made with measure.js.
import fs from "node:fs";
import os from "node:os";
import { origin } from "./inputs.js";

const folder = new URL("..", import.meta.url);
const known = fs
  .readdirSync(folder)
  .filter((name) => name.endsWith(".js"))
  .map((name) => name.slice(0, -".js".length))
  .sort();
const named = process.argv.slice(2);
if (named.some((topic) => !known.includes(topic))) {
  console.error(`usage: scripts/bench [TOPIC...], of: ${known.join(" ")}`);
  process.exit(2);
}

const rows = [];
for (const topic of named.length ? named : known) {
  console.error(`Measuring: ${topic}`);
  const { default: measure } = await import(new URL(`${topic}.js`, folder));
  rows.push(...(await measure()));
}

const cores = os.cpus();
console.log(`${cores.length} cores of ${cores[0]?.model.trim()}. Input files: ${origin}.\n`);
console.log("| Work | Target | Median | Best | Outcome | Detail |");
console.log("|---|---|---|---|---|---|");
for (const { work, target, median, best, outcome, detail } of rows) {
  console.log(`| ${[work, target, median, best, outcome, detail].join(" | ")} |`);
}
