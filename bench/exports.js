// Writing a pipeline out again, and summarising several at once.
import fs from "node:fs";
import { executable, scratchPath } from "../tests/support/fermata.js";
import { large, medium } from "./lib/inputs.js";
import { compare, millisecondsOf, peakOfCommand, row } from "./lib/measure.js";

const REPEATS = 3;

const fermata =
  (...words) =>
  () =>
    millisecondsOf(executable, ...words);

/** So that the disk is not what is measured. */
function nowhere(name) {
  const link = scratchPath(name);
  fs.symlinkSync("/dev/null", link);
  return link;
}

const EXPORTS = [
  ["a Kanata log", ["-o", nowhere("a.log")]],
  ["a Kanata log in gzip", ["-o", nowhere("a.log.gz")]],
  ["a cut-out of 1,000 rows", ["--rows", "50000:51000", "-o", nowhere("a.log")]],
  ["its phases as CSV", ["--table", "phases", "-o", nowhere("a.csv")]],
];

export default async function measure() {
  const rows = [];
  const baseline = fermata("summary", medium());
  for (const [work, words] of EXPORTS) {
    const subject = fermata("export", medium(), ...words);
    const figures = await compare({ baseline, subject, repeats: REPEATS });
    rows.push(row(`Export of 100 MB as ${work}, over its summary`, null, "x", figures));
  }

  const whole = [executable, "export", large(), "-o", nowhere("a.log")];
  const { mebibytes } = peakOfCommand('$MEASURED "$@"', whole);
  rows.push(row("Peak memory of exporting 1 GB", 300, " MiB", { median: mebibytes, detail: "" }));

  const paths = Array(8).fill(medium());
  const figures = await compare({
    baseline: () => paths.reduce((sum) => sum + baseline(), 0),
    subject: fermata("summary", ...paths),
    repeats: REPEATS,
  });
  return [...rows, row("Summary of 8 traces at once, over one after another", null, "x", figures)];
}
