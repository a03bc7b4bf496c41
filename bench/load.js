// Loading, against tools that only read. `summary` builds the store that the viewer uses.
import { executable } from "../tests/support/fermata.js";
import { gem5, huge, labelPoor, large, largeGzip } from "./lib/inputs.js";
import { compare, millisecondsOf, row } from "./lib/measure.js";

const WC = ["wc", "-l"];

/** What is loaded, from which input, against which tool, to which target, in how many turns. */
const LOADS = [
  ["1 GB", large, WC, 5, 9],
  ["1 GB from gzip", largeGzip, ["gzip", "-t"], 0.5, 5],
  ["1 GB of short ops with few labels", labelPoor, WC, 5, 5],
  ["1 GB of gem5's", gem5, WC, 5, 5],
  ["10 GB", huge, WC, 5, 3],
];

export default async function measure() {
  const rows = [];
  for (const [what, input, tool, target, repeats] of LOADS) {
    const file = input();
    const figures = await compare({
      baseline: () => millisecondsOf(...tool, file),
      subject: () => millisecondsOf(executable, "summary", file),
      repeats,
    });
    rows.push(row(`Load ${what}, over \`${tool.join(" ")}\``, target, "x", figures));
  }
  return rows;
}
