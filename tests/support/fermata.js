// Running the executable, and making traces for it in a folder that goes when the process does.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const executable = path.resolve(root, process.env.FERMATA ?? "build/fermata");
export const modelExecutable = path.join(root, "build/fermata-model");

/** Only so that a hang fails; nothing is meant to come near it. */
export const PATIENCE_MILLISECONDS = 120_000;
const OUTPUT_LIMIT = 1 << 30;
const NOBODY = 65534;

// A sanitizer's own status would be 1, which is also that of a failed check.
const SANITIZER_OPTIONS = {
  ASAN_OPTIONS: "exitcode=99",
  UBSAN_OPTIONS: "exitcode=99",
  LSAN_OPTIONS: `suppressions='${path.join(root, "tests/support/leaks.txt")}':print_suppressions=0`,
};

let scratchRoot;

/** A new, empty folder that any user may enter. */
export function scratchFolder() {
  if (!scratchRoot) {
    scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), "fermata-test-"));
    fs.chmodSync(scratchRoot, 0o755);
    process.on("exit", () => fs.rmSync(scratchRoot, { recursive: true, force: true }));
  }
  const folder = fs.mkdtempSync(`${scratchRoot}/`);
  fs.chmodSync(folder, 0o755);
  return folder;
}

/** A path where there is nothing yet, alone in its folder. */
export function scratchPath(name) {
  return path.join(scratchFolder(), name);
}

export function scratchFile(name, content) {
  const file = scratchPath(name);
  fs.writeFileSync(file, content);
  return file;
}

export function namedPipe(name = "pipe") {
  const pipe = scratchPath(name);
  execFileSync("mkfifo", [pipe]);
  return pipe;
}

export function quirk(name) {
  return path.join(root, "tests/data/pipeline/quirks", name);
}

/** Runs the example core. Options are those of docs/example-core.md, as in `{ ops: 500, bare: true }`. */
export function modelTrace(options = {}, name = "model.log") {
  const file = scratchPath(name);
  const answersFile = scratchPath("answers.json");
  const words = Object.entries({ ...options, answers: answersFile }).flatMap(([option, value]) =>
    value === true ? [`--${option}`] : [`--${option}`, String(value)],
  );
  const output = fs.openSync(file, "w");
  execFileSync(modelExecutable, words, { stdio: ["ignore", output, "inherit"] });
  fs.closeSync(output);
  return { file, answers: JSON.parse(fs.readFileSync(answersFile, "utf8")) };
}

let stateFolder;

/**
 * Without what would make the outcome depend on the developer's desktop, open windows on it, or
 * leave notes in their home.
 */
export function environment(additions = {}) {
  const variables = { ...process.env };
  for (const name of ["BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "NO_COLOR"]) {
    delete variables[name];
  }
  stateFolder ??= scratchFolder();
  return { ...variables, XDG_STATE_HOME: stateFolder, ...SANITIZER_OPTIONS, ...additions };
}

/** Root may read anything. The other user needs no file of the project, which may be closed to it. */
export function asOrdinaryUser() {
  if (process.getuid() !== 0) return {};
  const program = scratchPath("fermata");
  fs.copyFileSync(executable, program);
  return {
    program,
    env: { LSAN_OPTIONS: "" },
    cwd: path.dirname(program),
    uid: NOBODY,
    gid: NOBODY,
  };
}

/** Runs to the end, and throws on a crash. Other options are spawnSync's, such as `input`. */
export function run(words, { program = executable, env, ...options } = {}) {
  const { status, signal, stdout, stderr, error } = spawnSync(program, words, {
    encoding: "utf8",
    env: environment(env),
    maxBuffer: OUTPUT_LIMIT,
    timeout: PATIENCE_MILLISECONDS,
    killSignal: "SIGKILL",
    ...options,
  });
  // A program that refuses its input need not read the rest of it.
  if (error && error.code !== "EPIPE") throw error;
  assert.ok([0, 1, 2].includes(status), `${words.join(" ")}: ${signal ?? status}\n${stderr}`);
  return { status, stdout, stderr };
}

/** Runs a line of `sh`, in which "$@" is the executable followed by `words`. */
export function runInShell(line, words, options) {
  return run(["-c", line, "sh", executable, ...words], { ...options, program: "sh" });
}

/** What a run that must succeed printed on stdout. */
export function output(words, options) {
  const { status, stdout, stderr } = run(words, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

export function summary(file, words = [], options = {}) {
  return JSON.parse(output(["summary", "--json", file, ...words], options));
}

export function call(method, params, file, words = []) {
  return JSON.parse(output(["call", method, JSON.stringify(params), file, ...words]));
}

/** Asserts status 2, nothing on stdout and one line on stderr. Returns that line's message. */
export function assertRefused({ status, stdout, stderr }, pattern) {
  assert.match(stderr, /^fermata: [^\n]+\n$/);
  assert.match(stderr, pattern);
  assert.equal(stdout, "");
  assert.equal(status, 2);
  return stderr.slice("fermata: ".length, -1);
}

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** Starts a run and leaves its stdin open. `stdout` and `stderr` grow until `ended` resolves. */
export function start(words, { program = executable, env, ...options } = {}) {
  const child = spawn(program, words, { env: environment(env), ...options });
  running.add(child);
  const started = { child, stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      started[stream] += text;
    });
  }
  child.stdin?.on("error", (error) => assert.match(error.code, /EPIPE|ECONNRESET/));
  started.ended = once(child, "close").then(([status, signal]) => {
    running.delete(child);
    return { status, signal, stdout: started.stdout, stderr: started.stderr };
  });
  return started;
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Asks until the answer is truthy, and returns it. */
export async function until(ask) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, `this never came true: ${ask}`);
    await pause(5);
  }
}
