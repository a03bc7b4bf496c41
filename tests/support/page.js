// Taking an exported page apart, without a browser.
import fs from "node:fs";
import { zstd } from "./compression.js";
import { output, scratchPath } from "./fermata.js";

/** Its contents, in which each of a trace's `members` has its `bytes`, decompressed. */
export function exportedPage(words, options) {
  const file = scratchPath("report.html");
  output(["export", ...words, "-o", file], options);
  const html = fs.readFileSync(file, "utf8");
  const elements = html.matchAll(/^<script type="text\/plain" [^>]*>(.*)$/gm);
  const pieces = [...elements].map(([, text]) => Buffer.from(text, "base64"));
  const contents = JSON.parse(pieces.pop());
  for (const member of contents.traces.flatMap(({ members }) => members))
    member.bytes = zstd(Buffer.concat(pieces.splice(0, member.pieces)), ["--decompress"]);
  return { ...contents, html };
}
