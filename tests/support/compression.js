// Compressors that share no code with the executable's gzip reader.
import { execFileSync } from "node:child_process";
import zlib from "node:zlib";

function runZstd(words, input) {
  return execFileSync("zstd", ["--quiet", "--stdout", ...words], { input, maxBuffer: 1 << 30 });
}

export function gzip(bytes) {
  return zlib.gzipSync(bytes, { level: 1 });
}

export function zstd(bytes, words = []) {
  return runZstd(words, bytes);
}
