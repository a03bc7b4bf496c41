// The licences of Fermata and of all that its page bundles, as one text.
import fs from "node:fs";

export const FONT = "node_modules/@fontsource/jetbrains-mono";
const BUNDLED_PACKAGES = ["preact", "@preact/signals", "fflate", "fzstd", "re2js"];

function read(file) {
  return fs.readFileSync(new URL(`../../${file}`, import.meta.url));
}

export function licences() {
  const folders = [".", FONT, ...BUNDLED_PACKAGES.map((name) => `node_modules/${name}`)];
  const textOf = (folder) => {
    const { name } = JSON.parse(read(`${folder}/package.json`));
    return `== ${name}\n\n${read(`${folder}/LICENSE`)}`;
  };
  const sqlite =
    "== sqlite3.wasm\n\nSQLite is in the public domain. Its C library is MIT-licensed.\n";
  return [...folders.map(textOf), sqlite].join("\n");
}
