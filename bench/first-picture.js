// From starting `serve` to the first scene with rows in it. The browser's share is not included.
import { pause } from "../tests/support/fermata.js";
import { sceneHasRows } from "../tests/support/scene.js";
import { withServer } from "../tests/support/server.js";
import { large, small } from "./lib/inputs.js";
import { compare, row } from "./lib/measure.js";
import { windowAround } from "./lib/windows.js";

const BUSY = 409;

async function showsRows(server) {
  const { status, json: view } = await server.post("ui.view", { wait: false });
  if (status === BUSY) return false;
  if (view.error) throw new Error(view.message);
  const window = windowAround(view, { row: 0, time: view.first_time }, 0);
  const fromTheCorner = { ...window, row: 0, time_offset: 0, wait: false };
  return sceneHasRows(await server.call("ui.scene", fromTheCorner));
}

function millisecondsToPicture(file) {
  const started = performance.now();
  return withServer([file], async (server) => {
    while (!(await showsRows(server))) await pause(1);
    return performance.now() - started;
  });
}

export default async function measure() {
  const [smallFile, largeFile] = [small(), large()];
  const figures = await compare({
    baseline: () => millisecondsToPicture(smallFile),
    subject: () => millisecondsToPicture(largeFile),
    repeats: 21,
  });
  return [row("First picture of 1 GB, over that of 3 MB", 1.5, "x", figures)];
}
