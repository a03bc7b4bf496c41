// Requests timed inside the engine, by bench/cold_requests.c.
import { spawn } from "node:child_process";
import path from "node:path";
import readline from "node:readline";
import { root } from "../../tests/support/fermata.js";

export function startTimer(files) {
  const program = path.join(root, "build/fermata-cold-requests");
  const child = spawn(program, files, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(method, params) {
    child.stdin.write(`${method} ${JSON.stringify(params)}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`${method} failed`);
    return JSON.parse(value);
  }
  return { ask, stop: () => child.stdin.end() };
}
