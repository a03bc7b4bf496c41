// A running `fermata serve`, and requests to it. It needs no particular test runner.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { PATIENCE_MILLISECONDS, start, until } from "./fermata.js";

const ADDRESS = /^http:\/\/127\.0\.0\.1:(\d+)\/#token=(\w+)$/;

/** Resolves once the address is printed. `words` follow the verb; `options` are spawn's. */
export async function startServer(words = [], { verb = ["serve"], ...options } = {}) {
  const process = start([...verb, ...words], options);
  const firstLine = new Promise((resolve) => {
    process.child.stdout.on("data", () => process.stdout.includes("\n") && resolve());
  });
  await Promise.race([firstLine, process.ended]);
  return new Server(process);
}

/** For a process from `start`, which has printed its address. */
export function serverOf(process) {
  return new Server(process);
}

async function readResponse(response) {
  const pieces = [];
  for await (const piece of response) pieces.push(piece);
  const body = Buffer.concat(pieces);
  const isJson = body.length > 0 && response.headers["content-type"] === "application/json";
  return {
    status: response.statusCode,
    headers: response.headers,
    body,
    json: isJson ? JSON.parse(body) : undefined,
  };
}

class Server {
  #agent = new http.Agent({ keepAlive: true });

  constructor(process) {
    this.process = process;
    this.stdin = process.child.stdin;
    this.address = process.stdout.split("\n")[0];
    const parts = ADDRESS.exec(this.address);
    assert.ok(parts, `no address was printed:\n${process.stdout}${process.stderr}`);
    this.port = Number(parts[1]);
    this.token = parts[2];
  }

  /**
   * Any HTTP request, with the token unless `headers` has another `authorization`, or null for none.
   * Returns at once: `sent` resolves when it has gone out, and `response` when it is answered.
   */
  send(path, { method = "POST", headers = {}, body } = {}) {
    const given = Object.entries({ authorization: `Bearer ${this.token}`, ...headers });
    const request = http.request({
      host: "127.0.0.1",
      port: this.port,
      agent: this.#agent,
      method,
      path,
      headers: Object.fromEntries(given.filter(([, value]) => value !== null)),
    });
    request.setTimeout(PATIENCE_MILLISECONDS, () => request.destroy(new Error("no answer")));
    return {
      sent: new Promise((resolve) => request.end(body, resolve)),
      response: once(request, "response").then(([response]) => readResponse(response)),
      abandon: () => request.destroy(),
    };
  }

  /** Resolves to `{ status, headers, body, json }`, whatever the status. */
  post(method, params = {}) {
    return this.send(`/api/v1/${method}`, { body: JSON.stringify(params) }).response;
  }

  /** The answer of a request that must succeed: parsed if it is JSON, else its bytes. */
  async call(method, params = {}) {
    const { status, body, json } = await this.post(method, params);
    if (status !== 200) throw new Error(`${method}: ${status} ${body}`);
    return json ?? body;
  }

  async uploadSlice(query, body) {
    const path = `/api/v1/ui.upload?${new URLSearchParams(query)}`;
    return (await this.send(path, { body }).response).json;
  }

  /** Sends a file as the page does, and returns the new trace's id. */
  async upload(name, bytes, sliceSize = 1 << 20) {
    let answer = await this.uploadSlice({ name, size: bytes.length }, bytes.subarray(0, sliceSize));
    for (let offset = sliceSize; answer.more; offset += sliceSize) {
      assert.ok(offset < bytes.length, "the server wants more than the whole file");
      const slice = bytes.subarray(offset, offset + sliceSize);
      answer = await this.uploadSlice({ trace: answer.trace }, slice);
    }
    return answer.trace;
  }

  /** Resolves to the first trace's entry in trace.list, once that passes `accepts`. */
  untilTrace(accepts) {
    return until(async () => {
      const [trace] = (await this.call("trace.list")).traces;
      return accepts(trace) && trace;
    });
  }

  /** What its descriptors lead to, as Linux words it: a path, or "socket:[INODE]". */
  openFiles() {
    const folder = `/proc/${this.process.child.pid}/fd`;
    return fs.readdirSync(folder).flatMap((descriptor) => {
      try {
        return [fs.readlinkSync(`${folder}/${descriptor}`)];
      } catch {
        return []; // It was closed meanwhile.
      }
    });
  }

  /** Resolves to `{ status, stdout, stderr }`. Throws after a crash or a sanitizer's report. */
  async stop(signal = "SIGTERM") {
    // A second signal would end it at once.
    if (!this.process.child.killed) this.process.child.kill(signal);
    const ended = await this.process.ended;
    this.#agent.destroy();
    assert.ok([0, 2].includes(ended.status), `${ended.signal ?? ended.status}\n${ended.stderr}`);
    return ended;
  }
}

/** Runs `use` with a server that is stopped afterwards, however `use` ends. */
export async function withServer(words, use, options) {
  const server = await startServer(words, options);
  try {
    return await use(server);
  } finally {
    await server.stop();
  }
}
