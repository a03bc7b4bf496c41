// Traces whose bytes the page sends.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { assertModelAnswers, warningCodes } from "../support/answers.js";
import { gzip, zstd } from "../support/compression.js";
import { assertRefused, modelTrace, quirk, run, scratchFile } from "../support/fermata.js";
import { startServer, withServer } from "../support/server.js";

const model = modelTrace({ ops: 8000 });
const bytes = fs.readFileSync(model.file);
const half = bytes.length >> 1;

describe("ui.upload", () => {
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());

  const summaryOf = (trace) => server.call("trace.summary", { trace });
  const sendFirstHalf = () =>
    server.uploadSlice({ name: "run.log", size: bytes.length }, bytes.subarray(0, half));

  for (const [name, content] of Object.entries({
    plain: bytes,
    gzip: gzip(bytes),
    zstd: zstd(bytes),
  })) {
    it(`reads ${name} bytes, whole or in slices`, async () => {
      for (const sliceSize of [content.length, 50001]) {
        const found = await summaryOf(await server.upload("a b&c=é.log", content, sliceSize));
        assertModelAnswers(found, model.answers);
        assert.deepEqual([found.file, found.warnings], ["a b&c=é.log", []]);
      }
    });
  }

  it("keeps two uploads apart, and reports their progress", async () => {
    const uploads = [await sendFirstHalf(), await sendFirstHalf()];
    const listed = (await server.call("trace.list")).traces.at(-1);
    assert.deepEqual(
      [listed.state, listed.bytes_read, listed.bytes],
      ["loading", half, bytes.length],
    );
    for (const { trace, more } of uploads) {
      assert.equal(more, true);
      assert.equal((await server.uploadSlice({ trace }, bytes.subarray(half))).more, false);
      assertModelAnswers(await summaryOf(trace), model.answers);
    }
  });

  it("wants no more after a cancel or a close", async () => {
    for (const method of ["trace.close", "trace.cancel"]) {
      const { trace } = await sendFirstHalf();
      await server.call(method, { trace });
      assert.equal((await server.uploadSlice({ trace }, "C\t1\n")).more, false);
    }
    const { trace } = (await server.call("trace.list")).traces.at(-1);
    assert.deepEqual(warningCodes(await summaryOf(trace)), ["cancelled"]);
  });

  it("refuses a file in the words of the command line", async () => {
    for (const content of [Buffer.alloc(0), Buffer.from("notes\n"), gzip(bytes).subarray(0, 5)]) {
      const cwd = path.dirname(scratchFile("bad.log", content));
      const message = assertRefused(run(["summary", "bad.log"], { cwd }), /bad\.log: /);
      const trace = await server.upload("bad.log", content);
      const { status, json } = await server.post("trace.summary", { trace });
      assert.deepEqual([status, json.message], [422, message]);
    }
  });

  it("needs a name and a size", async () => {
    for (const query of [{}, { name: "a" }, { size: 1 }, { name: "a", size: -1 }]) {
      assert.equal((await server.uploadSlice(query, "a")).error, "bad-request");
    }
  });

  it("cannot add to a trace that comes from a path", async () => {
    await withServer(["-"], async (piped) => {
      assert.equal((await piped.uploadSlice({ trace: "1" }, bytes)).more, false);
      piped.stdin.end(fs.readFileSync(quirk("threads.log")));
      assert.equal((await piped.call("trace.summary")).ops, 3);
    });
  });

  it("is read with the server's --ticks-per-cycle", async () => {
    await withServer(["--ticks-per-cycle", "250"], async (configured) => {
      await configured.upload("o3.out", fs.readFileSync(quirk("o3-store.out")));
      assert.equal((await configured.call("trace.summary")).ticks_per_cycle, 250);
    });
  });

  it("does not keep the server from ending cleanly when unfinished", async () => {
    await withServer([], async (other) => {
      await other.uploadSlice({ name: "a.zst", size: 1 << 30 }, zstd(bytes).subarray(0, 90000));
      assert.equal((await other.stop()).status, 0);
    });
  });
});
