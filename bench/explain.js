// top and diff on pipelines: their time over that of a load, their memory, and how both grow.
import { executable } from "../tests/support/fermata.js";
import { large, made, medium, modelCommand } from "./lib/inputs.js";
import { compare, millisecondsOf, peakOfCommand, row } from "./lib/measure.js";

const LINEAR = 11;
const MEMORY_LIMIT = 300;

const time =
  (...words) =>
  () =>
    millisecondsOf(executable, ...words);

const load = (file) => time("summary", file);
const top = (file) => time("top", "--limit", "10", file);
const diff = (before, after = before) => time("diff", "--limit", "10", before, after);

function peak(line, words = []) {
  return { median: peakOfCommand(line, words, { FERMATA: executable }).mebibytes, detail: "" };
}

const peakOf = (...words) => peak('$MEASURED "$FERMATA" "$@" --limit 10', words);

export default async function measure() {
  const [whole, tenth] = [large(), medium()];
  // The example core has four times as many ops to the byte, and its runs differ all along.
  const core = (name, ...words) => made(`300m-${name}.log`, modelCommand(300, ...words), "model");
  const [usual, slower] = [core("usual"), core("slower", "--memory-latency", "60")];
  const reseeded = core("reseeded", "--seed", "2");
  const ratios = [
    ["`top` on 1 GB, over its load", 2, top(whole), load(whole)],
    ["`diff` of two, over one load", 5, diff(whole), load(whole)],
    ["`top` on 1 GB, over 100 MB", LINEAR, top(whole), top(tenth)],
    ["`diff` of two of 1 GB, over two of 100 MB", LINEAR, diff(whole), diff(tenth)],
    ["`top` on 300 MB of the example core's, over its load", 2, top(usual), load(usual)],
    ["`diff` with a slower memory, over one load", 5, diff(usual, slower), load(usual)],
    [
      "`diff` with other branch outcomes throughout, over one load",
      5,
      diff(usual, reseeded),
      load(usual),
    ],
  ];
  const rows = [];
  for (const [work, limit, subject, baseline] of ratios)
    rows.push(row(work, limit, "x", await compare({ baseline, subject, repeats: 3 })));

  const memory = (work, figures) => row(`Peak memory, ${work}`, MEMORY_LIMIT, " MiB", figures);
  // Ten copies of a log are one trace, in which ids come round again.
  const tenTimes = '<(for i in {1..10}; do grep -v "^C=" "$1"; done)';
  return [
    ...rows,
    memory("`top` on 1 GB", peakOf("top", whole)),
    memory("`diff` of two", peakOf("diff", whole, whole)),
    memory("`top` on 10 GB", peak(`$MEASURED "$FERMATA" top --limit 10 ${tenTimes}`, [whole])),
    memory(
      "`diff` of two of 10 GB",
      peak(`$MEASURED "$FERMATA" diff --limit 10 ${tenTimes} ${tenTimes}`, [whole]),
    ),
  ];
}
