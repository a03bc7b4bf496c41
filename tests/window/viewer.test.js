// The viewer's own page in the window, used through real dialogs, drops and keys.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { modelTrace, quirk, scratchFile, scratchFolder, until } from "../support/fermata.js";
import { withServer } from "../support/server.js";
import {
  acceptSaveDialog,
  ask,
  childrenOf,
  chooseAll,
  clipboard,
  desktop,
  drop,
  measure,
  press,
  SCREEN,
  type,
  untilActive,
  useDesktop,
} from "./desktop.js";

useDesktop();

const { file: trace, answers } = modelTrace({ ops: 3000 }, "run.log");
const TITLE = "run.log - Fermata";
const TOP_BAR = "40x10+500+10";
const CHART = "200x200+340+70";

/** The page is grey but for the chart, whose cells are coloured. */
function untilChart(window) {
  return until(async () => (await measure(window, CHART, "%[fx:mean.b-mean.r]")) > 0.02);
}

function withViewer(use, { env, ...options } = {}) {
  const begin = async (server) => {
    const window = await untilActive(TITLE);
    await untilChart(window);
    await use(server, window);
  };
  return withServer([trace], begin, { verb: ["view"], env: { ...desktop, ...env }, ...options });
}

const brightness = (window) => measure(window, TOP_BAR, "%[fx:mean]");

/** The palette dims the page while it is open. */
async function runCommand(window, words) {
  const usual = await brightness(window);
  await press("ctrl+k");
  await until(async () => (await brightness(window)) < usual * 0.9);
  await type(words);
  await press("Return");
}

const undimmed = (window) => until(async () => (await brightness(window)) > 0.9);

async function opsOf(server, name) {
  const entry = await until(async () => {
    const { traces } = await server.call("trace.list");
    return traces.find((each) => each.file === name);
  });
  return (await server.call("trace.summary", { trace: entry.trace })).ops;
}

test("it has an icon, the launcher's class, and a size that fits the screen", () =>
  withViewer(async (_server, window) => {
    assert.match(await ask("xprop", "-id", window, "WM_CLASS"), /"fermata"/);
    const icon = await ask("xprop", "-id", window, "32c", " $0+", "_NET_WM_ICON");
    assert.ok(icon.includes(`, ${0xff4a86f0},`), "no pixel has the icon's blue");
    const [, width, height] = /(\d+)x(\d+)/.exec(await ask("xdotool", "getwindowgeometry", window));
    assert.deepEqual([Number(width), Number(height)], [SCREEN.width * 0.9, SCREEN.height * 0.9]);
  }));

test("the open dialog can be cancelled, and opens several files", () => {
  const cwd = path.dirname(scratchFile("100%41 b.log", fs.readFileSync(trace)));
  fs.copyFileSync(quirk("threads.log"), path.join(cwd, "threads.log"));
  const check = async (server) => {
    await press("ctrl+o");
    await untilActive("Open");
    await press("Escape");
    await untilActive(TITLE);

    await press("ctrl+o");
    await chooseAll("Open");
    await untilActive("100%41 b.log - Fermata");
    assert.equal(await opsOf(server, "100%41 b.log"), answers.ops);
    assert.equal(await opsOf(server, "threads.log"), 3);
  };
  return withViewer(check, { cwd });
});

test("dropped files open; an address does not", () =>
  withViewer(async (server) => {
    await drop([scratchFile("é #1.log", fs.readFileSync(trace)), quirk("threads.log")]);
    await untilActive("é #1.log - Fermata");
    assert.equal(await opsOf(server, "é #1.log"), answers.ops);
    assert.equal(await opsOf(server, "threads.log"), 3);
    await drop([`http://127.0.0.1:${server.port}/icon.svg`]);
    await untilActive("Not opened");
  }));

test("saving suggests a name, asks before it overwrites, and shows a failure", () => {
  const cwd = scratchFolder();
  const figure = path.join(cwd, "run.log.svg");
  // While it is replaced, the file is gone for a moment.
  const isSaved = async () =>
    (await fs.promises.readFile(figure).catch(() => "")).includes("</svg>");
  const check = async (_server, window) => {
    const save = async () => {
      await untilActive(TITLE);
      await undimmed(window);
      await runCommand(window, "view as svg");
      return untilActive("Save");
    };
    await save();
    await press("Escape");

    await save();
    await acceptSaveDialog();
    await until(isSaved);

    fs.writeFileSync(figure, "precious");
    const dialog = await save();
    await acceptSaveDialog();
    await until(async () => {
      const active = await ask("xdotool", "getactivewindow");
      return (await ask("xprop", "-id", active, "WM_TRANSIENT_FOR")).endsWith(
        Number(dialog).toString(16),
      );
    });
    assert.equal(fs.readFileSync(figure, "utf8"), "precious");
    await press("alt+r");
    await until(isSaved);

    // Not even root can make a file there.
    await save();
    await press("ctrl+a");
    await type("/proc/figure.svg");
    await acceptSaveDialog();
    await untilActive("Not saved");
    assert.deepEqual(fs.readdirSync(cwd), ["run.log.svg"]);
  };
  return withViewer(check, { cwd });
});

test("a link is copied to the clipboard", () =>
  withViewer(async (server, window) => {
    await runCommand(window, "copy a link");
    assert.ok((await until(clipboard)).startsWith(`${server.address}&trace=1&file=run.log`));
  }));

test("the theme lasts to the next run", async () => {
  const env = { XDG_STATE_HOME: scratchFolder() };
  const cookies = path.join(env.XDG_STATE_HOME, "fermata/window/cookies.sqlite");
  const choose = async (_server, window) => {
    await runCommand(window, "theme: dark");
    await until(() => fs.existsSync(cookies) && fs.readFileSync(cookies).includes("dark"));
  };
  await withViewer(choose, { env });
  await withViewer(async (_server, window) => assert.ok((await brightness(window)) < 0.2), { env });
});

test("it follows the desktop's dark style", () => {
  const env = { GSETTINGS_BACKEND: "keyfile", XDG_CONFIG_HOME: scratchFolder() };
  const settings = path.join(env.XDG_CONFIG_HOME, "glib-2.0/settings/keyfile");
  fs.mkdirSync(path.dirname(settings), { recursive: true });
  fs.writeFileSync(settings, "[org/gnome/desktop/interface]\ncolor-scheme='prefer-dark'\n");
  const check = async (_server, window) => assert.ok((await brightness(window)) < 0.2);
  return withViewer(check, { env });
});

test("after its process is killed, the page can be reloaded", () =>
  withViewer(async (server, window) => {
    const [{ id }] = childrenOf(server.process.child.pid);
    const page = childrenOf(id).find(({ words }) => words[0]?.endsWith("WebKitWebProcess"));
    process.kill(page.id, "SIGKILL");
    await untilActive("The page has stopped");
    await press("Return");
    await untilActive(TITLE);
    await untilChart(window);
    await press("ctrl+o");
    await untilActive("Open");
  }));
