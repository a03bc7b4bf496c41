import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { pick, warningCodes, withoutFile } from "../support/answers.js";
import { gzip, zstd } from "../support/compression.js";
import { assertRefused, modelTrace, quirk, run, scratchFile, summary } from "../support/fermata.js";
import { withServer } from "../support/server.js";

const COUNTS = ["ops", "retired", "flushed", "incomplete", "phases", "last_cycle"];
const bytes = fs.readFileSync(modelTrace({ ops: 6000 }).file);

function summarise(content) {
  return withoutFile(summary(scratchFile("trace", content)));
}

const whole = summarise(bytes);

/** Cut in the middle of lines, and with one part empty. */
function inParts(compress, content) {
  const cuts = [0, 3, 3, content.length >> 1, content.length];
  return Buffer.concat(cuts.slice(1).map((end, at) => compress(content.subarray(cuts[at], end))));
}

function withBytesFlipped(content, first, count) {
  return content.map((byte, at) => (at >= first && at < first + count ? ~byte : byte));
}

function damageIn(found) {
  return found.warnings.find(({ code }) => code === "truncated")?.message ?? "";
}

const codecs = [
  { name: "gzip", compress: gzip, checksumFromEnd: 8 },
  { name: "zstd", compress: zstd, checksumFromEnd: 4 },
];
for (const { name, compress, checksumFromEnd } of codecs) {
  const packed = compress(bytes);

  test(`${name} is told by content, and gives the plain result`, () => {
    assert.deepEqual(summarise(packed), whole);
  });

  test(`${name} in several parts`, () => {
    assert.deepEqual(summarise(inParts(compress, bytes)), whole);
  });

  test(`${name} cut short opens up to the cut, with a warning`, () => {
    const file = scratchFile("cut", packed.subarray(0, packed.length >> 1));
    const found = summary(file);
    assert.ok(found.ops > whole.ops / 3 && found.ops < whole.ops, `${found.ops} ops`);
    assert.deepEqual(warningCodes(found), ["truncated"]);
    assert.match(damageIn(found), new RegExp(`${name} data is cut short`));
    assert.equal(run(["summary", "--strict", file]).status, 1);
  });

  test(`${name} cut in its header says that nothing can be saved`, () => {
    const file = scratchFile("cut", packed.subarray(0, 6));
    assertRefused(run(["summary", file]), /cut short, before any record/);
  });

  const flawsAtTheEnd = [
    ["its last byte missing", packed.subarray(0, -1), /cut short/],
    ["a wrong checksum", withBytesFlipped(packed, packed.length - checksumFromEnd, 1), /checksum/],
    ["text after it", Buffer.concat([packed, Buffer.from("exit 0\n")]), /followed by something/],
    ["a line end after it", Buffer.concat([packed, Buffer.from("\n")]), /followed by something/],
  ];
  for (const [flaw, content, pattern] of flawsAtTheEnd) {
    test(`${name} with ${flaw} keeps every record, and warns`, () => {
      const found = summarise(content);
      assert.deepEqual(pick(found, COUNTS), pick(whole, COUNTS));
      assert.match(damageIn(found), pattern);
    });
  }

  test(`${name} damaged midway gives one result, with a warning, however it arrives`, async () => {
    await withServer([], async (server) => {
      for (const share of [0.3, 0.5, 0.7]) {
        const damaged = withBytesFlipped(packed, Math.round(packed.length * share), 200);
        const expected = summarise(damaged);
        assert.match(damageIn(expected), /damaged/);
        assert.ok(expected.ops > whole.ops / 10, `${expected.ops} ops`);
        const trace = await server.upload("damaged", damaged, 3001);
        assert.deepEqual(withoutFile(await server.call("trace.summary", { trace })), expected);
      }
    });
  });

  test(`${name} in several parts, a few bytes at a time`, async () => {
    const small = fs.readFileSync(quirk("query-examples.log"));
    const expected = summarise(small);
    await withServer([], async (server) => {
      for (const sliceSize of [1, 7]) {
        const trace = await server.upload("parts", inParts(compress, small), sliceSize);
        assert.deepEqual(withoutFile(await server.call("trace.summary", { trace })), expected);
      }
    });
  });
}

test("gzip cut short keeps exactly the whole lines that zlib can save", () => {
  const cut = gzip(bytes).subarray(0, 100_001);
  const saved = zlib.gunzipSync(cut, { finishFlush: zlib.constants.Z_SYNC_FLUSH });
  const expected = summarise(saved.subarray(0, saved.lastIndexOf("\n") + 1));
  assert.deepEqual(pick(summarise(cut), COUNTS), pick(expected, COUNTS));
});

test("gzip padded with zeros is whole", () => {
  assert.deepEqual(summarise(Buffer.concat([gzip(bytes), Buffer.alloc(700)])), whole);
});

test("gzip with every optional part of a header", () => {
  const packed = gzip(bytes);
  const fixed = Buffer.from(packed.subarray(0, 10));
  fixed[3] = 0b11110;
  const optional = Buffer.from("\x06\x00BC\x02\x00\x00\x00run.log\0a comment\0\x12\x34", "latin1");
  assert.deepEqual(summarise(Buffer.concat([fixed, optional, packed.subarray(10)])), whole);
});

test("zstd with a long window, and the skippable frames that pzstd writes", () => {
  const skippable = Buffer.from("502a4d180400000000000000", "hex");
  const packed = zstd(bytes, ["--long=28"]);
  assert.deepEqual(summarise(Buffer.concat([skippable, packed, skippable])), whole);
});
