// A desktop of the tests' own, Xvfb with a window manager, and a user's hands on it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { environment, executable, root, scratchFolder, start, until } from "../support/fermata.js";

export const windowExecutable = path.join(path.dirname(executable), "fermata-window");
export const SCREEN = { width: 1280, height: 800 };

/** Keeps GTK from the developer's session, its portals and its settings. */
export const desktop = {
  GDK_BACKEND: "x11",
  GDK_SCALE: "1",
  GTK_THEME: undefined,
  GTK_USE_PORTAL: "0",
  GSETTINGS_BACKEND: "memory",
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
  NO_AT_BRIDGE: "1",
  LC_ALL: "C.UTF-8",
  BROWSER: "false",
};
for (const name of [
  "HOME",
  "XDG_RUNTIME_DIR",
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "XDG_CACHE_HOME",
]) {
  desktop[name] = scratchFolder();
}

/** Resolves to `{ name, stop }`. Xvfb picks a free number, and says which when it is ready. */
export async function startDisplay() {
  const screen = `${SCREEN.width}x${SCREEN.height}x24`;
  const words = ["-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"];
  const server = start(words, { program: "Xvfb" });
  await until(() => server.stdout.includes("\n"));
  const stop = () => {
    server.child.kill();
    return server.ended;
  };
  return { name: `:${server.stdout.trim()}`, stop };
}

/** Gives the calling file's tests a desktop. */
export function useDesktop() {
  let display;
  before(async () => {
    display = await startDisplay();
    desktop.DISPLAY = display.name;
    const manager = start(["--startup", "echo ready"], { program: "openbox", env: desktop });
    await until(() => manager.stdout.includes("ready"));
  });
  after(() => display.stop());
}

/** What a program prints, or nothing if it fails, as most do when a window is not there yet. */
export function ask(program, ...words) {
  return new Promise((resolve) => {
    execFile(program, words.map(String), { env: environment(desktop) }, (error, stdout) =>
      resolve(error ? "" : stdout.trim()),
    );
  });
}

export const press = (...keys) => ask("xdotool", "key", ...keys);
export const type = (text) => ask("xdotool", "type", "--delay", 2, text);
const activeTitle = () => ask("xdotool", "getactivewindow", "getwindowname");
export const titleOf = (window) => ask("xdotool", "getwindowname", window);
export const clipboard = () => ask("xclip", "-out", "-selection", "clipboard");

/** Resolves to the window's id, once it has the keyboard. */
export async function untilActive(title) {
  await until(async () => (await activeTitle()) === title).catch(async () => {
    assert.equal(await activeTitle(), title);
  });
  return ask("xdotool", "getactivewindow");
}

export function clickIn(window, x, y, button = 1) {
  return ask("xdotool", "mousemove", "--window", window, x, y, "click", button);
}

/** One of ImageMagick's figures, such as "%[fx:mean]", for a part such as "10x10+0+0". */
export async function measure(window, part, what) {
  return Number(await ask("import", "-window", window, "-crop", part, "-format", what, "info:"));
}

/** A file dialog's button only works once the folder has been read, so this may take some tries. */
function answerDialog(title, answer) {
  return until(async () => {
    if ((await activeTitle()) !== title) return true;
    await answer();
  });
}

export function acceptSaveDialog() {
  return answerDialog("Save", () => press("alt+s"));
}

/** Chooses all that an open dialog lists. */
export async function chooseAll(title) {
  const dialog = await untilActive(title);
  await answerDialog(title, async () => {
    await clickIn(dialog, 400, 85);
    await press("ctrl+a", "alt+o");
  });
}

/** Drags files, or addresses, from another program to the middle of the screen. */
export async function drop(items, isNoticed = () => true) {
  const addresses = items.map((item) => (item.startsWith("/") ? pathToFileURL(item).href : item));
  const program = path.join(root, "build/fermata-drag-source");
  const source = start(addresses, { program, env: desktop });
  const window = await untilActive("Drag source");
  await ask("xdotool", "mousemove", "--window", window, 10, 10, "mousedown", 1);
  let step = 0;
  const moveUntil = (x, y, isDone) =>
    until(async () => {
      await ask("xdotool", "mousemove", x + (step++ % 2), y);
      return isDone();
    });
  const isWanted = async () => source.stdout.includes("welcome") && (await isNoticed());
  try {
    await moveUntil(70, 90, () => source.stdout.includes("begun"));
    await moveUntil(SCREEN.width / 2, SCREEN.height / 2, isWanted);
  } finally {
    await ask("xdotool", "mouseup", 1);
  }
  assert.equal((await source.ended).status, 0);
}

/** The processes that `parent` started, as `{ id, words }`. */
export function childrenOf(parent) {
  return fs.readdirSync("/proc").flatMap((id) => {
    if (!/^\d+$/.test(id) || statusOf(id)?.parent !== parent) return [];
    return [{ id: Number(id), words: readProcess(id, "cmdline").split("\0").slice(0, -1) }];
  });
}

export function isRunning(id) {
  return !["Z", undefined].includes(statusOf(id)?.state);
}

function readProcess(id, name) {
  try {
    return fs.readFileSync(`/proc/${id}/${name}`, "utf8");
  } catch {
    return ""; // It has ended.
  }
}

function statusOf(id) {
  const fields = /\) (\S) (\d+) [^)]*$/.exec(readProcess(id, "stat"));
  return fields ? { state: fields[1], parent: Number(fields[2]) } : undefined;
}
