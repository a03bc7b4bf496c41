// Timing, and the rows of the table. A target is judged by the median.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";

export function median(values) {
  const sorted = [...values].sort((left, right) => left - right);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function least(values) {
  return Math.min(...values);
}

/** The wall time of a command that must succeed. */
export function millisecondsOf(program, ...words) {
  const started = performance.now();
  execFileSync(program, words, { stdio: ["ignore", "pipe", "pipe"] });
  return performance.now() - started;
}

/** Only the parsing is timed, and not starting node or reading the file. Ours is timed whole. */
export function parseInNode(file) {
  const script = `const text = fs.readFileSync(process.argv[1], "utf8");
    const started = performance.now(); JSON.parse(text); console.log(performance.now() - started)`;
  return Number(execFileSync(process.execPath, ["--max-old-space-size=8192", "-e", script, file]));
}

/** Runs a line of bash, in which `$MEASURED` precedes the command whose peak memory is wanted. */
export function peakOfCommand(line, words, variables = {}) {
  const env = { ...process.env, ...variables, MEASURED: "/usr/bin/time -f %M" };
  const script = ["-o", "pipefail", "-c", line, "bash", ...words];
  const { status, stdout, stderr } = spawnSync("bash", script, { env, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return { mebibytes: Number(stderr.trimEnd().split("\n").at(-1)) / 1024, stdout };
}

/** In MiB, so far. */
export function peakOfServer(server) {
  const status = fs.readFileSync(`/proc/${server.process.child.pid}/status`, "utf8");
  return Number(/VmHWM:\s*(\d+)/.exec(status)[1]) / 1024;
}

/**
 * Takes turns, so that whatever else the machine does falls on both alike. A first turn is not
 * counted: it brings the input into the system's cache. Both functions give milliseconds.
 */
export async function compare({ baseline, subject, repeats }) {
  const turns = [];
  for (let turn = 0; turn <= repeats; turn++) {
    turns.push({ baseline: await baseline(), subject: await subject() });
  }
  const counted = turns.slice(1);
  const subjects = counted.map((turn) => turn.subject);
  const baselines = counted.map((turn) => turn.baseline);
  const times = [subjects, baselines].map((values) => `${median(values).toFixed(1)} ms`);
  return {
    median: median(counted.map((turn) => turn.subject / turn.baseline)),
    best: least(subjects) / least(baselines),
    detail: `${times.join(" against ")}; ${repeats} turns`,
  };
}

/**
 * `unit` follows each number. For a ratio, `best` is the best time over the best time. Without a
 * `limit`, the figure is only reported.
 */
export function row(work, limit, unit, { median, best, detail }) {
  const show = (value) => (value === undefined ? "" : `${value.toPrecision(3)}${unit}`);
  return {
    work,
    target: limit ? `at most ${limit}${unit}` : "none",
    median: show(median),
    best: show(best),
    outcome: limit && (median <= limit ? "met" : "missed"),
    detail,
  };
}
