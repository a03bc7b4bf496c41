// How the program is called: help, options and their mistakes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertRefused, output, quirk, run, runInShell, scratchFile } from "../support/fermata.js";

const trace = quirk("threads.log");
const ownOptions = {
  view: ["--port", "--browser"],
  serve: ["--port"],
  summary: ["--json", "--csv", "--strict"],
  render: ["--output", "--rows", "--cycles", "--size", "--theme", "--strict"],
  top: ["--by", "--limit", "--json"],
  diff: ["--by", "--limit", "--json"],
  export: ["--output", "--table"],
  call: ["--list", "--strict"],
};

test("--help names every verb and has an example", () => {
  const help = output(["--help"]);
  for (const verb of Object.keys(ownOptions)) assert.match(help, new RegExp(`^  ${verb} `, "m"));
  assert.match(help, /Example:\n {2}fermata /);
  assert.equal(output(["-h"]), help);
  assert.equal(output(["help", "top"]), output(["top", "--help"]));
});

for (const [verb, options] of Object.entries(ownOptions)) {
  test(`${verb} --help has its options and an example`, () => {
    const help = output([verb, "--help"]);
    assert.match(help, new RegExp(`^Usage: fermata ${verb} `, "m"));
    assert.match(help, /Example:\n {2}.*fermata /);
    for (const option of [...options, "--cache-mb", "--spill-dir"]) {
      assert.ok(help.includes(` ${option} `), option);
    }
  });
}

test("record --help has none of the options for reading a trace", () => {
  const help = output(["record", "--help"]);
  assert.match(help, /--output FILE.*Example:\n {2}fermata record /s);
  assert.doesNotMatch(help, /--cache-mb/);
});

test("--version", () => {
  assert.match(output(["--version"]), /^fermata \d+\.\d+\.\d+\n$/);
});

test("options may come anywhere, with = or without", () => {
  const expected = output(["summary", "--json", trace]);
  assert.equal(output(["--json", "--cache-mb", "4", "summary", trace]), expected);
  assert.equal(output(["summary", trace, "--cache-mb=4", "--json"]), expected);
});

test("after --, a name that starts with a dash is a path", () => {
  const cwd = path.dirname(scratchFile("--csv", fs.readFileSync(trace)));
  assert.equal(JSON.parse(output(["summary", "--json", "--", "--csv"], { cwd })).file, "--csv");
});

const mistakes = [
  [["summary"], /needs a trace/],
  [["summary", trace, "--jason"], /no option --jason; did you mean --json\?/],
  [["summary", trace, "--yaml"], /no option --yaml; see fermata --help/],
  [["summary", trace, "--json=yes"], /--json takes no value/],
  [["summary", trace, "--json", "--csv"], /not both/],
  [["summary", trace, "--port", "1"], /summary does not take --port/],
  [["summary", trace, "--cache-mb"], /--cache-mb needs a value/],
  [["summary", trace, "--cache-mb", "1G"], /--cache-mb must be a whole number.*"1G"/],
  [["summary", trace, "--cache-mb", "-1"], /--cache-mb must be/],
  [["summary", trace, "--threads", "0"], /--threads must be/],
  [["summary", trace, "--spill-mb", ""], /--spill-mb must be/],
  [["summary", trace, "--ticks-per-cycle", "0"], /--ticks-per-cycle must be/],
  [["summary", trace, "--spill-dir", `${trace}.missing`], /--spill-dir .*No such file/],
  [["summary", trace, "--spill-dir", trace], /not a folder/],
  [["summary", "-", "-"], /only once/],
  [["serve", "--port", "65536"], /--port must be/],
  [["call"], /needs a method/],
  [["sumary", trace], /no verb or file "sumary"; did you mean summary\?/],
  [["frobnicate"], /no verb or file "frobnicate"; see fermata --help/],
  [["sumary", "--json", trace], /no verb or file "sumary"/],
];
for (const [words, pattern] of mistakes) {
  test(`refuses: ${words.join(" ").replaceAll(trace, "TRACE")}`, () => {
    assertRefused(run(words), pattern);
  });
}

for (const redirection of [">/dev/full", ">&-"]) {
  test(`output that cannot be written is an error: ${redirection}`, () => {
    for (const words of [["summary", trace], ["--help"], ["serve", trace]]) {
      assertRefused(runInShell(`exec "$@" ${redirection}`, words), /cannot write the output/);
    }
  });
}
