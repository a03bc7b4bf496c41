import { nsysExport, training } from "../support/timelines.js";
import { expect, test } from "./viewer.js";

const MICROSECOND = 1000;
// With nothing folded: trainer, main (3), worker, marks, the counter (2), the GPU, its stream.
const ROWS = { step: 1.5, forward: 2.5, counter: 7.5, stream: 9.5 };

function partsOf(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  return {
    lanes: region("Lanes"),
    profile: region("Profile"),
    picker: region("Domains"),
  };
}

test("ranges are inspected, followed to their kernels, found and annotated", async ({
  viewer,
  page,
}) => {
  const canvas = viewer.timeline;
  await viewer.open(training());
  const at = (time, row) => viewer.pointOf(time * MICROSECOND, row, canvas);
  await page.mouse.move(...(await at(350, ROWS.counter)));
  await expect(page.getByRole("tooltip")).toContainText("memory usedValue13");
  await page.mouse.click(...(await at(320, ROWS.forward)));
  await expect(viewer.inspector).toContainText(
    /Duration20.00 µs.*GPU time30.00 µs.*batch3.*\[8,3\]/,
  );

  await page.keyboard.press("Shift+ArrowDown");
  await expect(viewer.inspector).toContainText("cudaLaunchKernel");
  await viewer.inspector.getByRole("button", { name: "launches" }).click();
  await expect(viewer.status).toContainText("selected: gemm at 340.0 µs");
  await page.keyboard.press("z");
  await expect(page.getByTitle("In sight")).toHaveText(/^6\d.\d\d µs/);

  await page.keyboard.press("f");
  await viewer.search.getByLabel("Search for").fill("op_id = 1");
  await expect(viewer.search).toContainText("11 matches");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(viewer.status).toContainText("selected: step, op_id = 10 at 1.000 ms");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+C");
  await page.getByLabel("Comment", { exact: true }).fill("slow here");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Comment editor")).toBeHidden();
  const before = await viewer.view();
  await viewer.reload();
  expect(await viewer.view()).toEqual(before);
  expect(await viewer.svg()).toMatch(/step, op_id = 10.*slow here/s);
});

test("groups fold, lanes are pinned, categories are chosen, and a jump undoes that", async ({
  viewer,
  page,
}) => {
  const { lanes, picker } = partsOf(page);
  await viewer.open(training());
  const rows = lanes.locator(".rows").getByRole("listitem");
  await expect(rows).toHaveCount(10);
  await lanes.getByRole("button", { name: "main", exact: true }).click();
  await expect(rows).toHaveCount(8);
  await lanes.getByRole("button", { name: "Pin stream 7" }).click();
  await expect(lanes.getByRole("list", { name: "Pinned lanes" })).toHaveText("stream 7");

  await page.keyboard.press("h");
  await picker.getByLabel("user").uncheck();
  await picker.getByLabel("uncategorised").uncheck();
  const svg = await viewer.svg();
  expect(svg).not.toMatch(/prefetch|>st[^r]/);
  expect(svg.match(/>stream 7</g)).toHaveLength(2);
  await picker.getByLabel("trainer", { exact: true }).uncheck();
  await expect(rows).toHaveCount(2);
  await expect.poll(() => page.url()).toMatch(/hidden=.*folded=.*pinned=/);

  await page.getByRole("button", { name: "Anomalies 1" }).click();
  await expect(page.getByRole("region", { name: "Anomalies" })).toContainText(
    "Pops without a push1",
  );
  await page.keyboard.press("f");
  await viewer.search.getByLabel("Search for").fill("forward");
  await page.keyboard.press("Enter");
  await expect(rows).toHaveCount(10);
});

test("the profile follows the span, and leads to ranges; two runs are compared", async ({
  viewer,
  page,
}) => {
  const { profile } = partsOf(page);
  const canvas = viewer.timeline;
  await viewer.open(training(), training(20, 1, "unslowed.json"));
  const rows = profile.locator("tbody tr");
  const button = (name) => profile.getByRole("button", { name, exact: true });
  await page.keyboard.press("e");
  await profile.getByLabel("Fold numeric suffixes").check();
  await expect(rows.first()).toContainText("step201.230 ms830.0 µs600.0 µs");
  await page.getByRole("button", { name: "Domains" }).click();
  await page.getByRole("region", { name: "Domains" }).getByLabel("user").uncheck();
  await expect(rows.first()).toContainText("gemm");
  await page.getByRole("button", { name: "Show all" }).click();
  await page.keyboard.press("Escape");
  await button("step").click();
  await expect(viewer.status).toContainText("selected: step, op_id = 7");
  await expect(rows.first()).toHaveAttribute("aria-current", "true");
  expect(await viewer.svg()).toContain('fill-opacity="0.22"');
  await button("Incomplete").click();
  await expect(rows.first()).toContainText("prefetch");

  const [[left], [right], { y }] = await Promise.all([
    viewer.pointOf(95 * MICROSECOND, 0, canvas),
    viewer.pointOf(295 * MICROSECOND, 0, canvas),
    canvas.boundingBox(),
  ]);
  await viewer.drag([left, y + 10], [right, y + 10]);
  await button("Top-down").click();
  await expect(rows).toContainText(["step120.0 µs", "forward40.00 µs", "gemm"]);
  await button("Callees of forward").click();
  await expect(rows.nth(2)).toContainText("cudaLaunchKernel");
  await button("Bottom-up").click();
  await button("Callers of cudaLaunchKernel").click();
  await expect(rows.last()).toContainText("forward10.00 µs");

  await button("Flame graph").click();
  await profile.getByRole("img", { name: "Flame graph" }).click({ position: { x: 20, y: 50 } });
  await expect(profile).toContainText(/Total 40.00 µs.*forward/);
  await expect(viewer.status).toContainText("selected: forward");

  const dimmed = async () => {
    const svg = await viewer.download(() => button("Save as SVG").click());
    return [...`${svg}`.matchAll(/fill-opacity="0.22"[^>]*>\s*<text[^>]*>(\w+)/g)].map(
      ([, name]) => name,
    );
  };
  expect(await dimmed()).toEqual([]);
  await page.keyboard.press("f");
  await viewer.search.getByLabel("Search for").fill("forward");
  await viewer.press("Escape");
  expect(await dimmed()).toEqual(["step", "cudaLaunchKernel"]);

  await page.keyboard.press("x");
  const compared = page.getByRole("region", { name: "Compare" }).locator("tbody tr").first();
  await expect(compared).toContainText("step1.230 ms1.200 ms-30.00 µs");
});

test("an Nsight Systems export shows its calls and streams", async ({ viewer, page }) => {
  await viewer.open(nsysExport());
  await expect(partsOf(page).lanes).toContainText(/python · pid 8.*CUDA API.*GPU 0stream 7GPU 1/);
  await page.keyboard.press("Shift+ArrowDown");
  await expect(viewer.inspector).toContainText(/first.*GPU time100 ns/);
});
