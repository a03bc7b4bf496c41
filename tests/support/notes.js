// Notes to put, and a trace of one's own to put them on.
import fs from "node:fs";
import path from "node:path";
import { quirk, root, scratchFile } from "./fermata.js";

export const exampleLog = fs.readFileSync(quirk("query-examples.log"));
export const versionOne = fs.readFileSync(
  path.join(root, "tests/data/notes/version-1.json"),
  "utf8",
);

export const marker = (op, time) => ({ type: "marker", anchor: { op }, time });
export const comment = (text) => ({ ...marker("3", "14"), type: "comment", text });
export const savedQuery = (name, text) => ({ type: "query", name, text });

/** A copy of the examples, alone in its folder unless `stored` is given for its side file. */
export function annotatedTrace(stored) {
  const file = scratchFile("run.log", exampleLog);
  const sideFile = `${file}.fermata.json`;
  if (stored !== undefined) fs.writeFileSync(sideFile, stored);
  return { file, sideFile, folder: path.dirname(file) };
}

export function textsOf({ notes }) {
  return notes.map(({ text }) => text);
}
