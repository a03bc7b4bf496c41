// The manual's pages, taken apart, and the program's own help.
import fs from "node:fs";
import path from "node:path";
import { output, root } from "../support/fermata.js";

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

function readPage(name) {
  const text = fs.readFileSync(path.join(root, name), "utf8");
  const blocks = [...text.matchAll(FENCE)].map(([, language, body]) => ({ language, body }));
  return { name, blocks, prose: text.replace(FENCE, "") };
}

const guides = fs.readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md"));
export const pages = ["README.md", ...guides.map((name) => `docs/${name}`)].map(readPage);

export function blocksOf(pageName, language) {
  const { blocks } = pages.find(({ name }) => name === pageName);
  return blocks.filter((block) => block.language === language).map(({ body }) => body);
}

/** What `--help` prints, alone and for each verb that it lists. */
export function helpTexts() {
  const general = output(["--help"]);
  const list = general.split("\n\n").find((paragraph) => /^ {2}view /m.test(paragraph));
  const verbs = [...list.matchAll(/^ {2}(\w+) /gm)].map(([, verb]) => verb);
  return [general, ...verbs.map((verb) => output([verb, "--help"]))];
}

function isWhole(command) {
  const bare = command.replace(/'[^']*'|"[^"]*"|(^|\s)#.*/g, "");
  return !/['"]|\\$/.test(bare);
}

/** A command goes on to the next line after a backslash, or within quotes. */
export function splitScript(script) {
  const commands = [];
  let pending = [];
  for (const line of script.split("\n")) {
    pending.push(line);
    if (!isWhole(pending.join("\n"))) continue;
    commands.push({ command: pending.join("\n").trim() });
    pending = [];
  }
  if (pending.length > 0) throw new Error(`this command does not end: ${pending[0]}`);
  return commands.filter(({ command }) => command && !command.startsWith("#"));
}

function splitSession(session) {
  return session
    .split(/^\$ /m)
    .slice(1)
    .map((part) => {
      const [command, ...shown] = part.trimEnd().split("\n");
      return { command, shown };
    });
}

/** Each `command` of a page, with the lines of output that are `shown` after it, if any are. */
export function commandsOf({ blocks }) {
  return blocks.flatMap(({ language, body }) => {
    if (language === "sh") return splitScript(body);
    return language === "console" || body.startsWith("$ ") ? splitSession(body) : [];
  });
}
