// Who may talk to the server, and what it will hand out.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, it } from "node:test";
import { quirk } from "../support/fermata.js";
import { startServer, withServer } from "../support/server.js";

const LISTENING = "0A";

/** The local addresses of a server's listening sockets, in the kernel's hexadecimal. */
function listeningAddresses(server) {
  const own = server.openFiles();
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter((table) => fs.existsSync(table));
  return tables
    .flatMap((table) => fs.readFileSync(table, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === LISTENING && own.includes(`socket:[${fields[9]}]`))
    .map((fields) => fields[1].split(":")[0]);
}

describe("the server's guard", () => {
  let server;
  before(async () => {
    server = await startServer([quirk("threads.log")]);
  });
  after(() => server.stop());

  const list = (headers) => server.send("/api/v1/trace.list", { headers }).response;
  const get = (path, headers) =>
    server.send(path, { method: "GET", headers: { authorization: null, ...headers } }).response;

  it("listens on 127.0.0.1 alone", () => {
    assert.deepEqual(listeningAddresses(server), ["0100007F"]);
  });

  it("has a new token of 128 bits each time", async () => {
    assert.match(server.token, /^[0-9a-f]{32}$/);
    await withServer([], (other) => assert.notEqual(other.token, server.token));
  });

  it("needs the whole token, as a bearer", async () => {
    const { token } = server;
    const wrong = [token.slice(0, -1), `${token.slice(0, -1)}x`, `${token}0`, ""];
    for (const authorization of [
      null,
      token,
      `Basic ${token}`,
      ...wrong.map((text) => `Bearer ${text}`),
    ]) {
      const { status, json } = await list({ authorization });
      assert.deepEqual([status, json.error], [401, "unauthorized"], authorization);
    }
  });

  it("opens no upload without the token", async () => {
    const options = { headers: { authorization: null } };
    const { status } = await server.send("/api/v1/ui.upload?name=a&size=0", options).response;
    assert.equal(status, 401);
    assert.equal((await server.call("trace.list")).traces.length, 1);
  });

  it("refuses any Host but its own, for the page too", async () => {
    const hosts = [
      "site.test",
      "127.0.0.1.site.test",
      "localhost.site.test:80",
      "localhost:1@a.test",
    ];
    for (const host of hosts) {
      assert.equal((await list({ host })).status, 403, host);
      assert.equal((await get("/", { host })).status, 403, host);
    }
  });

  it("accepts a tunnel from another port", async () => {
    for (const host of ["localhost:9000", "127.0.0.1:9000", "[::1]:9000"]) {
      assert.equal((await list({ host, origin: `http://${host}` })).status, 200, host);
    }
  });

  it("refuses any Origin but its own, token or not", async () => {
    const others = ["http://site.test", "null", "http://127.0.0.1:1"];
    for (const origin of [...others, `https://127.0.0.1:${server.port}`]) {
      const { status, json, headers } = await list({ origin });
      assert.deepEqual([status, json.error], [403, "forbidden"], origin);
      assert.equal(headers["access-control-allow-origin"], undefined);
    }
  });

  it("sends a strict policy with the page, answers and refusals", async () => {
    for (const { headers } of [await get("/"), await list(), await get("/missing")]) {
      const policy = headers["content-security-policy"];
      assert.match(policy, /default-src 'none'/);
      assert.match(policy, /frame-ancestors 'none'/);
      assert.doesNotMatch(policy, /unsafe-inline|'unsafe-eval|\*|http/);
      assert.equal(headers["x-content-type-options"], "nosniff");
    }
  });

  it("serves the page without the token in it, and keeps the connection", async () => {
    const { status, headers, body } = await get("/");
    assert.deepEqual([status, headers["content-type"]], [200, "text/html; charset=utf-8"]);
    assert.match(body.toString(), /^<!doctype html>/i);
    assert.ok(!body.includes(server.token));
    assert.notEqual(headers.connection, "close");
  });

  it("serves no file from the disk", async () => {
    const file = quirk("threads.log");
    for (const path of [file, `/${file}`, "/package.json", "/../package.json", "/%2e%2e/LICENSE"]) {
      assert.equal((await get(path)).status, 404, path);
    }
  });

  it("takes an upload's name as a name, not a path", async () => {
    const trace = await server.upload(quirk("o3-store.out"), Buffer.alloc(0));
    assert.match((await server.post("trace.summary", { trace })).json.message, /is empty/);
    await server.call("trace.close", { trace });
  });

  it("takes requests only by POST", async () => {
    const { status } = await server.send("/api/v1/trace.close", { method: "GET" }).response;
    assert.equal(status, 405);
    assert.equal((await server.send("/trace.close").response).status, 404);
    assert.equal((await server.call("trace.list")).traces.length, 1);
  });

  it("refuses a request that is too large, and goes on", async () => {
    const { status, json } = await server.post("trace.list", { padding: "x".repeat(17 << 20) });
    assert.deepEqual([status, json.message], [400, "a request may have at most 16 MiB"]);
    assert.equal((await list()).status, 200);
  });
});
