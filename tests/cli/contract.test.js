// The viewport contract: its examples, its routes, its types, and its bound on a response.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { assertContract, route } from "../support/contract.js";
import { call, quirk, root, scratchFile } from "../support/fermata.js";
import { withServer } from "../support/server.js";
import { contractExamples, nsysExport, samples, training } from "../support/timelines.js";

const folder = path.join(samples, "contract");
const { file, catalog, pairs } = contractExamples(folder);
const types = path.join(root, "ui/timeline/contract.ts");
const [bundle] = buildSync({ entryPoints: [types], format: "esm", write: false }).outputFiles;
const { canonical, selectAll } = await import(scratchFile("contract.mjs", bundle.contents));

const itemsOf = ({ domains }) =>
  domains.flatMap(({ lanes }) => lanes.flatMap(({ ranges, marks }) => [...ranges, ...marks]));

test("every example matches, by call and by HTTP", () => assertContract(folder));

test("the routes need the token, a context, and their own verb", () =>
  withServer([quirk("threads.log"), file], async (server) => {
    const statusOf = async (path, options) =>
      (await server.send(`/api/nvtx/contexts/${path}`, options).response).status;
    assert.equal(
      await statusOf("2/catalog", { method: "GET", headers: { authorization: null } }),
      401,
    );
    assert.equal(await statusOf("2/viewport", { headers: { authorization: null } }), 401);
    assert.equal(await statusOf("2/catalog", { method: "POST" }), 405);
    assert.equal(await statusOf("1/catalog", { method: "GET" }), 404);
    assert.equal(await statusOf("unknown/catalog", { method: "GET" }), 404);
    assert.equal(await statusOf("2/catalog?query_start=soon", { method: "GET" }), 400);
    const { json } = await route(server, "2", "catalog", null, "");
    assert.deepEqual([json.trace_start, json.trace_end], [0, 1.251]);

    const viewport = { start: 0, end: 1 };
    const errorOf = async (request) => (await route(server, "2", "viewport", request)).json.error;
    const selection = { domain_id: 2, category_ids: [3], include_uncategorized: false };
    assert.equal(await errorOf({ viewport, selections: [selection] }), "bad-request");
    assert.equal(await errorOf({ viewport }), "bad-request");
    assert.equal(
      await errorOf({ viewport: { start: NaN, end: 1 }, selections: [] }),
      "InvalidWindow",
    );
    const all = { viewport: { start: -1e300, end: 1e300 }, selections: selectAll(catalog) };
    assert.equal(itemsOf((await route(server, "2", "viewport", all)).json).length, 14);
  }));

test("the canonical form, and all", () => {
  const { selections } = pairs.find(({ name }) => name === "all.request.json").request;
  assert.deepEqual(selectAll(catalog), selections);
  const untidy = selections.map((each) => ({
    ...each,
    category_ids: [...each.category_ids, ...each.category_ids].reverse(),
  }));
  assert.deepEqual(canonical(untidy.reverse()), selections);
});

test("max_items bounds a response, accounts for every item, and leaves the statistics", () =>
  withServer([training(300)], async (server) => {
    const selections = selectAll(await server.call("nvtx.catalog"));
    const request = { viewport: { start: 0.00105, end: 1 }, selections };
    const whole = await server.call("nvtx.viewport", request);
    const total_items = itemsOf(whole).length;
    for (const max_items of [0, 3, 6, 50, total_items - 1, total_items]) {
      const { merged, ...bounded } = await server.call("nvtx.viewport", { ...request, max_items });
      const items = itemsOf(bounded);
      assert.ok(items.length <= max_items);
      const omitted_lanes = Math.max(6 - max_items, 0);
      assert.deepEqual(merged, { total_items, returned_items: items.length, omitted_lanes });
      assert.deepEqual(bounded.statistics, whole.statistics);
      if (max_items === total_items) assert.deepEqual(bounded, whole);
      if (omitted_lanes) continue;
      assert.equal(
        items.reduce((sum, item) => sum + (item.merged?.count ?? 1), 0),
        total_items,
      );
    }
  }));

test("real responses have exactly the TypeScript types", () => {
  const responses = [file, training(3), nsysExport()].flatMap((trace) => {
    const own = call("nvtx.catalog", {}, trace);
    const request = { viewport: { start: 0, end: 2 }, selections: selectAll(own) };
    const viewport = (more) => call("nvtx.viewport", { ...request, ...more }, trace);
    return [
      ["Catalog", own],
      ["ViewportRequest", request],
      ["ViewportResponse", viewport({})],
      ["ViewportResponse", viewport({ max_items: 8 })],
    ];
  });
  const errors = pairs.filter(({ response }) => response.error).map(({ response }) => response);
  const check = (values) => {
    const lines = values.map(
      ([type, value], i) => `export const v${i}: contract.${type} = ${JSON.stringify(value)};`,
    );
    const source = scratchFile(
      "check.ts",
      ['import type * as contract from "./contract";', ...lines].join("\n"),
    );
    fs.copyFileSync(types, path.join(path.dirname(source), "contract.ts"));
    const options = ["--strict", "--noEmit", "--target", "es2022", "--types", "", "check.ts"];
    return spawnSync(path.join(root, "node_modules/.bin/tsc"), options, {
      cwd: path.dirname(source),
      encoding: "utf8",
    });
  };
  const sound = check([...responses, ...errors.map((error) => ["ViewportError", error])]);
  assert.equal(sound.status, 0, sound.stdout);
  assert.match(check([["Catalog", { ...catalog, extra: 1 }]]).stdout, /extra/);
});
