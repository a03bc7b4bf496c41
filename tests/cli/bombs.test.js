// A small file that unpacks to gigabytes is refused, with little memory and time.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { runCapped } from "../support/capped.js";
import { assertRefused, root, scratchFile } from "../support/fermata.js";
import { WebEngine } from "../support/wasm.js";

const ZSTD_BLOCK_SIZE = 128 << 10;
const TOO_LARGE = /bomb: it unpacks to over 500 times its size.*unpack it first/;

function zstdBlock(type, size, content) {
  const header = Buffer.alloc(3);
  header.writeUIntLE((size << 3) | (type << 1), 0, 3);
  return Buffer.concat([header, Buffer.from(content)]);
}

/** `start`, and then 64 GiB of one byte. */
function zstdBomb(start, byte) {
  const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38]);
  const runs = Buffer.alloc(2 << 20, zstdBlock(1, ZSTD_BLOCK_SIZE, byte));
  return Buffer.concat([frame, zstdBlock(0, start.length, start), runs]);
}

/** The same, with 16 GiB. */
function gzipBomb(start, byte) {
  const member = gzipSync(Buffer.alloc(4 << 20, byte));
  return Buffer.concat([gzipSync(start), Buffer.alloc(4096 * member.length, member)]);
}

const sample = (name) => fs.readFileSync(path.join(root, "tests", name));
const open = (bytes) => runCapped(["summary", scratchFile("bomb", bytes)]);

const starts = [
  ["a log's label", "Kanata\t0004\nI\t0\t0\t0\nL\t0\t0\t", "x"],
  [
    "a rank's file, which is gathered whole",
    sample("data/timeline/vfd/oddities-3/oddities_0.vfd"),
    "\0",
  ],
  ["a tar", sample("fuzz/cases/tar/profile.tar"), "\x01"],
];

for (const [name, start, byte] of starts) {
  test(`a zstd bomb in ${name}`, () => assertRefused(open(zstdBomb(start, byte)), TOO_LARGE));
}

test("a gzip bomb, also from a pipe", () => {
  const [, start, byte] = starts[0];
  const outcome = runCapped(["summary", "-"], { input: gzipBomb(start, byte) });
  assertRefused(outcome, /it unpacks to over 500 times its size/);
});

test("the browser's engine refuses one too", async () => {
  const [, start, byte] = starts[0];
  const { message } = await new WebEngine().summary(scratchFile("bomb", zstdBomb(start, byte)));
  assert.match(message, TOO_LARGE);
});

test("a bomb of no format is given up after its first 32 MiB", () => {
  assertRefused(open(zstdBomb("?", "\0")), /unknown format/);
});

test("only one layer is unpacked", () => {
  for (const inner of [zstdBomb("?", "\0"), gzipSync("Kanata\t0004\n")]) {
    assertRefused(open(gzipSync(inner)), /compressed more than once; unpack a layer/);
  }
});

test("what unpacks to little may compress as well as it likes", () => {
  const { status, stderr } = open(
    gzipSync(`Kanata\t0004\nI\t0\t0\t0\nL\t0\t1\t${"x".repeat(1 << 20)}\n`),
  );
  assert.deepEqual([status, stderr], [0, ""]);
});
