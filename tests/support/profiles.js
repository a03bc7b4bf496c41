// Stall profiles: small ones written out in tests, and generated ones of any size.
import fs from "node:fs";
import path from "node:path";
import { root, scratchFolder } from "./fermata.js";

export const gpuExample = path.join(root, "examples/gpu-stalls");
export const cpuExample = path.join(root, "examples/cpu-samples");

export function listingSample(name) {
  return path.join(root, "tests/data/listing", name);
}

/** `files` has the content for each relative path. */
export function folderOf(files, name = "profile") {
  const folder = path.join(scratchFolder(), name);
  fs.mkdirSync(folder);
  for (const [relative, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, relative)), { recursive: true });
    fs.writeFileSync(path.join(folder, relative), content);
  }
  return folder;
}

function hex(offset) {
  return `0x${offset.toString(16).padStart(8, "0")}`;
}

/** A Mesa listing from `start`. A line that ends in a colon is a label. */
export function shader(start, lines = ["mov (8) r1 r2", "add (8) r1 r1 r1"]) {
  let offset = start - 16;
  const numbered = lines.map((line) => {
    if (line.endsWith(":")) return line;
    offset += 16;
    return `${hex(offset)}: ${line}`;
  });
  return `${numbered.join("\n")}\n`;
}

/** `rows` has the sbid samples for each offset. */
export function stallTable(rows) {
  const lines = Object.entries(rows).map(([offset, count]) => `${hex(Number(offset))},${count}\n`);
  return `offset,sbid_count\n${lines.join("")}`;
}

const MONITOR_HEADER =
  "offset,tdr_count,other_count,control_count,pipestall_count,send_count,dist_acc_count," +
  "sbid_count,sync_count,inst_fetch_count,active_count,sum\n";

/** Ten instructions of a loop that loads and waits, as wide as Mesa prints them. */
function loop(number) {
  const token = `$${number % 16}`;
  const padded = (code, options) => `        ${code.padEnd(74)}${options}`;
  return [
    `L${number}:`,
    padded("shl (32)                  r7:d          r3:d              0x00000002", "{I@1}"),
    padded(
      "send.ugm (32)             r9      r7     null:0  0x00000000  0x64200500",
      `{I@1,${token}}  // wr:2+0, rd:2; load.ugm.d32.a32.bti[0]`,
    ),
    padded("add (32)                  r12:d         r25:d             r27:d", "{I@2}"),
    padded("sync.nop (1)                            null", `{${token}.dst}`),
    ...Array(5).fill(
      padded("mad (32)                  r29:f         r18:f    r9:f    r4:f", "{F@1}"),
    ),
    `(f0.0)  while (32)                            L${number}`,
  ];
}

/**
 * Writes `shaders` listings of `loops` times ten instructions, and a table in intel_monitor's
 * layout with two rows for each loop. Returns the total of the samples.
 */
export function generateProfile(folder, { shaders, loops }) {
  fs.mkdirSync(path.join(folder, "shaders"), { recursive: true });
  const lines = Array.from({ length: loops }, (_, number) => loop(number)).flat();
  const table = fs.openSync(path.join(folder, "stalls.csv"), "w");
  fs.writeSync(table, MONITOR_HEADER);
  let total = 0;
  for (let number = 0; number < shaders; number++) {
    const start = number * loops * 160;
    const name = `0x${(Math.imul(number + 1, 0x9e3779b1) >>> 0).toString(16)}-CS`;
    fs.writeFileSync(path.join(folder, "shaders", name), shader(start, lines));
    const rows = Array.from({ length: loops }, (_, turn) => {
      const count = Math.ceil(((number * 7919 + turn * 104729) % 1000) ** 2 / 100);
      total += count + 9;
      const at = start + turn * 160;
      return `${hex(at + 16)},0,0,0,1,3,0,0,0,0,2,6\n${hex(at + 48)},0,0,0,0,0,0,${count},0,0,3,${count + 3}\n`;
    });
    fs.writeSync(table, rows.join(""));
  }
  fs.closeSync(table);
  return total;
}

/** For compareEngines: between them, these reach every answer of a listing. */
export const LISTING_REQUESTS = [
  ["trace.summary", {}],
  ["trace.warnings", {}],
  ...["instructions", "shaders", "waits", "unmatched"].map((table) => [
    "trace.table",
    { table, format: "csv", limit: 100000 },
  ]),
  ["trace.top", { blame: true, format: "jsonl" }],
  ["trace.top", { by: "shader-reason", format: "text" }],
  ["trace.search", { pattern: "send|mov", regex: true, sort: "samples", format: "jsonl" }],
  ["trace.inspect", {}],
  ["trace.document", {}],
  ["trace.figure", {}],
  ["trace.figure", { view: "shaders" }],
];
