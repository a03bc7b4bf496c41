// What a PATH may be, and what is said of one that is no trace.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertModelAnswers, warningCodes, withoutFile } from "../support/answers.js";
import { gzip } from "../support/compression.js";
import {
  asOrdinaryUser,
  assertRefused,
  modelTrace,
  namedPipe,
  output,
  quirk,
  run,
  runInShell,
  scratchFile,
  scratchFolder,
  scratchPath,
  start,
  summary,
} from "../support/fermata.js";

const model = modelTrace({ ops: 3000 });
const bytes = fs.readFileSync(model.file);

test("standard input: piped, compressed, or redirected from a file", () => {
  assertModelAnswers(summary("-", [], { input: bytes }), model.answers);
  assertModelAnswers(summary("-", [], { input: gzip(bytes) }), model.answers);
  const redirected = summary("-", [], { stdio: [fs.openSync(model.file), "pipe", "pipe"] });
  assertModelAnswers(redirected, model.answers);
  assert.equal(redirected.file, "stdin");
});

test("a named pipe whose writer comes later", async () => {
  const pipe = namedPipe();
  const reader = start(["summary", "--json", pipe]);
  await fs.promises.writeFile(pipe, bytes);
  assertModelAnswers(JSON.parse((await reader.ended).stdout), model.answers);
});

test("a closed standard input is refused, not waited for", () => {
  assertRefused(runInShell('exec "$@" <&-', ["summary", "-"]), /stdin: cannot be read/);
});

test("a folder gives its traces by name, and passes over the rest", () => {
  const folder = scratchFolder();
  const inside = (name) => path.join(folder, name);
  fs.writeFileSync(inside("b.bin"), gzip(bytes));
  fs.copyFileSync(quirk("o3-store.out"), inside("a.txt"));
  fs.writeFileSync(inside(".hidden.log"), bytes);
  fs.writeFileSync(inside("empty.log"), "");
  fs.writeFileSync(inside("stats.txt"), "simSeconds 0.000057\n");
  fs.writeFileSync(inside("stats.txt.gz"), gzip("simSeconds 0.000057\n"));
  fs.mkdirSync(inside("deeper"));
  for (const given of [folder, `${folder}/`]) {
    const lines = output(["summary", "--json", given]).split(/(?<=\n)/);
    const files = lines.map((line) => JSON.parse(line).file);
    assert.deepEqual(files, [inside("a.txt"), inside("b.bin")]);
  }
});

const text = fs.readFileSync(quirk("threads.log"), "utf8");
const savedForms = {
  "a byte order mark": `\ufeff${text}`,
  "CRLF line ends": text.replaceAll("\n", "\r\n"),
  "CR line ends": text.replaceAll("\n", "\r"),
  "no last line end": text.trimEnd(),
  "UTF-16, as PowerShell redirects": Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};
for (const [name, input] of Object.entries(savedForms)) {
  test(`reads a file with ${name}`, () => {
    const expected = withoutFile(summary(quirk("threads.log")));
    assert.deepEqual(withoutFile(summary(scratchFile("saved.log", input))), expected);
  });
}

test("a 50 MB label is cut short with a warning, and the rest loads", () => {
  const label = `L\t0\t0\t${"x".repeat(50_000_000)}\n`;
  const found = summary("-", [], { input: text.replace("C\t1\n", `${label}C\t1\n`) });
  assert.deepEqual([found.ops, found.retired], [3, 2]);
  assert.match(warningCodes(found).join(), /long/);
});

function unpackedByOthers(magic) {
  return scratchFile("run.log.z", Buffer.from(`${magic}\x00\x01\x02\x03`, "latin1"));
}

const refusals = [
  ["an empty file", scratchFile("empty.log", ""), /is empty/],
  ["an empty archive", scratchFile("empty.log.gz", gzip("")), /is empty/],
  ["a missing file", scratchPath("missing.log"), /no such file/],
  ["prose", scratchFile("notes.txt", "Some notes.\n"), /unknown format.*Kanata.*O3PipeView/],
  ["an exported page", scratchFile("report.html", "<!doctype html>\n"), /opens in a browser/],
  ["one byte", scratchFile("byte", "K"), /unknown format/],
  ["xz", unpackedByOthers("\xfd7zXZ"), /xz -dc FILE \| fermata -/],
  ["bzip2", unpackedByOthers("BZh9"), /bzip2 -dc/],
  ["a folder with no trace", scratchFolder(), /holds no trace/],
];
for (const [name, file, pattern] of refusals) {
  test(`every verb refuses ${name} in the same words`, () => {
    const message = assertRefused(run(["summary", file]), pattern);
    assert.ok(message.startsWith(`${file}: `), message);
    const figure = scratchPath("figure.svg");
    for (const words of [["render", "-o", figure], ["serve"], []]) {
      assert.equal(assertRefused(run([...words, file]), pattern), message);
    }
    assert.equal(fs.existsSync(figure), false);
    const called = run(["call", "trace.summary", "{}", file]);
    assert.deepEqual([called.status, JSON.parse(called.stdout).message], [2, message]);
  });
}

test("endless input that is no trace is refused", () => {
  assertRefused(run(["summary", "/dev/zero"]), /unknown format/);
});

test("a file without read permission is refused, alone or in a folder", () => {
  const user = asOrdinaryUser();
  const file = scratchFile("secret.log", text);
  fs.chmodSync(file, 0);
  assertRefused(run(["summary", file], user), /secret\.log: permission denied/);
  assertRefused(run(["serve", path.dirname(file)], user), /secret\.log: permission denied/);
});

test("an input is never written, and nothing is left beside it", () => {
  const before = fs.statSync(model.file).ctimeMs;
  const options = { cwd: path.dirname(model.file) };
  output(["summary", model.file], options);
  output(["render", model.file, "-o", scratchPath("figure.svg")], options);
  output(["call", "trace.table", '{"sort": "cycles"}', model.file], options);
  assert.equal(fs.statSync(model.file).ctimeMs, before);
  assert.deepEqual(fs.readdirSync(options.cwd), [path.basename(model.file)]);
});
