// includes.mjs [ROOT]: checks that includes and imports point one way, as docs/architecture.md says.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = process.argv[2] ?? fileURLToPath(new URL("../..", import.meta.url));

/** A folder may use those of earlier layers. Folders joined by + are one part, and use each other. */
const LAYERS = {
  src: [
    ["base"],
    ["text"],
    ["store", "scene"],
    ["trace"],
    ["listing"],
    ["pipeline", "timeline", "graph"],
    ["engine"],
    ["native", "wasm", "window"],
    ["server"],
    ["cli"],
  ],
  ui: [
    ["engine", "styles"],
    ["shell+canvas+widgets+find+notes"],
    ["listing"],
    ["pipeline", "timeline", "graph"],
    [".+web+embed"],
  ],
};

const LAST_OF_THE_CORE = "engine";
const CORE_HEADERS = new Set(
  `assert ctype errno float inttypes limits math stdalign stdarg stdatomic stdbool stddef stdint
   stdio stdlib string immintrin wasm_simd128`.split(/\s+/),
);

function filesBelow(folder) {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesBelow(file) : [file];
  });
}

function placeOf(file) {
  const [tree, ...rest] = file.split("/");
  const folder = rest.length > 1 ? rest[0] : ".";
  const holds = (part) => part.split("+").includes(folder);
  const layer = LAYERS[tree]?.findIndex((parts) => parts.some(holds)) ?? -1;
  return { tree, layer, part: LAYERS[tree]?.[layer]?.find(holds) };
}

/** Each with its `file`, and whether it is needed when the program runs or is compiled to code. */
function usesOf(file, text) {
  if (file.startsWith("src/"))
    return [...text.matchAll(/^#\s*include "(.*)"/gm)].map(([, name]) => ({
      file: path.posix.join("src", name),
      isNeeded: true,
    }));
  return [...text.matchAll(/^(?:import|export) (type )?(?:[^;"]*from )?"(\..*)";/gm)]
    .map(([, type, name]) => ({ file: path.posix.join(file, "..", name), isNeeded: !type }))
    .filter((use) => !use.file.endsWith(".d.ts"));
}

function* layerFaults(file, text, uses) {
  const own = placeOf(file);
  if (!own.part) yield `${file}: its folder is in no layer; add it to scripts/lib/includes.mjs`;
  for (const use of own.part ? uses : []) {
    const other = placeOf(use.file);
    const isBelow = other.part && other.tree === own.tree && other.layer < own.layer;
    if (other.part !== own.part && !isBelow) yield `${file}: may not use ${use.file}`;
  }
  if (own.tree !== "src" || own.layer > placeOf(`src/${LAST_OF_THE_CORE}/`).layer) return;
  for (const [, header] of text.matchAll(/^#\s*include <(.*)\.h>/gm))
    if (!CORE_HEADERS.has(header)) yield `${file}: the core may not use <${header}.h>`;
}

function* circles(graph, file, trail, finished) {
  if (trail.includes(file)) {
    yield `a circle: ${[...trail.slice(trail.indexOf(file)), file].join(" -> ")}`;
  } else if (!finished.has(file)) {
    for (const use of graph.get(file) ?? [])
      if (use.isNeeded) yield* circles(graph, use.file, [...trail, file], finished);
    finished.add(file);
  }
}

const sources = Object.keys(LAYERS)
  .flatMap(filesBelow)
  .filter((file) => /\.(c|cc|h|ts|tsx)$/.test(file))
  .map((file) => [file, fs.readFileSync(path.join(root, file), "utf8")]);
const graph = new Map(sources.map(([file, text]) => [file, usesOf(file, text)]));
const finished = new Set();
const faults = sources.flatMap(([file, text]) => [
  ...layerFaults(file, text, graph.get(file)),
  ...circles(graph, file, [], finished),
]);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
