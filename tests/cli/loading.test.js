// Requests while a trace is still coming in. A pipe that the test holds keeps it so.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertModelAnswers, warningCodes } from "../support/answers.js";
import { modelTrace, namedPipe, quirk, until } from "../support/fermata.js";
import { sceneHasRows } from "../support/scene.js";
import { withServer } from "../support/server.js";

const model = modelTrace({ ops: 40000, bare: true });
const bytes = fs.readFileSync(model.file);
const most = Math.round(bytes.length * 0.8);

function whileLoading(use) {
  return withServer(["-"], async (server) => {
    server.stdin.write(bytes.subarray(0, most));
    await server.untilTrace((trace) => trace.bytes_read === most);
    await use(server);
  });
}

/** Resolves once the server has seen the request: it answers a later one first. */
async function hold(server, method) {
  const request = server.send(`/api/v1/${method}`);
  await request.sent;
  await server.call("trace.list");
  await server.call("trace.list");
  return request;
}

test("before the first byte, a request that will not wait is told to ask again", async () => {
  await withServer(["-"], async (server) => {
    const [{ state, kind, bytes }] = (await server.call("trace.list")).traces;
    assert.deepEqual({ state, kind, bytes }, { state: "loading", kind: null, bytes: null });
    const { status, json } = await server.post("ui.view", { wait: false });
    assert.deepEqual([status, json.error], [409, "busy"]);
  });
});

test("what has been read can be explored, and that changes no result", async () => {
  await whileLoading(async (server) => {
    const ask = (method, params) => server.call(method, { wait: false, ...params });
    const partial = await ask("trace.summary");
    assert.ok(!partial.complete && partial.ops > 30000 && partial.ops < 40000);
    assert.ok(sceneHasRows(await ask("ui.scene", { x_scale: 32, y_scale: 24 })));
    assert.equal((await ask("trace.inspect", { op: "5" })).op, "5");
    assert.equal((await server.post("trace.table", { wait: false, sort: "op" })).status, 409);
    const early = await ask("ui.view");

    server.stdin.end(bytes.subarray(most));
    assertModelAnswers(await server.call("trace.summary"), model.answers);
    const late = await ask("ui.view");
    assert.ok(late.revision > early.revision && late.rows > early.rows);
  });
});

test("requests are held until the trace is whole", async () => {
  await whileLoading(async (server) => {
    const held = [await hold(server, "trace.summary"), await hold(server, "trace.summary")];
    server.stdin.end(bytes.subarray(most));
    for (const { response } of held) assertModelAnswers((await response).json, model.answers);
  });
});

test("a held request whose caller has gone gives up its connection", async () => {
  await whileLoading(async (server) => {
    const sockets = () => server.openFiles().filter((file) => file.startsWith("socket:")).length;
    const request = await hold(server, "trace.summary");
    const before = sockets();
    request.abandon();
    await assert.rejects(request.response);
    await until(() => sockets() < before);
  });
});

test("cancel keeps what has been read, and answers those who wait", async () => {
  await whileLoading(async (server) => {
    const { ops } = await server.call("trace.summary", { wait: false });
    const held = await hold(server, "trace.summary");
    await server.call("trace.cancel");
    const kept = (await held.response).json;
    assert.deepEqual([kept.complete, kept.ops, warningCodes(kept)], [false, ops, ["cancelled"]]);
    await server.untilTrace(({ state }) => state === "cancelled");
    assert.equal((await server.call("trace.table")).count, ops);
  });
});

test("cancel after the end changes nothing", async () => {
  await withServer([quirk("threads.log")], async (server) => {
    const before = await server.call("trace.summary");
    assert.equal((await server.call("trace.cancel")).state, "ready");
    assert.deepEqual(await server.call("trace.summary"), before);
  });
});

test("close forgets a trace that is loading, and answers those who wait", async () => {
  await whileLoading(async (server) => {
    const held = await hold(server, "trace.summary");
    assert.deepEqual(await server.call("trace.close"), { closed: "1" });
    assert.equal((await held.response).status, 404);
    assert.deepEqual(await server.call("trace.list"), { traces: [] });
  });
});

test("a signal ends a load cleanly, and a held request is told", async () => {
  await whileLoading(async (server) => {
    const held = await hold(server, "trace.summary");
    const [{ status }, answer] = await Promise.all([server.stop(), held.response]);
    assert.deepEqual([status, answer.status, answer.json.error], [0, 409, "busy"]);
  });
});

test("silent pipes do not hold up a file after them", async () => {
  await withServer([namedPipe(), namedPipe(), "-", quirk("threads.log")], async (server) => {
    assert.equal((await server.call("trace.summary", { trace: "4" })).ops, 3);
  });
});
