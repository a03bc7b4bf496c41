// SQLite is fetched only for a database, and an exported page needs none.
import { pathToFileURL } from "node:url";
import { expect, test } from "../browser/viewer.js";
import { output, scratchPath } from "../support/fermata.js";
import { nsysExport, training } from "../support/timelines.js";
import { Host } from "./host.js";

test("an embedded viewer fetches SQLite when it needs it, and says if it cannot", async ({
  viewer,
  page,
}) => {
  const host = new Host(viewer);
  let fetches = 0;
  await page.route("**/sqlite3.wasm", (route) =>
    ++fetches > 1 ? route.continue() : route.abort(),
  );
  await host.show(`<div id="a"></div>`);
  await host.start("a", [training()]);
  expect((await host.use("a", "call", "trace.summary")).kernels).toBe(20);
  expect(fetches).toBe(0);

  const summaryOfDatabase = async () =>
    host.use("a", "call", "trace.summary", { trace: await host.open("a", nsysExport()) });
  expect((await summaryOfDatabase()).message).toContain("sqlite3.wasm cannot be fetched");
  expect((await summaryOfDatabase()).launch_kernel_pairs).toBe(2);
  expect((await summaryOfDatabase()).launch_kernel_pairs).toBe(2);
  expect(fetches).toBe(2);
});

test("an exported page shows a database", async ({ viewer, page, context }) => {
  const file = scratchPath("report.html");
  output(["export", nsysExport(), "-o", file]);
  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await viewer.ready();
  await expect(page.getByRole("region", { name: "Lanes" })).toContainText("GPU 1");
});
