import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import {
  assertRefused,
  output,
  quirk,
  run,
  runInShell,
  scratchFile,
  scratchPath,
} from "../support/fermata.js";

/** Op N is fetched at cycle 1000 + 10 N, takes 10 cycles, and is flushed if N is odd. */
function staircase(count) {
  const op = (id) => [
    `I\t${id}\t${id}\t${id % 2}`,
    `L\t${id}\t0\tinsn${id} <a&b>`,
    `S\t${id}\t0\tFe`,
    `S\t${id}\t1\tstl`,
    "C\t5",
    `S\t${id}\t0\tX`,
    ...(id ? [`W\t${id}\t${id - 1}\t0`] : []),
    "C\t5",
    `R\t${id}\t${id}\t${id % 2}`,
  ];
  const ops = Array.from({ length: count }, (_, id) => op(id));
  return ["Kanata\t0004", "C=\t1000", ...ops.flat(), ""].join("\n");
}

const trace = scratchFile("stairs.log", staircase(12));

function render(name, words = [], file = trace) {
  const figure = scratchPath(name);
  assert.equal(output(["render", file, "-o", figure, ...words]), "");
  return figure;
}

function svg(words, file) {
  return fs.readFileSync(render("figure.svg", words, file), "utf8");
}

function opsIn(text) {
  return [...text.matchAll(/insn(\d+)/g)].map((match) => Number(match[1]));
}

/** The first pixel is stored as it is under every PNG filter. */
function readPng(file) {
  const bytes = fs.readFileSync(file);
  assert.equal(bytes.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
  const parts = [];
  for (let at = 8; at < bytes.length; at += bytes.readUInt32BE(at) + 12) {
    const content = bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at));
    if (bytes.toString("latin1", at + 4, at + 8) === "IDAT") parts.push(content);
  }
  const rows = zlib.inflateSync(Buffer.concat(parts));
  const size = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  return { size, rows, corner: `#${rows.toString("hex", 1, 4)}` };
}

test("SVG shows the whole trace by default, with its labels as text", () => {
  const figure = svg();
  assert.match(figure, /^<svg [^>]*width="1280" height="720".*<\/svg>\n$/s);
  assert.deepEqual(opsIn(figure), [...Array(12).keys()]);
  assert.ok(figure.includes(">insn0 &lt;a&amp;b&gt;</text>"));
  assert.ok(figure.includes(">Fe</text>"));
  assert.equal(output(["call", "trace.figure", "{}", trace]), figure);
});

test("PNG has the size asked for, the theme's colours and a picture", () => {
  for (const theme of ["light", "dark"]) {
    const png = readPng(render("figure.PNG", ["--size", "640x400", "--theme", theme]));
    const palette = JSON.parse(output(["call", "ui.palette"]));
    assert.deepEqual(png.size, [640, 400]);
    assert.equal(png.corner, palette[theme][palette.names.indexOf("panel")]);
    assert.ok(new Set(png.rows).size > 100, "smoothed text takes many shades");
  }
});

test("PDF is one page of the size asked for, with text that can be copied", () => {
  const figure = render("figure.pdf", ["--size", "900x500", "--rows", "2:5"]);
  const facts = execFileSync("pdfinfo", [figure], { encoding: "utf8" });
  assert.match(facts, /^Pages: +1$/m);
  assert.match(facts, /^Page size: +900 x 500 pts/m);
  const text = execFileSync("pdftotext", ["-layout", figure, "-"], { encoding: "utf8" });
  assert.deepEqual(opsIn(text), [2, 3, 4]);
  assert.match(text, /insn2 <a&b>/);
});

const selections = [
  ["--rows 3:6", [3, 4, 5]],
  ["--rows 10:", [10, 11]],
  ["--rows :2", [0, 1]],
  ["--rows 11:500", [11]],
  ["--cycles 1041:1059", [4, 5]],
  ["--cycles 1041:1059 --rows 0:3", [0, 1, 2]],
  ["--hide-flushed --rows 1:4", [2, 4, 6]],
];
for (const [words, ops] of selections) {
  test(`${words} shows ops ${ops}`, () => assert.deepEqual(opsIn(svg(words.split(" "))), ops));
}

test("the ruler follows --rows", () => {
  const numbers = [...svg(["--rows", "3:6"]).matchAll(/>(1,?\d{3})</g)];
  const cycles = numbers.map((match) => Number(match[1].replace(",", "")));
  assert.equal(Math.min(...cycles), 1030);
  assert.ok(Math.max(...cycles) <= 1060);
});

test("--color-by thread has threads in the legend", () => {
  assert.match(svg(["--color-by", "thread"]), />thread 1</i);
});

test("--no-arrows only takes lines away", () => {
  const without = new Set(svg(["--no-arrows"]).split("\n"));
  const removed = svg()
    .split("\n")
    .filter((line) => !without.has(line));
  assert.ok(removed.length > 0 && removed.every((line) => line.startsWith("<path")));
});

test("--split-lanes is the request's split_lanes", () => {
  const split = svg(["--split-lanes"]);
  assert.notEqual(split, svg());
  assert.equal(split, output(["call", "trace.figure", '{"split_lanes": true}', trace]));
});

test("a trace with no ops, and bytes that are no text, still make every kind of figure", () => {
  const odd = Buffer.from("Kanata\t0004\nI\t0\t0\t0\nL\t0\t0\ta\xff\0\xef\xbf\xbfz\n", "latin1");
  for (const file of [quirk("header-only.log"), scratchFile("odd.log", odd)]) {
    assert.match(svg([], file), /<\/svg>/);
    assert.deepEqual(readPng(render("figure.png", [], file)).size, [1280, 720]);
    assert.match(fs.readFileSync(render("figure.pdf", ["--size=64x64"], file), "latin1"), /%%EOF/);
  }
});

test("--strict gives status 1, and the figure too", () => {
  const figure = scratchPath("figure.svg");
  assert.equal(run(["render", "--strict", quirk("second-end.log"), "--output", figure]).status, 1);
  assert.ok(fs.existsSync(figure));
});

const mistakes = [
  [["--size", "800"], /--size must be WxH/],
  [["--size", "10x10"], /--size must be/],
  [["--size", "99999x600"], /--size must be/],
  [["--theme", "blue"], /light or dark/],
  [["--color-by", "mood"], /stage.*thread/],
  [["--rows", "5:5"], /rows must be/],
  [["--rows", "five"], /rows must be/],
  [["--rows", "12:20"], /has rows 0:12/],
  [["--cycles", "0:10"], /has cycles 1000:/],
  [["-o", "figure.jpg"], /\.svg, \.png or \.pdf/],
  [["-o", scratchPath("missing/figure.svg")], /figure\.svg: cannot be written/],
  [[trace], /takes one trace, and was given 2; --view difference/],
];
for (const [words, pattern] of mistakes) {
  test(`a mistake leaves the old figure: ${pattern.source}`, () => {
    const figure = scratchFile("figure.svg", "old");
    assertRefused(run(["render", trace, "-o", figure, ...words]), pattern);
    assert.equal(fs.readFileSync(figure, "utf8"), "old");
  });
}

test("a figure that does not fit on the disk is an error, and no part of it stays", () => {
  const figure = scratchPath("figure.svg");
  const outcome = runInShell('ulimit -f 4 && exec "$@"', ["render", trace, "-o", figure]);
  assertRefused(outcome, /figure\.svg: cannot be written/);
  assert.equal(fs.existsSync(figure), false);
});

test("the trace is not overwritten, under any name", () => {
  const file = scratchFile("trace.svg", staircase(1));
  const link = scratchPath("link.svg");
  fs.symlinkSync(file, link);
  assertRefused(run(["render", file, "-o", file]), /the trace itself/);
  assertRefused(run(["render", file, "-o", link]), /the trace itself/);
  const stdio = [fs.openSync(file), "pipe", "pipe"];
  assertRefused(run(["render", "-", "-o", file], { stdio }), /the trace itself/);
  assert.equal(fs.readFileSync(file, "utf8"), staircase(1));
});
