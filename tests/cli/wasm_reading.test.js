// The browser's decompressors and spill space, held to the native ones.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzip, zstd } from "../support/compression.js";
import { modelTrace, quirk, run, scratchFile, summary } from "../support/fermata.js";
import { WebEngine } from "../support/wasm.js";

const model = modelTrace({ ops: 9000 }).file;
const bytes = fs.readFileSync(model);
const small = fs.readFileSync(quirk("threads.log"));

function flipped(content, first, count = 1) {
  return content.map((byte, at) => (at >= first && at < first + count ? ~byte : byte));
}

function join(...parts) {
  return Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
}

/** Both summaries, or both failures. */
async function readBothWays(content) {
  const file = scratchFile("trace", content);
  const native = JSON.parse(run(["call", "trace.summary", "{}", file]).stdout);
  return [await new WebEngine().summary(file), native];
}

function formsOf(compress, checksumFromEnd) {
  const packed = compress(bytes);
  const parts = [[0, 3], [3, 3], [3, 1e6], [1e6]].map((cut) => compress(bytes.subarray(...cut)));
  return {
    whole: packed,
    "in several parts": join(...parts),
    "cut short": packed.subarray(0, packed.length >> 1),
    "cut in its header": packed.subarray(0, 6),
    "cut in its second header": join(packed, packed.subarray(0, 2)),
    "without its last byte": packed.subarray(0, -1),
    "with a wrong checksum": flipped(packed, packed.length - checksumFromEnd),
    "with text after it": join(packed, "exit 0\n"),
    "with a line end after it": join(packed, "\n"),
    "padded with zeros": join(packed, Buffer.alloc(700)),
    "of nothing": compress(""),
    "of one repeated byte": compress(join(small, Buffer.alloc(600_000, "\n"))),
  };
}

const skippable = Buffer.from("502a4d180400000000000000", "hex");
const cases = {
  gzip: {
    ...formsOf(gzip, 8),
    "with a wrong length": flipped(gzip(small), gzip(small).length - 4),
    "with every part of a header": join(
      "\x1f\x8b\x08\x1e\0\0\0\0\0\x03\x06\0BC\x02\0\0\0run.log\0a comment\0\x12\x34",
      gzip(bytes).subarray(10),
    ),
  },
  zstd: {
    ...formsOf(zstd, 4),
    "that needs a dictionary": join(
      "\x28\xb5\x2f\xfd\x01\x50\x07",
      zstd(small, ["--no-check"]).subarray(6),
    ),
    "without a checksum": zstd(bytes, ["--no-check"]),
    "with a known size": zstd(bytes, [`--stream-size=${bytes.length}`, "-12"]),
    "with a long window and skippable frames": join(
      skippable,
      zstd(small, ["--long=28"]),
      skippable,
    ),
  },
};
for (const [codec, forms] of Object.entries(cases)) {
  for (const [form, content] of Object.entries(forms)) {
    test(`${codec} ${form} reads as it does natively`, async () => {
      assert.deepEqual(...(await readBothWays(content)));
    });
  }

  // Where decoders notice damage differs, so the counts may.
  test(`${codec} damaged midway opens, with a warning`, async () => {
    for (const share of [0.3, 0.5, 0.7]) {
      const [found] = await readBothWays(flipped(forms.whole, forms.whole.length * share, 200));
      assert.ok(found.ops > 900, `${found.ops} ops`);
      assert.match(found.warnings.find(({ code }) => code === "truncated").message, /damaged/);
    }
  });
}

test("checksums are right at every length", async () => {
  const comments = Array.from({ length: 70 }, (_, size) => "#".repeat(size));
  for (const compress of [gzip, zstd]) {
    const parts = [small, ...comments].map((part) => compress(part));
    const found = await new WebEngine().summary(scratchFile("parts", join(...parts)));
    assert.deepEqual([found.ops, found.warnings], [3, []]);
  }
});

/** A browser's file, of which only so much can be written. */
function fileOf(capacity) {
  const content = new Uint8Array(capacity);
  return {
    size: 0,
    write(part, { at }) {
      if (at + part.length > capacity) throw new Error("QuotaExceededError");
      content.set(part, at);
      this.size = Math.max(this.size, at + part.length);
      return part.length;
    },
    read(part, { at }) {
      part.set(content.subarray(at, at + part.length));
      return part.length;
    },
    getSize() {
      return this.size;
    },
    truncate(size) {
      this.size = size;
    },
  };
}

test("wherever the storage fills up, no page is lost, and closing gives all back", async () => {
  const params = { format: "csv", limit: 9000, sort: "cycles" };
  const expected = run(["call", "trace.table", JSON.stringify(params), model]).stdout;
  for (const capacity of [0, 100_001, 1 << 20, 1_300_000, 1 << 24]) {
    const spillFile = fileOf(capacity);
    const engine = new WebEngine({ spillFile, cacheSize: 0 });
    const traces = await engine.open(model, model);
    for (const trace of traces)
      assert.equal(`${await engine.call("trace.table", { ...params, trace })}`, expected);
    for (const trace of traces) await engine.call("trace.close", { trace });
    assert.equal(spillFile.size, 0);
  }
});

test("past the limit on memory a trace fails, in words that fit a browser", async () => {
  const engine = new WebEngine({ spillLimit: 2 << 20 });
  const { error, message } = await engine.summary(modelTrace({ ops: 60000 }).file);
  assert.equal(error, "spill-limit");
  assert.match(message, /passed their limit; close other traces, or use the installed fermata$/);
  assert.deepEqual(await engine.summary(quirk("threads.log")), summary(quirk("threads.log")));
});
