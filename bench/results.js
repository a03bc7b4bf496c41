// Living with a scan, and with every phase of 1 GB as a result: memory, and the time for a scene.
import { executable } from "../tests/support/fermata.js";
import { withServer } from "../tests/support/server.js";
import { large } from "./lib/inputs.js";
import { least, median, peakOfCommand, peakOfServer, row } from "./lib/measure.js";
import { everyZoom, FRAME_MILLISECONDS, windowAround } from "./lib/windows.js";

const EVERY_PHASE = "phase=*";
const PLACES_LISTED = 200;
const PANS = 300;
const REPEATS = 9;

async function millisecondsOfScene(server, params) {
  const started = performance.now();
  await server.call("ui.scene", { ...params, wait: false });
  return performance.now() - started;
}

/** A row at a time, at 100%. Whenever the scan ends, another is started. */
async function panDuringScan(server, view, middle) {
  const times = [];
  for (let scan = 0; times.length < PANS; scan++) {
    const search = { pattern: `[g-z]{${20 + scan}}`, regex: true, limit: 0, wait: false };
    while (times.length < PANS && !(await server.call("trace.search", search)).done) {
      const place = { ...middle, row: middle.row + times.length };
      times.push(await millisecondsOfScene(server, windowAround(view, place, 0)));
    }
  }
  const detail = `the slowest of ${PANS} took ${Math.max(...times).toFixed(1)} ms`;
  return { median: median(times), best: least(times), detail };
}

async function slowestDrawing(server, view, middle) {
  const { count } = await server.call("trace.query", { query: EVERY_PHASE });
  const zooms = [];
  for (const zoom of everyZoom(view)) {
    const params = { ...windowAround(view, middle, zoom), query: EVERY_PHASE };
    const times = [];
    while (times.length < REPEATS) times.push(await millisecondsOfScene(server, params));
    const detail = `${count.toLocaleString("en")} results, at 1/${2 ** zoom}`;
    zooms.push({ median: median(times), best: least(times), detail });
  }
  return zooms.sort((left, right) => right.median - left.median)[0];
}

async function peakOfSorting(server) {
  const sorted = { query: EVERY_PHASE, sort: "longest" };
  const started = performance.now();
  const { count } = await server.call("trace.query", sorted);
  const seconds = (performance.now() - started) / 1000;
  for (let place = 0; place < PLACES_LISTED; place++) {
    const offset = Math.floor((count * place) / PLACES_LISTED);
    await server.call("trace.query", { ...sorted, offset });
  }
  const detail = `sorted in ${seconds.toFixed(1)} s, then read at ${PLACES_LISTED} places`;
  return { median: peakOfServer(server), detail };
}

function peakOfPrinting() {
  const started = performance.now();
  const words = [executable, "query", EVERY_PHASE, "--sort", "longest", "--csv", large()];
  const { mebibytes, stdout } = peakOfCommand('$MEASURED "$@" | wc -l', words);
  const seconds = (performance.now() - started) / 1000;
  const detail = `${Number(stdout).toLocaleString("en")} lines in ${seconds.toFixed(0)} s`;
  return { median: mebibytes, detail };
}

async function measureWith(server) {
  const view = await server.call("ui.view");
  const middle = await server.call("trace.locate", { row: view.rows >> 1 });
  const scene = (work, figures) => row(work, FRAME_MILLISECONDS, " ms", figures);
  return [
    scene("A scene over HTTP during a scan", await panDuringScan(server, view, middle)),
    scene("Slowest scene with `phase=*` drawn", await slowestDrawing(server, view, middle)),
    row("Peak memory, `phase=*` drawn, sorted and paged", 256, " MiB", await peakOfSorting(server)),
  ];
}

export default async function measure() {
  return [
    ...(await withServer([large()], measureWith)),
    row("Peak memory, `phase=*` sorted and printed", 256, " MiB", peakOfPrinting()),
  ];
}
