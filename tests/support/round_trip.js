// Writing traces as Kanata logs, and holding what is read back to the original.
import assert from "node:assert/strict";
import fs from "node:fs";
import { output, scratchPath } from "./fermata.js";

/** The path of the file that was written. */
export function exportTo(name, trace, words = []) {
  const file = scratchPath(name);
  assert.equal(output(["export", trace, "-o", file, ...words]), "");
  return file;
}

export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function exportedRows(trace, table, words = []) {
  const file = exportTo("rows.jsonl", trace, ["--table", table, ...words]);
  return jsonLines(fs.readFileSync(file, "utf8"));
}

/** What a summary says of the file, and not of the run. */
const OF_THE_FILE = ["file", "format", "ticks_per_cycle", "warning_count", "warnings"];

function ofTheRun(summary) {
  return Object.fromEntries(
    Object.entries(summary).filter(([name]) => !OF_THE_FILE.includes(name)),
  );
}

/** Returns the logs that were written. */
export function assertSameSummaries(files) {
  const copies = files.map((file) => exportTo("copy.log", file));
  const [before, after] = [files, copies].map((paths) =>
    jsonLines(output(["summary", "--json", ...paths])),
  );
  for (const [index, file] of files.entries()) {
    assert.deepEqual({ file, ...ofTheRun(after[index]) }, { file, ...ofTheRun(before[index]) });
    assert.deepEqual([file, after[index].format, after[index].warnings], [file, "kanata", []]);
  }
  return copies;
}
