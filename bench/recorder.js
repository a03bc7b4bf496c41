// What a recorded push and pop cost the program, with the growing of the file.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { executable, root } from "../tests/support/fermata.js";
import { compare, row } from "./lib/measure.js";

const REPEATS = 9;
const TURNS = 1e6;
const program = path.join(root, "build/fermata-push-pop");
const recording = path.join(root, "build/bench/push-pop.fermata");
const cores = Math.min(os.cpus().length, 64);

const WORKS = [
  ["Recorded push and pop of a literal", "literal", 1],
  ["The same on every core at once", "literal", cores],
  ["The same with ever new names of 33 bytes", "varying", 1],
  ["The same with a domain and every attribute", "attributes", 1],
];

function timer(loop, threads) {
  const words = ["record", "-o", recording, "--", program, loop, String(threads)];
  return () => Number(execFileSync(executable, words, { encoding: "utf8" }));
}

export default async function measure() {
  if (!fs.existsSync(program)) {
    console.error("Left out: it needs NVTX's headers.");
    return [];
  }
  fs.mkdirSync(path.dirname(recording), { recursive: true });
  const rows = [];
  for (const [work, loop, threads] of WORKS) {
    const [baseline, subject] = [timer("clock", threads), timer(loop, threads)];
    const figures = await compare({ baseline, subject, repeats: REPEATS });
    const bytes = fs.statSync(recording).size / (TURNS * threads);
    const detail = `a million in ${figures.detail}; ${bytes.toFixed(1)} bytes a range`;
    rows.push(row(`${work}, over two \`clock_gettime\``, 3, "x", { ...figures, detail }));
  }
  fs.rmSync(recording);
  return rows;
}
