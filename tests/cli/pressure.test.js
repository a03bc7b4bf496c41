// A server with callers that are slow, rude or many, and with many files and traces.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { after, before, describe, it, test } from "node:test";
import { executable, modelTrace, quirk, root, scratchFolder, until } from "../support/fermata.js";
import { graphSample } from "../support/graphs.js";
import { startServer, withServer } from "../support/server.js";
import { training } from "../support/timelines.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A connection that has sent `text`. `closed` resolves to all that it was told. */
async function connect(server, text) {
  const socket = net.connect(server.port, "127.0.0.1");
  let told = "";
  socket.on("data", (bytes) => {
    told += bytes;
  });
  socket.on("error", (error) => assert.match(error.code, /EPIPE|ECONNRESET/));
  const closed = new Promise((resolve) => socket.on("close", () => resolve(told)));
  await Promise.race([new Promise((resolve) => socket.on("connect", resolve)), closed]);
  socket.write(text);
  return { socket, closed };
}

function request(server, method, body, headers = [`Content-Length: ${body.length}`]) {
  const usual = ["Host: localhost", `Authorization: Bearer ${server.token}`, "Connection: close"];
  return [`POST /api/v1/${method} HTTP/1.1`, ...usual, ...headers, "", body].join("\r\n");
}

const socketCount = (server) => server.openFiles().filter((file) => /^socket:/.test(file)).length;

describe("callers", () => {
  let server;
  before(async () => {
    server = await startServer([modelTrace({ ops: 3000 }).file]);
  });
  after(() => server.stop());
  const assertAnswers = async () => assert.equal((await server.call("trace.summary")).ops, 3000);

  it("that stop anywhere in a request hold up no other, and are answered in the end", async () => {
    const text = request(server, "trace.inspect", '{"op": 7}');
    const cuts = [0, 3, 30, text.indexOf("\r\n\r\n") + 2, text.length - 9, text.length - 1];
    const callers = await Promise.all(cuts.map((cut) => connect(server, text.slice(0, cut))));
    await assertAnswers();
    for (const [index, { socket, closed }] of callers.entries()) {
      socket.write(text.slice(cuts[index]));
      assert.match(await closed, /^HTTP\/1.1 200 .*"op":"7"/s);
    }
  });

  it("that do not read their answer, or leave before it, hold up no other", async () => {
    const text = request(server, "trace.table", '{"table": "phases", "limit": 100000}');
    const deaf = await connect(server, text);
    deaf.socket.pause();
    (await connect(server, text)).socket.destroy();
    await assertAnswers();
    deaf.socket.resume();
    assert.match(await deaf.closed, /"revision".*\]\}$/s);
  });

  it("that send too much, or nonsense, are refused", async () => {
    const piece = `100000\r\n${" ".repeat(0x100000)}\r\n`;
    const refused = [
      request(server, "trace.list", `${piece.repeat(17)}0\r\n\r\n`, ["Transfer-Encoding: chunked"]),
      request(server, "trace.list", "", [`Padding: ${"x".repeat(2 << 20)}`]),
      request(server, "x".repeat(2 << 20), ""),
      request(server, "trace.list", "", ["Content-Length: 1e99"]),
      request(server, "trace.list", "[".repeat(100000)),
      request(server, "%ff%00", ""),
      "POST /api/v1/trace.list HTTP/1.0\r\n\r\n",
      "\x16\x03\x01\r\n\r\n",
    ];
    for (const text of refused) {
      // One that is still sending may lose the answer.
      assert.match(await (await connect(server, text)).closed, /^(HTTP\/1.[01] 4\d\d |$)/);
    }
    await assertAnswers();
  });

  it("that ask at once each get their own answer", async () => {
    const ask = async (op) => {
      const [{ results }, inspected] = await Promise.all([
        server.call("trace.search", { op, sort: "op" }),
        server.call("trace.inspect", { op }),
      ]);
      return `${results[0].op} ${inspected.op}`;
    };
    assert.deepEqual(
      await Promise.all(times(40, ask)),
      times(40, (op) => `${op} ${op}`),
    );
  });

  it("beyond the limit keep out no one who is connected, and no one once they go", async () => {
    await assertAnswers();
    const before = socketCount(server);
    const idle = [];
    while (idle.length < 300) idle.push(await connect(server, "POST /"));
    await assertAnswers();
    for (const { socket } of idle) socket.destroy();
    const text = request(server, "trace.list", "");
    await until(async () => (await (await connect(server, text)).closed).includes("ready"));
    await until(() => socketCount(server) <= before);
  });
});

test("more open files than select() or the usual limit allow keep out no caller", async () => {
  const folder = scratchFolder();
  const files = times(50, (index) => path.join(fs.realpathSync(folder), `${index}.log`));
  for (const file of files) fs.writeFileSync(file, "");
  // These stand for the files of hundreds of traces.
  const inherited = Array(950).fill(fs.openSync("/dev/null"));
  const check = async (server) => {
    await until(() => server.openFiles().filter((file) => files.includes(file)).length === 50);
    fs.appendFileSync(files[49], fs.readFileSync(quirk("threads.log")));
    await until(async () => (await server.call("trace.summary", { trace: 50 })).ops === 3);
  };
  await withServer(["--follow", ...files], check, {
    program: "sh",
    verb: ["-c", 'ulimit -S -n 1024 && exec "$@"', "sh", executable, "serve"],
    stdio: ["pipe", "pipe", "pipe", ...inherited],
  });
});

test("memory and files come back after 200 traces of each kind", async () => {
  const data = (name) => path.join(root, "tests/data", name);
  const samples = [
    modelTrace({ ops: 300 }).file,
    training(50),
    data("timeline/vfd/halo-4/halo_0.vfd"),
    data("listing/classic-log/shaders/asm.txt"),
    graphSample("v11.3-add"),
  ];
  const check = async (server) => {
    const status = () => fs.readFileSync(`/proc/${server.process.child.pid}/status`, "utf8");
    const kilobytes = () => Number(/RssAnon:\s*(\d+)/.exec(status())[1]);
    await server.call("trace.list");
    const [idle, files] = [kilobytes(), server.openFiles().length];
    for (const sample of samples) {
      const bytes = fs.readFileSync(sample);
      const traces = [];
      while (traces.length < 200) traces.push(await server.upload("sample", bytes));
      for (const trace of traces)
        await server.call("trace.search", { trace, pattern: "a", limit: 1 });
      const full = kilobytes();
      for (const trace of traces) await server.call("trace.close", { trace });
      assert.ok(full - idle > 10000, `${sample} took only ${full - idle} kB`);
      await until(() => kilobytes() - idle < (full - idle) / 4);
      assert.equal(server.openFiles().length, files);
    }
  };
  // A sanitizer holds back what is freed.
  await withServer([], check, { program: path.join(root, "build/fermata") });
});
