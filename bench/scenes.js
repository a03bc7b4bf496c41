// A scene in the middle of a trace at every power-of-two zoom, with no decoded page in the cache.
// The spill file may well be in the system's cache, as it is after any load.
import { large, medium } from "./lib/inputs.js";
import { least, median, row } from "./lib/measure.js";
import { startTimer } from "./lib/timer.js";
import { everyZoom, FRAME_MILLISECONDS, windowAround } from "./lib/windows.js";

const REPEATS = 15;

async function planScenes(timer, trace) {
  const { reply: view } = await timer.ask("ui.view", { trace });
  const { reply: middle } = await timer.ask("trace.locate", { trace, row: view.rows >> 1 });
  return everyZoom(view).map((zoom) => ({
    zoom,
    params: { trace, ...windowAround(view, middle, zoom) },
    times: [],
  }));
}

/** Each zoom's times are reduced to one first, so that a single hiccup decides nothing. */
function slowest(scenes, reduce) {
  const reduced = scenes.map(({ zoom, times }) => ({ zoom, time: reduce(times) }));
  return reduced.sort((left, right) => right.time - left.time)[0];
}

function describe(scenes) {
  const { zoom, time } = slowest(scenes, median);
  return `${time.toFixed(2)} ms at 1/${2 ** zoom}`;
}

function rowsFor(baseline, subject) {
  const time = (reduce) => slowest(subject, reduce).time;
  const ratio = (reduce) => time(reduce) / slowest(baseline, reduce).time;
  return [
    row("Slowest cold scene of 1 GB, over that of 100 MB", 2, "x", {
      median: ratio(median),
      best: ratio(least),
      detail: `${describe(subject)} against ${describe(baseline)}; ${REPEATS} turns`,
    }),
    row("Slowest cold scene of 1 GB", FRAME_MILLISECONDS, " ms", {
      median: time(median),
      best: time(least),
      detail: `${subject.length} zooms at 1920x1080`,
    }),
  ];
}

export default async function measure() {
  const timer = startTimer([medium(), large()]);
  const baseline = await planScenes(timer, "1");
  const subject = await planScenes(timer, "2");
  for (let turn = 0; turn < REPEATS; turn++) {
    for (const { params, times } of [...baseline, ...subject]) {
      times.push((await timer.ask("ui.scene", params)).nanoseconds / 1e6);
    }
  }
  timer.stop();
  return rowsFor(baseline, subject);
}
