// Whatever the manual points at is there, and its listings are sound.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { call, modelExecutable, modelTrace, root, scratchFile } from "../support/fermata.js";
import { blocksOf, helpTexts, pages } from "./manual.js";

const OPTIONS_OF_OTHER_PROGRAMS = [
  "--brief",
  "--long",
  "--prefix",
  "--prefix-addresses",
  "--trace-turbo",
];
const FILES_THAT_THE_READER_ADDS = [
  "src/timeline/read/ticks.c",
  "tests/data/timeline/quirks/ticks.txt",
];

const exists = (name) => fs.existsSync(path.join(root, name));
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** As GitHub makes them. */
function anchorsOf({ prose }) {
  return matches(prose, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

const links = pages.flatMap((page) =>
  matches(page.prose, /\]\((?!https?:)([^)]+)\)/g).map((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? path.join(path.dirname(page.name), file) : page.name;
    return { from: page.name, link, target, anchor };
  }),
);

/** What `pattern` finds in each page's prose and `isKnown` refuses, with the page's name. */
function unknownNames(pattern, isKnown) {
  return pages.flatMap(({ name, prose }) =>
    matches(prose, pattern)
      .filter((found) => !isKnown(found))
      .map((found) => `${name}: ${found}`),
  );
}

test("every link and picture leads to a file, and to a heading in it", () => {
  const isSound = ({ target, anchor }) => {
    const page = pages.find(({ name }) => name === target);
    return anchor ? page && anchorsOf(page).includes(anchor) : exists(target);
  };
  const broken = links.filter((link) => !isSound(link)).map(({ from, link }) => `${from}: ${link}`);
  assert.deepEqual(broken, []);
});

test("the README leads to every page", () => {
  const listed = links.filter(({ from }) => from === "README.md").map(({ target }) => target);
  const missing = pages.map(({ name }) => name).filter((name) => !listed.includes(name));
  assert.deepEqual(missing, ["README.md"]);
});

test("every picture is shown, and scripts/pictures takes it", () => {
  const script = fs.readFileSync(path.join(root, "scripts/lib/pictures.mjs"), "utf8");
  for (const file of fs.readdirSync(path.join(root, "docs/pictures"))) {
    assert.ok(
      links.some(({ target }) => target === `docs/pictures/${file}`),
      file,
    );
    assert.match(script, new RegExp(`^ {2}"?${path.parse(file).name}"?: \\{`, "m"));
  }
});

test("every file of the project that the manual names is there", () => {
  const pattern = /`((?:src|ui|tests|scripts|examples|bench|docs|\.github)\/[a-z0-9_./-]*)[` ]/g;
  const isKnown = (name) => exists(name) || FILES_THAT_THE_READER_ADDS.includes(name);
  assert.deepEqual(unknownNames(pattern, isKnown), []);
});

test("every option that the manual names is in --help", () => {
  const help = [...helpTexts(), execFileSync(modelExecutable, ["--help"])].join("\n");
  const known = [...matches(help, /(--[a-z-]+)/g), ...OPTIONS_OF_OTHER_PROGRAMS];
  assert.deepEqual(
    unknownNames(/`(--[a-z-]+)/g, (option) => known.includes(option)),
    [],
  );
});

test("every page that the code names is there", () => {
  const folders = ["src", "ui", "recorder", "scripts", "examples", "cmake", "bench"];
  const words = ["-rohIE", "docs/[a-z-]+\\.md", ...folders];
  const named = execFileSync("grep", words, { cwd: root, encoding: "utf8" }).trim().split("\n");
  assert.deepEqual(
    named.filter((name) => !exists(name)),
    [],
  );
});

test("the notes file in the manual opens, and its places are found", () => {
  const [document] = blocksOf("docs/stored-formats.md", "json");
  const { file } = modelTrace({ ops: 1000 });
  fs.writeFileSync(`${file}.fermata.json`, document);
  const { notes } = call("notes.list", {}, file);
  assert.deepEqual(
    notes.map(({ type, place }) => [type, Boolean(place)]),
    [
      ["marker", true],
      ["comment", true],
      ["query", false],
    ],
  );
});

test("the reader in the manual compiles against today's headers", () => {
  const [source] = blocksOf("docs/architecture.md", "c");
  const flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-Isrc"];
  execFileSync("cc", [...flags, scratchFile("ticks.c", source)], { cwd: root });
});
