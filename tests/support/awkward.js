// A trace of each format with a formula, a terminal's escapes and markup in every text it has.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { VfdWriter } from "../../examples/vftrace/writer.js";
import { root, scratchFile, scratchFolder, scratchPath } from "./fermata.js";

/** What shows that some of the text has arrived, and names an element should it become one. */
export const TAG = "x-y";
/** Short, so that no figure cuts it, and without the blanks and colons that would end a field. */
export const AWKWARD = `=\x1b[m\u009b\u202e<${TAG}>&`;
/** For fields that may hold anything. */
const PROSE = `${AWKWARD} ",=1;=2 \\N </script>`;

const sample = (name) => fs.readFileSync(path.join(root, "tests/data", name));
const lines = (...texts) => `${texts.join("\n")}\n`;
const file = (ending, content) => scratchFile(`${AWKWARD}${ending}`, content);

function folder(files) {
  const made = path.join(scratchFolder(), AWKWARD);
  fs.mkdirSync(made);
  for (const [name, content] of Object.entries(files))
    fs.writeFileSync(path.join(made, name), content);
  return made;
}

function kanata() {
  const op = (id) => [
    `I\t${id}\t${id}\t0`,
    `L\t${id}\t0\t${PROSE}`,
    `L\t${id}\t1\t${PROSE}`,
    `S\t${id}\t0\t${PROSE}`,
    `S\t${id}\t${PROSE}\t${PROSE}`,
    `L\t${id}\t2\t${PROSE}`,
    "C\t9",
    `R\t${id}\t${id}\t0`,
  ];
  const damaged = [`${PROSE}\t0`, `C\t${PROSE}`, `E\t1\t0\t${AWKWARD}`];
  return file(".log", lines("Kanata\t0004", ...op(0), ...op(1), "W\t1\t0\t0", ...damaged));
}

function o3() {
  const log = sample("pipeline/quirks/o3-debug-lines.out").toString();
  const damaged = lines(`O3PipeView:${AWKWARD}:1`, `O3PipeView:fetch:${AWKWARD}`);
  return file(".out", log.replace(/addi|Processing|system/g, () => PROSE) + damaged);
}

function chrome() {
  const names = { name: PROSE, cat: PROSE, pid: PROSE, tid: PROSE, id: PROSE };
  const args = { [PROSE]: PROSE };
  const events = [
    ...["process_name", "thread_name"].map((name) => ({ ph: "M", name, args: { name: PROSE } })),
    { ph: "X", ts: 0, dur: 90, args },
    { ph: "X", ts: 10, dur: 60, cname: PROSE },
    ...["i", "b", "s"].map((ph) => ({ ph, ts: 20, args })),
    ...["e", "f"].map((ph) => ({ ph, ts: 60, bp: "e" })),
    { ph: "C", ts: 0, args: { [PROSE]: 1 } },
    { ph: PROSE, ts: 0 },
    { ph: "X", ts: PROSE },
  ];
  return file(".json", JSON.stringify(events.map((event) => ({ ...names, ...event }))));
}

/** Puts the text before each string of these members. */
function withinJson(text, members) {
  const starts = new RegExp(`"(${members.join("|")})" *: *"`, "g");
  return text.replace(starts, (start) => start + JSON.stringify(PROSE).slice(1, -1));
}

function quent() {
  const events = sample("timeline/contract/events.ndjson").toString();
  const damaged = JSON.stringify({ timestamp: 1, data: { [PROSE]: {} } });
  return file(".ndjson", withinJson(events, ["name", "string", "String"]) + lines(damaged));
}

function nsys() {
  const database = scratchPath(`${AWKWARD}.sqlite`);
  const [process, text] = [(1n << 48n) | (8n << 24n), `'${PROSE}'`];
  const input = `
    CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
    INSERT INTO StringIds VALUES (1, ${text});
    CREATE TABLE ThreadNames (nameId, priority, globalTid);
    INSERT INTO ThreadNames VALUES (1, 20, ${process + 8n});
    CREATE TABLE NVTX_EVENTS (text, eventType, globalTid, start, "end", domainId, category, jsonText);
    INSERT INTO NVTX_EVENTS VALUES ${[75, 33, 34, 59, 60].map(
      (type) => `(${text}, ${type}, ${process + 8n}, 0, 50, 1, 1, ${text})`,
    )};
    CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, "end", globalTid, correlationId, nameId);
    INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (10, 20, ${process + 8n}, 1, 1);
    CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, "end", globalPid, correlationId, deviceId, streamId, shortName);
    INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (60, 160, ${process}, 1, 0, 7, 1);`;
  execFileSync("sqlite3", [database], { input });
  return database;
}

/** Its names are overwritten where they stand, as far as they reach. */
function recording() {
  const text = Buffer.from(`=\x1b<${TAG}>\u009b\u202e&`.padEnd(40, ".")).toString("latin1");
  const names = /fermata-scenarios|(its )?narrow [a-z]+|(mark|push|start|registered) narrow/g;
  const bytes = sample("recording/version-1.fermata").toString("latin1");
  const changed = bytes.replace(names, (name) => text.slice(0, name.length));
  return file(".fermata", Buffer.from(changed, "latin1"));
}

function vfd() {
  const name = PROSE.replace(";", "");
  const rankFile = (rank) => {
    const writer = new VfdWriter({
      rank,
      ranks: 2,
      date: AWKWARD.padEnd(21, "."),
      counters: [
        { name: PROSE, symbol: `${PROSE}c` },
        { name: PROSE, symbol: "n" },
      ],
      formulas: [
        { name: PROSE, formula: "n", unit: PROSE },
        { name: "f", formula: PROSE },
      ],
    });
    const stack = writer.stack(`${name}*`);
    writer.enter(0, 0, [0, 0]).enter(stack, 100, [1, 1]);
    writer[rank ? "receive" : "send"]({ stack, peer: 1 - rank, count: 1, start: 200, end: 300 });
    return writer.exit(stack, 900, [5, 5]).finish(1000, [9, 9]);
  };
  return folder({ [`${AWKWARD}_0.vfd`]: rankFile(0), [`${AWKWARD}_1.vfd`]: rankFile(1) });
}

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

function mesa() {
  const code = (start) => [
    `0x000000${start}0: send.ugm (8) r1 ${PROSE} {$1}`,
    `${AWKWARD}:`,
    `0x000000${start + 1}0: ${AWKWARD} (8) r1 {$1.dst} // ${PROSE}`,
  ];
  return folder({
    [`${AWKWARD}.csv`]: lines(
      `offset,sbid_count,${quoted(`${PROSE}_count`)}`,
      ...["0x0", "0x10", "0x50", "0x900", AWKWARD].map((offset) => `${offset},5,1`),
    ),
    [`${AWKWARD}-CS`]: lines(...code(0)),
    "log.txt": lines(`Dumping shader asm for ${PROSE} (src_hash ${AWKWARD}):`, "", ...code(4)),
  });
}

function igc() {
  const read = (name) => sample(`listing/igc/${name}`).toString();
  const code = read("block_sum.asm").replace(/block_sum|per_thread_prolog|ALU|XE2/g, AWKWARD);
  const table = read("stalls.csv").replace(/block_sum|fill|OtherStall/g, AWKWARD);
  return folder({ "kernel.asm": code, "stalls.csv": table });
}

function perf() {
  const read = (name) => fs.readFileSync(path.join(root, "examples/cpu-samples", name), "utf8");
  const change = (text) => text.replace(/\b(walk|main|rax|_dl_start|cpu-clock)\b/g, AWKWARD);
  const samples = change(read("perf-script.txt")).replaceAll("page-faults", `${AWKWARD},=1`);
  return folder({ "perf.txt": samples, "code.txt": change(read("walk.objdump.txt")) });
}

function turbofan() {
  const text = execFileSync("zstd", ["-dc"], { input: sample("graph/v11.3-add.json.zst") });
  const members = ["functionName", "sourceName", "sourceText", "name", "label", "title", "opcode"];
  members.push("properties", "reducer", "phase", "text", "tooltip", "flags", "op_effects", "value");
  const code = JSON.stringify(AWKWARD).slice(1, -1);
  const changed = withinJson(text.toString(), members).replace(/\b(rbp|Return)\b/g, code);
  return file(".json.gz", zlib.gzipSync(changed, { level: 1 }));
}

/** For each name, a function that writes the trace and returns its path. */
export const awkwardTraces = {
  kanata,
  o3,
  chrome,
  quent,
  nsys,
  recording,
  vfd,
  mesa,
  igc,
  perf,
  turbofan,
};
