// Recording the programs of this folder, which are built beside the executable under test.
import assert from "node:assert/strict";
import path from "node:path";
import { call, executable, scratchPath, start, summary } from "../support/fermata.js";

export const built = (name) => path.join(path.dirname(executable), name);
export const scenario = (name, number = 0) => [built("fermata-scenarios"), name, String(number)];

/** Starts `fermata record`. The result is that of `start`, with the recording's `file`. */
export function startRecording(command, { file = scratchPath("run.fermata"), ...options } = {}) {
  return Object.assign(start(["record", "-o", file, "--", ...command], options), { file });
}

/** Resolves to how it ended, with the recording's `file`. */
export async function record(command, { input, ...options } = {}) {
  const started = startRecording(command, options);
  started.child.stdin.end(input);
  return { ...(await started.ended), file: started.file };
}

/** Resolves to the file of a run that must go well. */
export async function recordQuietly(command, options) {
  const { status, stderr, file } = await record(command, options);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return file;
}

/** `expected` has some members of the summary. Anomalies and warnings are none unless given. */
export function assertSummary(file, expected) {
  const figures = summary(file);
  const all = { ...figures, warnings: figures.warnings.map(({ code }) => code) };
  const wanted = { anomalies: 0, warnings: [], ...expected };
  assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((key) => [key, all[key]])), wanted);
  return figures;
}

/** The catalog, and every range and mark in order of time, each with its lane's `depth`. */
export function contents(file) {
  const catalog = call("nvtx.catalog", {}, file);
  const selections = catalog.domains
    .map(({ domain_id, categories, has_uncategorized }) => ({
      domain_id,
      category_ids: categories.map((category) => category.category_id),
      include_uncategorized: has_uncategorized,
    }))
    .filter((selection) => selection.category_ids.length || selection.include_uncategorized);
  const viewport = { start: catalog.trace_start, end: catalog.trace_end };
  const { domains } = call("nvtx.viewport", { viewport, selections }, file);
  const lanes = domains.flatMap((domain) => domain.lanes);
  const all = (member, time) =>
    lanes
      .flatMap((lane) => lane[member].map((item) => ({ ...item, depth: lane.identity.depth })))
      .sort((one, other) => one[time] - other[time]);
  return { catalog, ranges: all("ranges", "observed_start"), marks: all("marks", "timestamp") };
}

/** How many of the items have each description. */
export function tally(items, describe) {
  const counts = {};
  for (const item of items) counts[describe(item)] = (counts[describe(item)] ?? 0) + 1;
  return counts;
}
