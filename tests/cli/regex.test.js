// The two regex engines: they agree, and nothing hangs either.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratchFile } from "../support/fermata.js";
import { withServer } from "../support/server.js";
import { WasmEngine } from "../support/wasm.js";

/** Each text becomes the metadata of an op. `use` gets a function that asks both engines. */
function withBothEngines(texts, use) {
  const ops = texts.flatMap((text, id) => [
    `I\t${id}\t0\t0\nS\t${id}\t0\tF\nL\t${id}\t1\t`,
    text,
    "\n",
  ]);
  const log = Buffer.concat(["Kanata\t0004\n", ...ops].map((piece) => Buffer.from(piece)));
  const wasm = new WasmEngine();
  wasm.load("run.log", log);
  return withServer([scratchFile("run.log", log)], (server) =>
    use(async (method, params) => [
      (await server.post(method, params)).json,
      JSON.parse(wasm.request(method, params).body),
    ]),
  );
}

test("patterns that take a backtracking engine for ever", () => {
  const run = "a".repeat(50_000);
  return withBothEngines([`bc${run}!`, `${run}b`], async (askBoth) => {
    const requests = [
      ["trace.search", { pattern: "(a+)+b$", regex: true }],
      ["trace.search", { pattern: "(a|aa)+b", regex: true }],
      ["trace.search", { pattern: "^(\\w*)*b$", regex: true }],
      ["trace.search", { pattern: "(.*a){12}b", regex: true }],
      ["trace.query", { query: `phase=F & meta=${"*a".repeat(12)}*b` }],
    ];
    for (const [method, params] of requests) {
      for (const { results } of await askBoth(method, params)) {
        assert.deepEqual(
          results.map(({ op }) => op),
          ["1"],
          JSON.stringify(params),
        );
      }
    }
  });
});

test("matches lie at the same bytes, whatever the text", () => {
  const texts = [
    "🎵 École Σ 12",
    Buffer.from("\xff\xe2\x82 é\xc3 7", "latin1"),
    "\uFEFFa\0b\\nend",
  ];
  return withBothEngines(texts, async (askBoth) => {
    const patterns = [
      "éCOLE",
      "σ",
      "\\d+",
      "^.",
      "[^ -~]+",
      "\\pL+$",
      "a.b",
      "(?m)^end",
      "\\b",
      "$",
    ];
    for (const pattern of patterns) {
      const [native, wasm] = await askBoth("trace.search", { pattern, regex: true });
      assert.ok(native.count > 0, pattern);
      assert.deepEqual(wasm.results, native.results, pattern);
    }
  });
});

test("a bad regex is blamed at the same byte", () =>
  withBothEngines(["a"], async (askBoth) => {
    for (const pattern of [
      "é(a",
      "ab)c",
      "a[b",
      "a**",
      "*a",
      "a[z-a]",
      "a\\1",
      "a(?=b)",
      "a{1001}",
      "ab\\",
    ]) {
      const [native, wasm] = await askBoth("trace.search", { pattern, regex: true });
      assert.equal(native.error, "bad-request", pattern);
      assert.deepEqual([wasm.error, wasm.position], [native.error, native.position], pattern);
    }
  }));
