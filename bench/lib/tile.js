// tile.js SAMPLE COPIES: writes a long Kanata log to stdout, made of copies of a gzipped one.
//
// Ids are renumbered, and hex values in metadata drift from copy to copy as a program's data does,
// so that pages compress no better than a real run's. Ops that the sample leaves open are flushed.
import fs from "node:fs";
import zlib from "node:zlib";

/** How many of a command's first operands count ops. */
const ID_COUNTS = { I: 2, R: 2, W: 2, L: 1, S: 1, E: 1 };
const DRIFTS = 13;

function readCommands(file) {
  const lines = zlib.gunzipSync(fs.readFileSync(file)).toString("latin1").split(/\r?\n/);
  const commands = lines
    .filter((line) => line && !/^(Kanata|C=)/.test(line))
    .map((line) => line.split("\t"));
  const open = new Set();
  for (const [name, id] of commands) {
    if (name === "I") open.add(id);
    if (name === "R") open.delete(id);
  }
  return [...commands, ...[...open].map((id) => ["R", id, "0", "1"]), ["C", "1"]];
}

/** A piece is text, or a function from the number of a copy to text. */
function piecesOf([name, ...operands], idsPerCopy) {
  const drift = 1 + (Number(operands[0]) % DRIFTS);
  const isMetadata = name === "L" && operands[1] !== "0";
  const renumbered = (id) => (copy) => id + copy * idsPerCopy;
  const drifting = (value) => (copy) => (value + copy * drift).toString(16);
  const pieces = operands.flatMap((operand, index) => {
    if (index < (ID_COUNTS[name] ?? 0)) return ["\t", renumbered(Number(operand))];
    const parts = isMetadata ? operand.split(/(?<=0x)([0-9a-f]+)/) : [operand];
    return ["\t", ...parts.map((part, at) => (at % 2 ? drifting(Number(`0x${part}`)) : part))];
  });
  return [name, ...pieces, "\n"];
}

const write = (text) => fs.writeFileSync(1, text, "latin1");

const [sample, copies] = process.argv.slice(2);
const commands = readCommands(sample);
const idsPerCopy = 1 + Number(commands.findLast(([name]) => name === "I")[1]);
const pieces = [];
for (const piece of commands.flatMap((command) => piecesOf(command, idsPerCopy))) {
  const extendsText = typeof piece === "string" && typeof pieces.at(-1) === "string";
  pieces.push(extendsText ? pieces.pop() + piece : piece);
}
write("Kanata\t0004\nC=\t0\n");
for (let copy = 0; copy < Number(copies); copy++)
  write(pieces.map((piece) => (typeof piece === "string" ? piece : piece(copy))).join(""));
