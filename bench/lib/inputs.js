// The traces that are measured. Each is made once, into build/bench.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { modelExecutable, root } from "../../tests/support/fermata.js";

const tiler = path.join(root, "bench/lib/tile.js");

/** A real trace, if the folder that $FERMATA_CORPUS names has it. */
export function fromCorpus(name) {
  const file = process.env.FERMATA_CORPUS && path.resolve(process.env.FERMATA_CORPUS, name);
  return file && fs.existsSync(file) ? file : null;
}

const sample = fromCorpus("pipeline/rsd-dhrystone.log.gz");

export const origin = sample ? "copies of RSD's Dhrystone trace" : "the example core's";

/** `command` writes the content to stdout. A run that is interrupted leaves no short input. */
export function made(name, [program, ...words], source = sample ? "rsd" : "model") {
  const file = path.join(root, "build/bench", `${source}-${name}`);
  if (fs.existsSync(file)) return file;
  console.error(`Making ${path.relative(root, file)}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const output = fs.openSync(`${file}.part`, "w");
  execFileSync(program, words, { stdio: ["ignore", output, "inherit"] });
  // Writing it back later would disturb a measurement.
  fs.fsyncSync(output);
  fs.closeSync(output);
  fs.renameSync(`${file}.part`, file);
  return file;
}

export function modelCommand(megabytes, ...words) {
  return [modelExecutable, "--megabytes", String(megabytes), ...words];
}

function tiled(copies, megabytes) {
  return sample ? [process.execPath, tiler, sample, String(copies)] : modelCommand(megabytes);
}

export const small = () => made("3m.log", sample ? ["gzip", "-dc", sample] : modelCommand(3));
export const medium = () => made("100m.log", tiled(28, 100));
export const large = () => made("1g.log", tiled(280, 1000));
export const labelPoor = () => made("1g-bare.log", modelCommand(1000, "--bare"), "model");
export const gem5 = () => made("1g-o3.out", modelCommand(1000, "--format", "o3"), "model");
export const huge = () => made("10g.log", tiled(2800, 10000));
export const largeZstd = () => made("1g.log.zst", ["zstd", "-qc", large()]);
export const largeGzip = () => made("1g.log.gz", ["gzip", "-c", large()]);
