// Bundles the page in each of its forms.
//
//   bundle.mjs served ASSETS.c WASM EXAMPLES    the files that the executable holds, as C
//   bundle.mjs web FOLDER WASM EXAMPLES         the static site in FOLDER/web, and FOLDER/package
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { FONT, licences } from "./licences.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const [form, output, wasmFile, examplesFolder] = process.argv.slice(2);

const SQLITE = "node_modules/@sqlite.org/sqlite-wasm/sqlite-wasm/jswasm/sqlite3.wasm";
/** The page reaches nothing but its own files, whatever serves it. */
const SITE_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; style-src 'self'; " +
  "font-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";
const REPORT_POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; " +
  "img-src data:; base-uri 'none'; form-action 'none'";

// Below, a set of files is an object of their contents by name.

function read(file) {
  return fs.readFileSync(path.resolve(root, file));
}

function readFolder(folder) {
  const names = fs.readdirSync(path.resolve(root, folder));
  return Object.fromEntries(names.map((name) => [name, read(path.join(folder, name))]));
}

function writeFolder(folder, files) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    fs.writeFileSync(path.join(folder, name), content);
  }
}

async function bundle(entryPoints, options = {}) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir: "unwritten",
    write: false,
    bundle: true,
    minify: true,
    target: "es2022",
    loader: { ".woff2": "file" },
    assetNames: "[name]",
    logLevel: "warning",
    ...options,
  });
  return Object.fromEntries(
    outputFiles.map((file) => [path.basename(file.path), Buffer.from(file.contents)]),
  );
}

async function engineFiles() {
  return {
    ...(await bundle(["ui/web/worker.ts", "ui/web/re2.ts"])),
    "fermata.wasm": read(wasmFile),
  };
}

/** One script that needs no other file: ui/web/packed.ts. */
async function selfContained(entryPoint, engine, options) {
  const files = { ...engine, ...(await bundle(["ui/styles/index.css", "ui/styles/page.css"])) };
  for (const weight of [400, 700]) {
    files[`font-${weight}.woff2`] = read(
      `${FONT}/files/jetbrains-mono-latin-${weight}-normal.woff2`,
    );
  }
  const packed = Object.entries(files).map(([name, bytes]) => [
    name,
    gzipSync(bytes).toString("base64"),
  ]);
  const plugin = {
    name: "packed",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^fermata:packed$/ }, () => ({ path: "packed", namespace: "fermata" }));
      onLoad({ filter: /^packed$/, namespace: "fermata" }, () => ({
        contents: JSON.stringify(Object.fromEntries(packed)),
        loader: "json",
      }));
    },
  };
  const [script] = Object.values(await bundle([entryPoint], { plugins: [plugin], ...options }));
  return script;
}

function withPolicy(policy) {
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n    <title>`;
  return read("ui/index.html").toString().replace("<title>", meta);
}

/** All of an exported page that comes before its traces. */
async function reportStart(engine) {
  const script = await selfContained("ui/web/report.ts", engine);
  if (script.includes("<!--")) throw new Error("the script would start a comment in its page");
  const [head] = withPolicy(REPORT_POLICY).split('<link rel="icon"');
  const icon = `data:image/svg+xml;base64,${read("ui/icon.svg").toString("base64")}`;
  const notices = `<!--\n${licences().replaceAll("--", "")}-->`;
  return `${head}<link rel="icon" href="${icon}" />\n${notices}\n<script>${script}</script>\n`;
}

async function pageFiles(entryPoint) {
  return {
    ...(await bundle({ app: entryPoint })),
    ...readFolder(examplesFolder),
    "icon.svg": read("ui/icon.svg"),
    "licences.txt": licences(),
  };
}

/** For src/server/assets.h. A compiler reads a string far faster than a list of numbers. */
function asC(files) {
  const escapes = Array.from({ length: 256 }, (_, byte) => {
    const character = String.fromCharCode(byte);
    return /[\w +/]/.test(character) ? character : `\\${byte.toString(8).padStart(3, "0")}`;
  });
  const entries = Object.entries(files).map(([name, content]) => {
    const bytes = Buffer.from(content);
    return `{"${name}", {"${Array.from(bytes, (byte) => escapes[byte]).join("")}", ${bytes.length}}},\n`;
  });
  return `#include "server/assets.h"
const Asset assets[] = {\n${entries.join("")}};
const size_t asset_count = ${entries.length};\n`;
}

async function writeServed(engine) {
  const files = {
    ...(await pageFiles("ui/main.ts")),
    "index.html": read("ui/index.html"),
    "report-start.html": await reportStart(engine),
  };
  fs.writeFileSync(output, asC(files));
}

async function writeWeb(engine) {
  const embedded = {
    "fermata.js": await selfContained("ui/embed/web-handle.tsx", engine, { format: "esm" }),
    "sqlite3.wasm": read(SQLITE),
    "example.html": read("examples/embedding/example.html"),
  };
  writeFolder(path.join(output, "web"), {
    ...(await pageFiles("ui/web/site.ts")),
    ...engine,
    ...embedded,
    "index.html": withPolicy(SITE_POLICY),
  });
  const [, version] = /project\(fermata VERSION (\S+)/.exec(read("CMakeLists.txt"));
  const manifest = { ...JSON.parse(read("ui/embed/manifest.json")), version };
  writeFolder(path.join(output, "package"), {
    ...embedded,
    ...readFolder(examplesFolder),
    "fermata.d.ts": read("ui/embed/fermata.d.ts"),
    "package.json": JSON.stringify(manifest, null, 2),
    "README.md": read("docs/embedding.md"),
    LICENSE: licences(),
  });
}

await { served: writeServed, web: writeWeb }[form](await engineFiles());
