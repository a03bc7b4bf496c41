// Which of window, browser and address `view` chooses, and that window and server end together.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  executable,
  quirk,
  root,
  run,
  scratchFile,
  scratchFolder,
  scratchPath,
  until,
} from "../support/fermata.js";
import { startServer, withServer } from "../support/server.js";
import {
  ask,
  childrenOf,
  desktop,
  isRunning,
  press,
  startDisplay,
  untilActive,
  useDesktop,
  windowExecutable,
} from "./desktop.js";

useDesktop();

const trace = quirk("threads.log");
const TITLE = "threads.log - Fermata";

function withView(use, { words = [trace], env, ...options } = {}) {
  return withServer(words, use, { verb: ["view"], env: { ...desktop, ...env }, ...options });
}

const windowOf = (server) => childrenOf(server.process.child.pid)[0];

function stubBrowser() {
  const note = scratchFile("opened", "");
  const BROWSER = scratchFile("browser", `#!/bin/sh\necho "$1" >'${note}'\n`);
  fs.chmodSync(BROWSER, 0o755);
  return { BROWSER, opened: () => fs.readFileSync(note, "utf8").trimEnd() };
}

/** Asserts that the browser gets the address, and that it works. Resolves to what was said. */
async function assertOpensBrowser({ env, ...options }, meanwhile) {
  const { BROWSER, opened } = stubBrowser();
  const check = async (server) => {
    await meanwhile?.(server);
    assert.equal(await until(opened), server.address);
    assert.equal((await server.call("trace.summary")).ops, 3);
    return (await server.stop()).stderr;
  };
  return withView(check, { env: { ...env, BROWSER }, ...options });
}

function loneCopy(program) {
  const copy = scratchPath(path.basename(program));
  fs.copyFileSync(program, copy);
  return copy;
}

test("view opens a window, with no token in its arguments; closing it ends the server", async () => {
  const { BROWSER, opened } = stubBrowser();
  const check = async (server) => {
    await untilActive(TITLE);
    assert.deepEqual(windowOf(server).words, [fs.realpathSync(windowExecutable), "--attached"]);
    await press("alt+F4");
    const { status, stdout } = await server.process.ended;
    assert.deepEqual([status, stdout, opened()], [0, `${server.address}\n`, ""]);
  };
  await withView(check, { env: { BROWSER } });
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  test(`${signal} to the server closes the window, even with a dialog open`, async () => {
    const server = await startServer([trace], { verb: ["view"], env: desktop });
    await untilActive(TITLE);
    await press("ctrl+o");
    await untilActive("Open");
    const { id } = windowOf(server);
    const processes = [id, ...childrenOf(id).map((child) => child.id)];
    server.process.child.kill(signal);
    await until(() => !processes.some(isRunning));
    assert.equal((await server.process.ended).status, signal === "SIGINT" ? 0 : null);
  });
}

test("the window is found on PATH, and is used over SSH with a forwarded display", async () => {
  const check = async (server) => {
    await untilActive(TITLE);
    await press("ctrl+q");
    const { status, stderr } = await server.process.ended;
    assert.equal(status, 0);
    assert.match(stderr, /ssh -L .*\nOpening a window.*\n.*--browser/);
  };
  const env = {
    PATH: path.dirname(windowExecutable),
    SSH_CONNECTION: "192.0.2.1 50000 192.0.2.7 22",
  };
  await withView(check, { program: loneCopy(executable), env });
});

test("fermata-window PATH is fermata view PATH", async () => {
  const check = async (server) => {
    await untilActive(TITLE);
    assert.equal((await server.call("trace.summary")).ops, 3);
  };
  await withView(check, { program: windowExecutable, verb: [] });
});

test("fermata-window says what it lacks", () => {
  const alone = run([], { program: loneCopy(windowExecutable), env: { PATH: scratchFolder() } });
  assert.match(alone.stderr, /^fermata-window: cannot start fermata: /);
  const unattached = run(["--attached"], { program: windowExecutable, input: "hello\n" });
  assert.match(unattached.stderr, /run fermata-window \[PATH\.\.\.\]/);
  assert.deepEqual([alone.status, unattached.status], [2, 2]);
});

test("--browser opens no window", async () => {
  assert.doesNotMatch(await assertOpensBrowser({ words: [trace, "--browser"] }), /window/);
});

test("without the window installed, view opens the browser", async () => {
  const options = { program: loneCopy(executable), env: { PATH: scratchFolder() } };
  assert.doesNotMatch(await assertOpensBrowser(options), /window/);
});

test("without a display, view prints the address", async () => {
  const check = async (server) => assert.match((await server.stop()).stderr, /^Open that address/);
  await withView(check, { env: { DISPLAY: "", BROWSER: "" } });
});

test("a display that cannot be opened leads to the browser", async () => {
  const said = await assertOpensBrowser({ env: { DISPLAY: "stale" } });
  assert.match(said, /cannot open the display\nThe window has failed/);
});

test("a window that crashes leaves the traces to the browser", async () => {
  await assertOpensBrowser({ cwd: scratchFolder() }, async (server) => {
    await untilActive(TITLE);
    process.kill(windowOf(server).id, "SIGABRT");
  });
});

test("losing the display, as at a logout, ends the server", async () => {
  const display = await startDisplay();
  const { BROWSER, opened } = stubBrowser();
  const check = async (server) => {
    const search = [`DISPLAY=${display.name}`, "xdotool", "search", "--name", TITLE];
    await until(() => ask("env", ...search)).finally(display.stop);
    assert.deepEqual([(await server.process.ended).status, opened()], [0, ""]);
  };
  await withView(check, { env: { DISPLAY: display.name, BROWSER } });
});

test("installing gives the program, a valid launcher, and the icon that it names", () => {
  const prefix = scratchFolder();
  const words = ["--install", path.dirname(executable), "--prefix", prefix];
  assert.equal(run(words, { program: "cmake" }).status, 0);
  const launcher = path.join(prefix, "share/applications/fermata.desktop");
  const verdict = run([launcher], { program: "desktop-file-validate" });
  assert.deepEqual(verdict, { status: 0, stdout: "", stderr: "" });

  const named = (key) => new RegExp(`^${key}=(\\S+)`, "m").exec(fs.readFileSync(launcher))[1];
  const icon = path.join(prefix, `share/icons/hicolor/scalable/apps/${named("Icon")}.svg`);
  assert.deepEqual(fs.readFileSync(icon), fs.readFileSync(path.join(root, "ui/icon.svg")));
  const program = path.join(prefix, "bin", named("Exec"));
  assert.match(run(["--version"], { program }).stdout, /^fermata \d/);
});

test("fermata itself needs neither WebKit nor GTK", () => {
  const { stdout } = run([executable], { program: "ldd" });
  assert.match(stdout, /libmicrohttpd/);
  assert.doesNotMatch(stdout, /webkit|gtk/);
});
