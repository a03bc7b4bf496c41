// top and diff on pipelines: their time over that of a load, their memory, and how both grow.
import { executable } from "../tests/support/fermata.js";
import { large, made, modelCommand } from "./lib/inputs.js";
import { compare, millisecondsOf, peakOfCommand, row } from "./lib/measure.js";

const LINEAR = 12;
const MEMORY_LIMIT = 300;

const time =
  (...words) =>
  () =>
    millisecondsOf(executable, ...words);

const load = (file) => time("summary", file);
const top = (file) => time("top", "--limit", "10", file);
const diff = (before, after = before) => time("diff", "--limit", "10", before, after);

/** Once, on so many copies of a log through a pipe for each side. They make one trace. */
function onCopies(verb, sides, file, copies) {
  const trace = `<(for i in {1..${copies}}; do cat "$1"; done)`;
  const line = `$MEASURED "$FERMATA" ${verb} --limit 10 ${Array(sides).fill(trace).join(" ")}`;
  const started = performance.now();
  const { mebibytes } = peakOfCommand(line, [file], { FERMATA: executable });
  return { mebibytes, milliseconds: performance.now() - started };
}

function growth(verb, sides, file) {
  const [once, tenfold] = [1, 10].map((copies) => onCopies(verb, sides, file, copies));
  const memory = (size, { mebibytes }) =>
    row(`Peak memory of \`${verb}\` on ${size}`, MEMORY_LIMIT, " MiB", {
      median: mebibytes,
      detail: "",
    });
  const times = [tenfold, once].map(({ milliseconds }) => `${milliseconds.toFixed(0)} ms`);
  return [
    row(`\`${verb}\` on 10 GB, over 1 GB, both piped`, LINEAR, "x", {
      median: tenfold.milliseconds / once.milliseconds,
      detail: times.join(" against "),
    }),
    memory("1 GB", once),
    memory("10 GB", tenfold),
  ];
}

export default async function measure() {
  const whole = large();
  // The example core has four times as many ops to the byte, and its runs differ all along.
  const core = (name, ...words) => made(`300m-${name}.log`, modelCommand(300, ...words), "model");
  const [usual, slower] = [core("usual"), core("slower", "--memory-latency", "60")];
  const reseeded = core("reseeded", "--seed", "2");
  const ratios = [
    ["`top` on 1 GB, over its load", 2, top(whole), load(whole)],
    ["`diff` of two, over one load", 5, diff(whole), load(whole)],
    ["`top` on 300 MB of the example core's, over its load", 2, top(usual), load(usual)],
    ["`diff` with a slower memory, over one load", 5, diff(usual, slower), load(usual)],
    ["`diff` with another seed, over one load", 5, diff(usual, reseeded), load(usual)],
  ];
  const rows = [];
  for (const [work, limit, subject, baseline] of ratios)
    rows.push(row(work, limit, "x", await compare({ baseline, subject, repeats: 3 })));
  return [...rows, ...growth("top", 1, whole), ...growth("diff", 2, whole)];
}
