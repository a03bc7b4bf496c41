// What text in the palette can mean in a timeline. Times count from the start, as in "1.5 ms".

import { aimed } from "../canvas/camera.ts";
import type { Jump } from "../shell/kind.ts";
import type { ChartState } from "./chart-state.ts";
import { zoomToSelection } from "./moves.ts";

const TIME = /^[\d.]+\s*(ns|us|µs|ms|s)$/;

async function timeOf(chart: ChartState, time: string): Promise<bigint> {
  return BigInt((await chart.tab.locate({ time })).time);
}

async function goToTime(chart: ChartState, text: string): Promise<void> {
  const time = await timeOf(chart, text);
  const { camera, navigator } = chart;
  const { x, width } = navigator.area;
  if (time > chart.whole().end) throw new Error("the trace has ended by then");
  chart.tab.app.beforeJump();
  navigator.flyTo(aimed(camera, time, camera.row, { x: x + width / 2, y: 0 }));
}

async function selectSpan(chart: ChartState, first: string, end: string): Promise<void> {
  chart.selectBetween(await timeOf(chart, first), await timeOf(chart, end));
  if (!chart.span.value) throw new Error("a span must end after it starts");
  await zoomToSelection(chart);
}

export function timelineJumps(chart: ChartState, text: string): Jump[] {
  const times = text
    .replace(/^@/, "")
    .split(":")
    .map((time) => time.trim());
  const [first = "", end] = times;
  if (times.length > 2 || !times.every((time) => TIME.test(time))) return [];
  if (!end) return [{ title: `Go to ${first}`, go: () => goToTime(chart, first) }];
  return [
    { title: `Select the span from ${first} to ${end}`, go: () => selectSpan(chart, first, end) },
  ];
}
