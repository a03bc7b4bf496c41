// Compiler traces with known answers, from the folder that $FERMATA_CORPUS names.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { assertColumns, expectedRows } from "../support/answers.js";
import { summary } from "../support/fermata.js";
import { withServer } from "../support/server.js";
import { WebEngine } from "../support/wasm.js";

assert.ok(process.env.FERMATA_CORPUS, "FERMATA_CORPUS must name the corpus's folder");
const folder = path.resolve(process.env.FERMATA_CORPUS, "turbofan");
const rows = expectedRows(folder);
const wasm = new WebEngine();

for (const { name, file, columns } of rows) {
  test(`the known answers of ${name}, in both builds`, async () => {
    const found = summary(file);
    assertColumns(found, columns);
    assertColumns(await wasm.summary(file), columns);
    const expected = name.includes("cut") ? /^truncated$/ : /^repaired-/;
    for (const { code } of found.warnings) assert.match(code, expected);
    assert.equal(found.warnings.length > 0, /cut|unicode|quotes/.test(name));
  });
}

test("in every trace, some line of source leads to code that leads back to it", async () => {
  for (const { name, file } of rows.filter(({ name }) => !/cut|stub|huge|medium/.test(name))) {
    await withServer([file], async (server) => {
      const follow = (place) => server.call("graph.follow", { selection: [place] });
      const { lines } = await server.call("ui.view", { part: "source" });
      let returned = 0;
      for (let id = 1; id <= lines.length; id++) {
        const { code } = await follow({ what: "line", id });
        const back = code[0] && (await follow({ what: "code", id: code[0].first }));
        returned += back?.positions.some(({ line }) => line === id) ? 1 : 0;
      }
      assert.ok(returned > 0, name);
    });
  }
});

test("making a schedule again leaves Turboshaft's graph as it is, whatever its origins say", () =>
  withServer([path.join(folder, "v11.3-turboshaft.json.zst")], async (server) => {
    const { phases } = await server.call("ui.view", { part: "function" });
    const { added, removed } = phases.find(({ name }) => name.endsWith("RecreateSchedule"));
    assert.deepEqual([added, removed], [0, 0]);
    const selection = [{ what: "line", id: 4 }];
    const { code, linked_by } = await server.call("graph.follow", { selection });
    assert.deepEqual([code.length > 0, linked_by], [true, null]);
  }));
