// Starting and stopping `serve` and `view`, and requests about traces that have loaded.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  modelTrace,
  quirk,
  run,
  scratchFile,
  scratchFolder,
  scratchPath,
  summary,
  until,
} from "../support/fermata.js";
import { startServer, withServer } from "../support/server.js";

const trace = quirk("threads.log");
const SSH_CONNECTION = "192.0.2.1 50000 192.0.2.7 2222";

for (const signal of ["SIGTERM", "SIGINT"]) {
  test(`serve prints only its address, answers, and ends cleanly on ${signal}`, async () => {
    const server = await startServer([trace]);
    const answer = await server.call("trace.summary").finally(() => server.stop(signal));
    const { status, stdout, stderr } = await server.process.ended;
    assert.deepEqual(answer, summary(trace));
    assert.deepEqual([status, stdout, stderr], [0, `${server.address}\n`, ""]);
  });
}

test("--port is used, and one that is taken is refused", async () => {
  const port = await withServer([], (server) => {
    assertRefused(run(["serve", "--port", String(server.port)]), /cannot listen on port.*--port/);
    return server.port;
  });
  await withServer(["--port", String(port)], (server) => assert.equal(server.port, port));
});

test("each kind of answer and failure has its type and status", async () => {
  const cases = [
    ["trace.table", { format: "csv" }, 200, "text/csv; charset=utf-8"],
    ["trace.summary", { format: "text" }, 200, "text/plain; charset=utf-8"],
    ["trace.figure", {}, 200, "image/svg+xml"],
    ["ui.scene", {}, 200, "application/octet-stream"],
    ["trace.figure", { width: -1 }, 400, "application/json"],
    ["trace.unheard-of", {}, 404, "application/json"],
  ];
  await withServer([trace], async (server) => {
    for (const [method, params, ...expected] of cases) {
      const { status, headers } = await server.post(method, params);
      assert.deepEqual([status, headers["content-type"]], expected, method);
    }
  });
});

test("a path that fails beside one that loads has the same words in both places", async () => {
  const empty = scratchFile("empty.log", "");
  const message = assertRefused(run(["summary", empty]), /is empty/);
  await withServer([empty, trace], async (server) => {
    const { status, json } = await server.post("trace.summary");
    assert.deepEqual([status, json], [422, { error: "unknown-format", message }]);
    assert.equal((await server.untilTrace(({ state }) => state === "failed")).message, message);
    assert.equal((await server.call("trace.summary", { trace: "2" })).ops, 3);
    assert.equal((await server.stop()).stderr, `fermata: ${message}\n`);
  });
});

test("a pipe that proves to be no trace ends the server with status 2", async () => {
  const server = await startServer(["-"]);
  server.stdin.end("Segmentation fault\n");
  const { status, stderr } = await server.process.ended;
  assert.equal(status, 2);
  assert.match(stderr, /^fermata: stdin: unknown format.*\n$/);
});

test("a folder of as many traces as can be open loads; one more is refused", async () => {
  const limit = 512;
  const folder = scratchFolder();
  const add = (number) => fs.copyFileSync(trace, path.join(folder, `${number}.log`));
  for (let number = 0; number < limit; number++) add(number);
  await withServer([folder], async (server) => {
    assert.equal((await server.call("trace.summary", { trace: limit })).ops, 3);
    assert.match((await server.uploadSlice({ name: "a", size: 1 }, "a")).message, /at most 512/);
  });
  add(limit);
  assertRefused(run(["serve", folder]), /at most 512 traces/);
});

test("trace.configure changes later answers, sorted ones too, and the revision", async () => {
  await withServer([quirk("o3-store.out")], async (server) => {
    const before = await server.call("trace.table", { sort: "cycles" });
    await server.call("trace.configure", { ticks_per_cycle: 250 });
    const after = await server.call("trace.table", { sort: "cycles" });
    assert.deepEqual([before.results[0].fetch_cycle, after.results[0].fetch_cycle], ["10", "20"]);
    assert.ok(after.revision > before.revision);
  });
});

test("callers that want different orders at once each get theirs", async () => {
  await withServer([modelTrace({ ops: 5000 }).file], async (server) => {
    const orders = [true, false, true, false];
    const pages = await Promise.all(
      orders.map((descending) => server.call("trace.table", { sort: "op", descending, limit: 1 })),
    );
    const firsts = pages.map(({ results }) => results[0].op);
    assert.deepEqual(firsts, ["4999", "0", "4999", "0"]);
  });
});

test("a kept order is not taken for one whose parameters only start alike", async () => {
  await withServer([quirk("label-pieces.log")], async (server) => {
    for (const limit of [3, 8]) {
      const params = { sort: "op", text_limit: String(limit).padStart(80, "0") };
      assert.equal((await server.call("trace.table", params)).results[0].label.length, limit);
    }
  });
});

test("over SSH it prints the tunnel to make", async () => {
  const server = await startServer([trace], { env: { SSH_CONNECTION } });
  const { stderr } = await server.stop();
  const forward = `${server.port}:127.0.0.1:${server.port}`;
  assert.match(stderr, new RegExp(`^  ssh -L ${forward} -N -p 2222 (\\S+@)?192\\.0\\.2\\.7$`, "m"));
});

/** A program that only notes its argument. */
function stubBrowser(name) {
  const note = scratchPath("opened");
  const program = scratchFile(
    name,
    `#!/bin/sh\necho "$1" >'${note}.part'\nmv '${note}.part' '${note}'\n`,
  );
  fs.chmodSync(program, 0o755);
  const opened = () => fs.existsSync(note) && fs.readFileSync(note, "utf8").trimEnd();
  return { program, opened, PATH: `${path.dirname(program)}:${process.env.PATH}` };
}

for (const verb of [["view"], []]) {
  test(`fermata ${verb} PATH opens its address in $BROWSER`, async () => {
    const { program, opened } = stubBrowser("browser");
    const check = async (server) => {
      assert.equal(await until(opened), server.address);
      assert.equal((await server.call("trace.summary")).ops, 3);
    };
    await withServer([trace], check, { verb, env: { BROWSER: program } });
  });
}

test("view uses the desktop's opener, but not over SSH", async () => {
  const { PATH, opened } = stubBrowser("xdg-open");
  const env = { PATH, DISPLAY: ":77" };
  const verb = ["view", "--browser"];
  const remote = await startServer([], { verb, env: { ...env, SSH_CONNECTION } });
  assert.match((await remote.stop()).stderr, /ssh -L .*\nOpen that address/);
  const check = async (server) => assert.equal(await until(opened), server.address);
  await withServer([], check, { verb, env });
});

test("view serves on when the browser cannot be started", async () => {
  const check = async (server) => {
    assert.equal((await server.call("trace.summary")).ops, 3);
    assert.match((await server.stop()).stderr, /Open that address/);
  };
  await withServer([trace], check, { verb: ["view"], env: { BROWSER: scratchPath("missing") } });
});
