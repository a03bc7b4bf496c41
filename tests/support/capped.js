// Running the executable with little memory and processor time, so that work which grows with the
// square of its input, or without bound, ends it. Time spent waiting for a busy machine is free.
import fs from "node:fs";
import { executable, runInShell } from "./fermata.js";

const MEGABYTES = 1500;
const SECONDS = 30;

// The sanitizer reserves terabytes of addresses, so it is asked to count for itself.
const isSanitized = fs.readFileSync(executable).includes("__asan_init");

export function runCapped(words, options) {
  const memory = isSanitized
    ? `export ASAN_OPTIONS="$ASAN_OPTIONS:hard_rss_limit_mb=${MEGABYTES}"`
    : `ulimit -v ${MEGABYTES << 10}`;
  return runInShell(
    `${memory} && ulimit -t ${SECONDS} && exec "$@"`,
    [...words, "--threads", "1"],
    options,
  );
}
