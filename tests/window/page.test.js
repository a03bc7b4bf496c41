// What the window does for, and refuses to, any page. These pages tell what they see in their title.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { scratchFolder, start, until } from "../support/fermata.js";
import {
  ask,
  chooseAll,
  clickIn,
  clipboard,
  desktop,
  drop,
  press,
  titleOf,
  untilActive,
  useDesktop,
  windowExecutable,
} from "./desktop.js";

useDesktop();

/** A server of one page, which notes what it is asked for. */
async function startSite(context, page) {
  const site = { requests: [] };
  const server = http.createServer((request, response) => {
    site.requests.push(request.url);
    if (page === null) request.destroy();
    else response.setHeader("content-type", "text/html").end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  site.address = `http://127.0.0.1:${server.address().port}/`;
  return site;
}

function attach(context, site, { env, cwd } = {}) {
  const window = start(["--attached"], {
    program: windowExecutable,
    env: { ...desktop, ...env },
    cwd,
  });
  window.child.stdin.write(`${site.address}\n`);
  context.after(() => {
    window.child.stdin.end();
    return window.ended;
  });
  return window;
}

/** Shows a page with this script, and resolves to its window. */
async function show(context, script, { body = "", ...options } = {}) {
  const page = `<!doctype html><body style="margin: 0; height: 100vh">${body}<script>
    ${script};
    requestAnimationFrame(() => { document.title = "ready"; });
  </script>`;
  attach(context, await startSite(context, page), options);
  return untilActive("ready");
}

const SHOW_FILES = `async function showFiles(files) {
  const told = [...files].map(async (file) => file.webkitRelativePath + "=" + (await file.text()));
  document.title = (await Promise.all(told)).sort().join(" ");
}`;
const JOB_TITLE = "job/a.vfd=one job/ranks/b.vfd=two";

function jobFolder() {
  const folder = path.join(scratchFolder(), "job");
  fs.mkdirSync(path.join(folder, "ranks"), { recursive: true });
  fs.writeFileSync(path.join(folder, "a.vfd"), "one");
  fs.writeFileSync(path.join(folder, "ranks/b.vfd"), "two");
  return folder;
}

test("webkitdirectory gets a folder, even after the page has let go of the input", async (context) => {
  const window = await show(
    context,
    `${SHOW_FILES}
    const garbage = setInterval(() => new ArrayBuffer(1e7), 10);
    const collections = new FinalizationRegistry(() => {
      clearInterval(garbage);
      document.title = "collected";
    });
    onclick = () => {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      input.webkitdirectory = true;
      input.onchange = () => showFiles(input.files);
      input.click();
      collections.register({});
    };
    window.collections = collections`,
    { cwd: path.dirname(jobFolder()) },
  );
  await clickIn(window, 200, 200);
  await untilActive("Open a folder");
  await until(async () => (await titleOf(window)) === "collected");
  await chooseAll("Open a folder");
  await untilActive(JOB_TITLE);
});

test("a folder is announced while it is dragged, and dropped as its files", async (context) => {
  const window = await show(
    context,
    `${SHOW_FILES}
    ondragover = (event) => { document.title = event.dataTransfer.types.join(); };
    ondrop = (event) => showFiles(event.dataTransfer.files)`,
  );
  await drop([jobFolder()], async () => (await titleOf(window)) === "Files");
  await untilActive(JOB_TITLE);
});

test("the page cannot leave its server, and no request goes to a proxy", async (context) => {
  const other = await startSite(context, "<title>elsewhere</title>");
  await show(
    context,
    `const blob = new Blob(["<title>blob</title>"], { type: "text/html" });
    const ways = {
      a: () => location.assign("${other.address}"),
      b: () => open("${other.address}"),
      c: () => location.assign(URL.createObjectURL(blob)),
    };
    onkeydown = async ({ key }) => {
      if (key === "d") return location.assign("/?again");
      ways[key]();
      // This passes through the processes that the navigation must.
      for (let round = 0; round < 5; round++) await fetch("/").catch(() => {});
      document.title = "still here after " + key;
    }`,
    { env: { http_proxy: other.address, no_proxy: "", NO_PROXY: "" } },
  );
  for (const key of ["a", "b", "c"]) {
    await press(key);
    await untilActive(`still here after ${key}`);
  }
  await press("d");
  await untilActive("ready");
  assert.deepEqual(other.requests, []);
});

test("Alt+arrows and the mouse's buttons go back and forward, and F5 reloads", async (context) => {
  const window = await show(
    context,
    `const tell = () => { document.title = "at " + (location.hash || "start"); };
    onpopstate = tell;
    onclick = () => { history.pushState(null, "", "#jump"); tell(); }`,
  );
  const steps = [
    [() => clickIn(window, 200, 200), "at #jump"],
    [() => press("alt+Left"), "at start"],
    [() => press("alt+Right"), "at #jump"],
    [() => clickIn(window, 200, 200, 8), "at start"],
    [() => clickIn(window, 200, 200, 9), "at #jump"],
    [() => press("F5"), "ready"],
  ];
  for (const [act, title] of steps) {
    await act();
    await untilActive(title);
  }
});

test("only text has a context menu", async (context) => {
  const window = await show(context, "onkeydown = ({ key }) => { document.title = key; }", {
    body: '<input value="some text" style="width: 200px; height: 50px" onfocus="select()">',
  });
  // A menu would take the key.
  await clickIn(window, 400, 400, 3);
  await press("x");
  await untilActive("x");

  const countWindows = async () =>
    (await ask("xdotool", "search", "--onlyvisible", "--class", "fermata")).split("\n").length;
  assert.equal(await countWindows(), 1);
  await clickIn(window, 20, 20, 3);
  await until(async () => (await countWindows()) === 2);
  await press("c");
  assert.match(await until(clipboard), /^some/);
});

test("the page may copy without a click to show for it", async (context) => {
  await show(context, 'onfocus = () => navigator.clipboard.writeText("late"); onfocus()');
  await until(async () => (await clipboard()) === "late");
});

test("a page that cannot be loaded is a failure", async (context) => {
  const { status, stderr } = await attach(context, await startSite(context, null)).ended;
  assert.match(stderr, /cannot show the page/);
  assert.equal(status, 2);
});
