// Loading 1 GB, against tools that only read it. `summary` builds the store that the viewer uses.
import { executable } from "../tests/support/fermata.js";
import { large, largeGzip } from "./lib/inputs.js";
import { compare, millisecondsOf, row } from "./lib/measure.js";

function loadAgainst(tool, file, repeats) {
  return compare({
    baseline: () => millisecondsOf(...tool, file),
    subject: () => millisecondsOf(executable, "summary", file),
    repeats,
  });
}

export default async function measure() {
  const plain = await loadAgainst(["wc", "-l"], large(), 9);
  const packed = await loadAgainst(["gzip", "-t"], largeGzip(), 5);
  return [
    row("Load 1 GB, over `wc -l`", 8, "x", plain),
    row("Load 1 GB from gzip, over `gzip -t`", 0.5, "x", packed),
  ];
}
