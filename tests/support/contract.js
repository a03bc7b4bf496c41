// Holding `call` and the HTTP routes to the viewport contract's worked examples.
import assert from "node:assert/strict";
import { call, run } from "./fermata.js";
import { withServer } from "./server.js";
import { assertSameJson, CONTRACT_ORIGIN, contractExamples } from "./timelines.js";

export function route(server, context, name, request, query = `?query_start=${CONTRACT_ORIGIN}`) {
  const options = request ? { body: JSON.stringify(request) } : { method: "GET" };
  return server.send(`/api/nvtx/contexts/${context}/${name}${query}`, options).response;
}

export async function assertContract(folder) {
  const { file, catalog, pairs } = contractExamples(folder);
  const origin = CONTRACT_ORIGIN;
  assertSameJson(call("nvtx.catalog", { origin }, file), catalog);
  await withServer([file], async (server) => {
    const uuid = "00000000-0000-0000-0000-000000000001";
    assertSameJson((await route(server, uuid, "catalog")).json, catalog);
    for (const { name, request, response } of pairs) {
      const called = run(["call", "nvtx.viewport", JSON.stringify({ ...request, origin }), file]);
      assertSameJson(JSON.parse(called.stdout), response, name);
      assert.equal(called.status, response.error ? 2 : 0);
      const posted = await route(server, "1", "viewport", request);
      assertSameJson(posted.json, response, name);
      assert.equal(posted.status, response.error ? 400 : 200);
    }
  });
}
