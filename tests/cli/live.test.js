// Files that grow, or are rewritten, under a server.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { withoutFile } from "../support/answers.js";
import { gzip } from "../support/compression.js";
import {
  modelTrace,
  pause,
  quirk,
  root,
  scratchFile,
  scratchPath,
  summary,
  until,
} from "../support/fermata.js";
import { annotatedTrace, comment, exampleLog } from "../support/notes.js";
import { withServer } from "../support/server.js";

const model = modelTrace({ ops: 2000 }).file;

function untilSummary(server, accepts) {
  return until(async () => {
    const { status, json } = await server.post("trace.summary");
    return status === 200 && accepts(json) && json;
  });
}

describe("live traces", { concurrency: true }, () => {
  for (const [name, encode] of Object.entries({ plain: (bytes) => bytes, gzip })) {
    test(`--follow reads a ${name} file from empty, and after a silence`, async () => {
      const bytes = encode(fs.readFileSync(model));
      const third = Math.floor(bytes.length / 3);
      const file = scratchFile("run.log", "");
      await withServer(["--follow", file], async (server) => {
        fs.appendFileSync(file, bytes.subarray(0, third));
        const first = await untilSummary(server, ({ ops }) => ops > 0);
        fs.appendFileSync(file, bytes.subarray(third, 2 * third));
        await untilSummary(server, ({ ops, complete }) => ops > first.ops && complete);
        assert.ok((await server.call("trace.search", { pattern: "lw" })).count > 0);

        fs.appendFileSync(file, bytes.subarray(2 * third));
        const last = await untilSummary(server, ({ ops, complete }) => ops === 2000 && complete);
        assert.deepEqual(withoutFile(last), withoutFile(summary(model)));
        assert.ok((await server.untilTrace(({ reloads }) => reloads > 0)).following);
      });
    });
  }

  test("a rewritten file is read anew under its id, with its notes and settings", async () => {
    const { file } = annotatedTrace();
    await withServer([file], async (server) => {
      await server.call("notes.change", { put: [comment("mine")] });
      await server.call("trace.configure", { ticks_per_cycle: 250, ui: true });
      const { ops } = await server.call("trace.summary");

      // Longer, and the same at its start.
      const longer = exampleLog.toString().replace(/\n$/, " \nI\t99\t0\t0\n");
      fs.writeFileSync(file, longer);
      await untilSummary(server, (found) => found.ops === ops + 1);
      const [note] = (await server.call("notes.list", { trace: "1" })).notes;
      assert.deepEqual([note.text, note.place.time], ["mine", "14"]);

      fs.rmSync(file);
      await pause(600);
      assert.equal((await server.call("trace.summary")).ops, ops + 1);
      const draft = scratchPath("draft");
      fs.copyFileSync(quirk("o3-store.out"), draft);
      fs.renameSync(draft, file);
      const other = await untilSummary(server, ({ format }) => format === "o3pipeview");
      assert.equal(other.ticks_per_cycle, 250);
    });
  });

  test("without --follow, or after a cancel, what is added is left unread", async () => {
    for (const words of [[], ["--follow"]]) {
      const { file } = annotatedTrace();
      await withServer([file, ...words], async (server) => {
        const { ops } = await server.call("trace.summary");
        if ((await server.call("trace.cancel")).following) return; // It had already ended.
        fs.appendFileSync(file, "I\t99\t0\t0\n");
        await pause(800);
        assert.equal((await server.call("trace.summary")).ops, ops);
      });
    }
  });

  test("a followed timeline is read anew as it grows, and a failure is not the end", async () => {
    const event = (ts) =>
      `${JSON.stringify({ ph: "X", name: "a", pid: 1, tid: 1, ts, dur: 1 })},\n`;
    const file = scratchFile("run.json", "not a trace yet\n");
    await withServer(["--follow", file], async (server) => {
      await server.untilTrace(({ state }) => state === "failed");
      fs.writeFileSync(file, `[${event(0)}`);
      await untilSummary(server, ({ ranges }) => ranges === 1);
      fs.appendFileSync(file, event(5));
      await untilSummary(server, ({ ranges }) => ranges === 2);
    });
  });

  test("a trace of several files is read anew when one of them changes", async () => {
    const folder = scratchPath("run");
    fs.cpSync(path.join(root, "examples/gpu-stalls"), folder, { recursive: true });
    const table = path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.endsWith(".csv")),
    );
    await withServer([folder], async (server) => {
      const { samples } = await server.call("trace.summary");
      fs.writeFileSync(table, fs.readFileSync(table, "utf8").split("\n").slice(0, 9).join("\n"));
      await untilSummary(server, (found) => found.samples < samples);
    });
  });
});
