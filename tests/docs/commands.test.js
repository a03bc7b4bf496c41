// Every command in the manual and among the examples of --help does what it says.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { start, until } from "../support/fermata.js";
import { serverOf } from "../support/server.js";
import { commandsOf, helpTexts, pages, splitScript } from "./manual.js";
import { nvtxProgram, stockedFolder } from "./stock.js";

const NOT_RUN = [
  [/^scripts\/(run|test)\b/, "it builds the project, and scripts/prove runs it in a bare Debian"],
  [/^scripts\/build\b/, "it builds the project, as scripts/test has done; tests/install installs"],
  [/^(\S+=\S+ )?scripts\/(fuzz|bench)\b/, "it takes minutes"],
  [/fermata-fuzz /, "it needs a finding of the fuzzer"],
  [/^perf (record|script) /, "it needs perf, and the right to sample"],
  [/^python3 -m http\.server /, "it takes a fixed port; tests/web serves the same folder"],
  [/^fermata-model --megabytes 10000 /, "it writes 10 GB"],
  [/^node --trace-turbo /, "what it writes depends on node's version; tests/cli runs node"],
];

const ADDRESS = /^http:\/\/127\.0\.0\.1:\d+\/#token=\w+\n/;

function reasonNotToRun(command) {
  if (/\.\/(app|solver)\b/.test(command) && !fs.existsSync(nvtxProgram))
    return "the program to record needs NVIDIA's headers";
  return NOT_RUN.find(([pattern]) => pattern.test(command))?.[1];
}

/** A line of `...` stands for any lines. */
function assertShows(stdout, shown) {
  const quote = (line) => line.trimEnd().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const lines = shown.map((line) => (line === "..." ? "(.*\n)*" : `${quote(line)} *\n`));
  assert.match(stdout, new RegExp(`^${lines.join("")}$`));
}

/** Commands that run one after another in one folder. A server lasts until the next, or `close`. */
class Terminal {
  #place = stockedFolder();
  #viewer;

  async enter({ command, shown }) {
    const anyPort = command.replace(/ --port \d+/, "");
    const words = ["-o", "pipefail", "-c", anyPort];
    // In a group of its own, so that all of a pipeline can be stopped.
    const shell = start(words, { program: "bash", detached: true, ...this.#place });
    shell.child.stdin.end();
    let ended;
    shell.ended.then((result) => (ended = result));
    await until(() => ended || ADDRESS.test(shell.stdout));
    if (!ended) return this.#adopt(shell, command);

    assert.equal(ended.status, 0, `${ended.stdout.slice(0, 1000)}\n${ended.stderr}`);
    assert.doesNotMatch(ended.stderr, /warning: /);
    if (!command.includes("count == 0")) assert.doesNotMatch(ended.stdout, /^0 results/m);
    if (shown) assertShows(ended.stdout, shown);
  }

  async #adopt(shell, command) {
    await this.close();
    this.#viewer = shell;
    const server = serverOf(shell);
    Object.assign(this.#place.env, { PORT: server.port, TOKEN: server.token });
    const { traces } = await server.call("trace.list");
    const hasPath = !/^fermata\s*(#|$)/.test(command);
    assert.equal(traces.length > 0, hasPath);
    for (const { trace } of traces) await server.call("trace.summary", { trace });
  }

  async close() {
    if (!this.#viewer) return;
    process.kill(-this.#viewer.child.pid, "SIGTERM");
    await this.#viewer.ended;
    this.#viewer = undefined;
  }
}

const examplesOf = (help) => splitScript(/^Examples?:\n(.*)/ms.exec(help)[1]);

const scripts = [
  ...pages.map((page) => ({ name: page.name, commands: commandsOf(page) })),
  { name: "--help", commands: helpTexts().flatMap(examplesOf) },
].filter(({ commands }) => commands.length > 0);

describe("the commands of", { concurrency: 2 }, () => {
  for (const { name, commands } of scripts) {
    test(name, { concurrency: 1 }, async (context) => {
      const terminal = new Terminal();
      context.after(() => terminal.close());
      for (const each of commands) {
        const skip = reasonNotToRun(each.command);
        await context.test(each.command.split("\n")[0], { skip }, () => terminal.enter(each));
      }
    });
  }
});

test("no command is excused that the manual lacks", () => {
  const all = scripts.flatMap(({ commands }) => commands);
  for (const [pattern] of NOT_RUN)
    assert.ok(
      all.some(({ command }) => pattern.test(command)),
      `${pattern}`,
    );
});
