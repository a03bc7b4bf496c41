// What an installation must be able to do, far from the checkout and from its build folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { output, quirk, root, scratchFolder } from "../support/fermata.js";
import { withServer } from "../support/server.js";

export async function assertWorks(prefix) {
  const program = path.join(prefix, "bin/fermata");
  const cwd = scratchFolder();
  const fermata = (...words) => output(words, { program, cwd });
  fs.copyFileSync(quirk("threads.log"), path.join(cwd, "run.log"));
  assert.ok(!fs.readFileSync(program).includes(root), "the program names the checkout");

  fermata("summary", "run.log", "--assert", "ops == 3 && retired == 2");
  fermata("render", "run.log", "-o", "run.png");
  assert.equal(fs.readFileSync(path.join(cwd, "run.png"), "latin1").slice(1, 4), "PNG");
  fermata("export", "run.log", "-o", "run.html");
  assert.match(fs.readFileSync(path.join(cwd, "run.html"), "utf8"), /WebAssembly/);
  const useViewer = async (server) => {
    const get = async (file) => (await server.send(file, { method: "GET" }).response).status;
    assert.deepEqual([await get("/"), await get("/app.js")], [200, 200]);
    assert.equal((await server.call("trace.summary")).ops, 3);
  };
  await withServer(["run.log"], useViewer, { program, cwd });

  // Where WebKitGTK was missing, there is no window. It finds the program beside itself.
  const window = path.join(prefix, "bin/fermata-window");
  if (fs.existsSync(window))
    assert.equal(output(["--version"], { program: window, cwd }), fermata("--version"));

  const library = fermata("record", "-o", "a.fermata", "--", "printenv", "NVTX_INJECTION64_PATH");
  assert.ok(library.startsWith(`${fs.realpathSync(prefix)}/`), library);
  const caller = path.join(root, "build/fermata-zoom");
  if (!fs.existsSync(caller)) return;
  fermata("record", "-o", "a.fermata", "--", caller);
  fermata("summary", "a.fermata", "--assert", "ranges > 0");
}
