// What an embedding page hears. Shapes and names are Xonata's.
import fs from "node:fs";
import { expect, kanata, staircase, test } from "../browser/viewer.js";
import { call, scratchFile } from "../support/fermata.js";
import { Host } from "./host.js";

async function hostWith(viewer, files, options) {
  const host = new Host(viewer);
  await host.show('<canvas id="a" style="width: 1200px; height: 760px"></canvas>');
  await host.start("a", files, options);
  return host;
}

test("trace, selection, progress and error", async ({ viewer }) => {
  const [id, cycle] = ["18446744073709551001", "9007199254740993"];
  const lines = [
    `C= ${cycle}`,
    `I ${id} 0 0`,
    `L ${id} 0 add`,
    `S ${id} 0 F`,
    "C 2",
    `R ${id} 0 1`,
  ];
  const file = kanata("big.log", lines, Array(12).fill("Q 1"));
  const host = await hostWith(viewer, [file]);
  const { type, info } = await host.expectLast("fermata:trace", { info: { complete: true } });
  expect({ type, ...info }).toMatchObject({
    type: "info",
    id: 1,
    name: "big.log",
    count: 1,
    flushed: 1,
    warning_count: 12,
    symbols: ["0", "F"],
    bytes: fs.statSync(file).size,
  });
  expect([info.warnings.length, info.warnings[0]]).toEqual([
    10,
    expect.stringMatching(/^line 8: /),
  ]);
  expect((await host.heard("fermata:trace")).at(-1)).toContain(
    `"first_cycle":${cycle},"last_cycle":9007199254740995`,
  );

  await host.use("a", "navigate", 1, id);
  await host.expectLast("fermata:selection", { trace: 1, op_id: id });
  const { message } = await host.use("a", "navigate", 1, "5");
  await host.expectLast("fermata:error", { trace: 1, message });

  await viewer.page.getByRole("button", { name: "Search" }).click();
  await viewer.page.keyboard.type("add");
  await host.expectLast("fermata:progress", {
    type: "search_progress",
    trace: 1,
    total: 1,
    progress: 1,
    done: true,
  });

  await host.open("a", scratchFile("letter.txt", "Dear reader,\n"));
  await host.expectLast("fermata:error", {
    trace: 2,
    message: expect.stringMatching(/^letter.txt: unknown format/),
  });
});

test("every event of a query, under Xonata's prefix", async ({ viewer, page }) => {
  const file = staircase(3000);
  const query = "from=F -> to=X; label=wait; row_pad=1";
  const hitsOf = (params) =>
    call("trace.query", { query, ...params }, file).results.map(
      ({ index, elapsed, source, target }) => ({ index, elapsed, source, target }),
    );
  const host = await hostWith(viewer, [file], { eventPrefix: "xonata:" });
  const expectLast = (name, members) =>
    host.expectLast(`xonata:filter_${name}`, { trace: 1, ...members });
  const run = async (text) => {
    await viewer.query.getByLabel("Query text").fill(text);
    await page.keyboard.press("Enter");
  };
  await page.getByRole("button", { name: "Query" }).click();

  await run("phase=X & colour=red");
  await expectLast("error", { generation: 1, message: expect.stringContaining("at byte 11") });

  await run(query);
  const [generation, options] = [2, { label: "wait", span: "both", row_pad: "1" }];
  await expectLast("progress", {
    generation,
    total: "2998",
    skipped: "0",
    progress: 1,
    done: true,
    options,
  });
  await expectLast("results", { generation, start: "0", hits: hitsOf({}) });
  await viewer.query.getByRole("button", { name: /next page/i }).click();
  await expectLast("results", { generation, start: "100", hits: hitsOf({ offset: 100 }) });

  await viewer.query.getByRole("button", { name: /^Elapsed/ }).click();
  const { revision } = await expectLast("sort_progress", { generation, total: "2998", done: true });
  await expectLast("sorted_results", {
    type: "sorted_filter_results",
    generation,
    revision,
    start: "0",
    hits: hitsOf({ sort: "longest" }),
  });

  await viewer.query.getByRole("button", { name: "Draw", exact: true }).click();
  await expectLast("drawn", { generation, options });
  const near = await expectLast("drawing", { generation, hits: { 0: hitsOf({})[0] } });
  expect(near.hits).toEqual(hitsOf({ limit: near.visible }));
  expect(near.hits.length).toBeLessThan(20);
  await viewer.command("fit the whole");
  await expectLast("drawing", { visible: "2998", hits: { length: 2048 } });

  await viewer.query.getByRole("combobox", { name: "From instruction" }).fill("a2999");
  await expectLast("suggestions", {
    field: "instruction",
    values: ["3edc: addi a2999"],
    done: true,
  });
  expect(await host.heard("fermata:trace")).toEqual([]);
});
