// What reaches a terminal: colour and progress only there, and never a trace's own escapes.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  executable,
  namedPipe,
  output,
  pause,
  quirk,
  run,
  scratchFile,
  start,
  until,
} from "../support/fermata.js";

const ESCAPE = "\x1b";
const warned = quirk("second-end.log");

/** util-linux's `script` gives the command a terminal, and copies what it shows to stdout. */
function startOnTerminal(words, env = {}) {
  const command = [executable, ...words].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  return start(["--quiet", "--return", "--command", command.join(" "), "/dev/null"], {
    program: "script",
    env: { TERM: "xterm", SHELL: "/bin/sh", ...env },
  });
}

test("a terminal gets colour, unless NO_COLOR is set or it is dumb", async () => {
  const shown = async (env) => (await startOnTerminal(["summary", warned], env).ended).stdout;
  assert.ok((await shown({})).includes(`${ESCAPE}[1;33mwarning:`));
  for (const env of [{ NO_COLOR: "1" }, { TERM: "dumb" }]) {
    const text = await shown(env);
    assert.match(text, /: warning: /);
    assert.ok(!text.includes(ESCAPE));
  }
});

test("a slow load shows progress on a terminal, and only there", async () => {
  const pipe = namedPipe();
  const piped = start(["summary", "-"], { env: { TERM: "xterm" } });
  piped.child.stdin.write(fs.readFileSync(warned));
  const shown = startOnTerminal(["summary", pipe]);
  await until(() => shown.stdout.includes("\rread 0 MB"));
  await pause(300);
  piped.child.stdin.end();
  await fs.promises.writeFile(pipe, fs.readFileSync(warned));
  assert.match((await shown.ended).stdout, /MB\r +\r.*warning/);
  assert.match((await piped.ended).stderr, /^stdin:9: warning: .*\n$/);
});

const hostile = `${ESCAPE}]0;title\x07${ESCAPE}[2J\u009b31m\x08\x7f`;
const hostileTrace = scratchFile(
  `${hostile}\r\n.log`,
  [
    "Kanata\t0004",
    "I\t0\t0\t0",
    `L\t0\t0\t=label${hostile}`,
    `L\t0\t1\tmetadata${hostile}`,
    `S\t0\tlane${hostile}\tstage${hostile}`,
    `L\t0\t2\tnote${hostile}`,
    `command${hostile}\t0`,
    `C\tnumber${hostile}`,
    "",
  ].join("\n"),
);

const waysToShowIt = {
  "a missing file": ["summary", `${hostileTrace}.missing`],
  "an unknown option": ["summary", `--${hostile}`],
  "an unknown method": ["call", hostile, "{}", hostileTrace],
  "a figure": ["call", "trace.figure", "{}", hostileTrace],
  "the warnings": ["call", "trace.warnings", "{}", hostileTrace],
};
for (const format of ["text", "csv", "json"]) {
  for (const method of ["trace.summary", "trace.table", "trace.inspect"]) {
    const params = JSON.stringify({ format, op: method === "trace.inspect" ? "0" : null });
    waysToShowIt[`${method} as ${format}`] = ["call", method, params, hostileTrace];
  }
}
for (const [name, words] of Object.entries(waysToShowIt)) {
  test(`no control character gets out through ${name}`, () => {
    const { stdout, stderr } = run(words);
    assert.match(stdout || stderr, /title/);
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]/u);
  });
}

test("a log keeps its escapes for a pipe, and loses them for a terminal", async () => {
  const words = ["call", "trace.document", "{}", hostileTrace];
  assert.ok(output(words).includes(`\t=label${hostile}`));
  const { stdout } = await startOnTerminal(words, { NO_COLOR: "1" }).ended;
  assert.match(stdout, /\t=label.*title/);
  assert.doesNotMatch(stdout, /[^\P{Cc}\t\r\n]/u);
});

test("export writes only a table to a terminal", async () => {
  const exported = (...words) =>
    startOnTerminal(["export", hostileTrace, "-o", "-", ...words], { NO_COLOR: "1" }).ended;
  const { stdout } = await exported();
  assert.match(stdout, /=label.*title/);
  assert.doesNotMatch(stdout, /[^\P{Cc}\r\n]/u);
  assert.match((await exported("--format", "log")).stdout, /only a table is written to a terminal/);
});

test("a label is no formula in CSV", () => {
  assert.match(output(["call", "trace.table", '{"format": "csv"}', hostileTrace]), /^0,"?'=label/m);
});
