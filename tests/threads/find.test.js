// Scans, whose tasks run on several threads while the engine answers requests.
import assert from "node:assert/strict";
import { test } from "node:test";
import { modelTrace, output, until } from "../support/fermata.js";
import { withServer } from "../support/server.js";

const THREADS = ["--threads", "4", "--cache-mb", "2"];
const kanata = modelTrace({ ops: 30000 }).file;
const o3 = modelTrace({ ops: 30000, format: "o3" }).file;
const INTERVALS = 'from=X & instr=l? -> to=*; exclude="phase=F & thread=1"; exclude_scope=all';

for (const words of [
  ["search", "m[a-z]+ss", "--regex"],
  ["query", INTERVALS, "--sort", "longest"],
]) {
  test(`${words[0]} gives on four threads what it gives on one`, () => {
    const ask = (options) => output([...words, kanata, "--csv", "--limit", "500", ...options]);
    const expected = ask(["--threads", "1"]);
    assert.ok(expected.split("\n").length > 500);
    assert.equal(ask(THREADS), expected);
  });
}

test("draws and lists a search while it runs, and while others are cancelled", () =>
  withServer([kanata, ...THREADS], async (server) => {
    await server.call("trace.summary");
    const search = { pattern: "m[a-z]+ss", regex: true, wait: false };
    let turn = 0;
    const { count } = await until(async () => {
      await server.call("trace.suggest", {
        field: "meta",
        text: `${turn++}?z`,
        owner: "form",
        wait: false,
      });
      await server.call("ui.scene", { search, query: INTERVALS, y_scale: 2, wait: false });
      const list = await server.call("trace.search", search);
      return list.done && list;
    });
    assert.ok(count > 0);
    assert.equal(
      (await server.call("trace.search", { ...search, case: false, wait: true })).count,
      count,
    );
  }));

for (const method of ["trace.configure", "trace.close", "trace.list"]) {
  test(`${method} and then a signal, in the middle of scans`, () =>
    withServer([o3, ...THREADS], async (server) => {
      await server.call("trace.summary");
      await server.call("ui.scene", { search: "x", query: "from=* -> to=*", wait: false });
      await server.call(method, method === "trace.configure" ? { ticks_per_cycle: 250 } : {});
      const { status, stderr } = await server.stop();
      assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    }));
}
