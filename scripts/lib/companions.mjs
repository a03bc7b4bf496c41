// companions.mjs FERMATA FOLDER: writes the manual page, the completions and the licences. The first
// two are made from the program's own --help, so they cannot fall behind it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { bashCompletion, zshCompletion } from "./completions.mjs";
import { licences } from "./licences.mjs";
import { manualPage } from "./manual.mjs";

const [program, folder] = process.argv.slice(2);

function ask(...words) {
  return execFileSync(program, words, { encoding: "utf8" });
}

function between(text, first, end) {
  const start = text.indexOf(first) + first.length;
  if (start < first.length || !text.includes(end, start)) throw new Error(`no ${first} in ${text}`);
  return text.slice(start, text.indexOf(end, start)).trim();
}

/**
 * Each has its `name`, `help` and the `heading` above it, and where it has them its `short` name and
 * the name of a `value`.
 */
function optionsIn(help) {
  return [...help.matchAll(/^(Options.*):\n((?: .*\n)+)/gm)].flatMap(([, heading, lines]) =>
    [...lines.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+) (\S*) +(.*)$/gm)].map(
      ([, short, name, value, help]) => ({ heading, short, name, value, help }),
    ),
  );
}

function describeVerb(name) {
  const help = ask(name, "--help");
  return {
    name,
    purpose: between(help, `fermata ${name}:`, "\n"),
    operands: between(help, "[OPTION...]", "\n"),
    details: help.match(/^Usage:[^\n]*\n\n(.*?)\n\nOptions/ms)[1],
    options: optionsIn(help),
    example: help.split("Example:\n")[1].trim(),
  };
}

function describeProgram() {
  const help = ask("--help");
  const aboutPaths = `PATH is ${between(help, "\nPATH is", "\nOptions")}`;
  const names = between(help, "[PATH...]\n", "\nPATH is").match(/(?<=^ *)\w+/gm);
  const methods = ask("call", "--list").match(/^\S+/gm);
  return {
    version: ask("--version").trim(),
    aboutPaths,
    commonOptions: optionsIn(help),
    verbs: names.map((name) => describeVerb(name)),
    methods: methods.filter((name) => !name.startsWith("ui.")),
  };
}

const described = describeProgram();
const files = {
  "fermata.1.gz": gzipSync(manualPage(described)),
  "fermata-window.1.gz": gzipSync(".so man1/fermata.1\n"),
  "fermata.bash": bashCompletion(described),
  _fermata: zshCompletion(described),
  copyright: licences(),
};
fs.mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(files))
  fs.writeFileSync(path.join(folder, name), content);
