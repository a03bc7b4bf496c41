// Moving about any chart of time against rows.

import type { Command } from "../shell/command.ts";
import type { TimeChart } from "./time-chart.ts";

const ZOOM_STEP = Math.SQRT2;
const PAN_STEP = 96;
const SCROLL_STEP = 48;

export function navigationCommands(
  chart: TimeChart,
  zoomToSelection: () => Promise<void>,
): Command[] {
  const { navigator, tab } = chart;
  const page = (): number => navigator.area.height * 0.9;
  const zoom = (title: string, keys: string[], x: number, y: number): Command => ({
    group: "Zoom",
    title,
    keys,
    run: () => navigator.zoom(ZOOM_STEP ** x, ZOOM_STEP ** y),
  });
  const move = (title: string, keys: string[], run: () => void): Command => ({
    group: "Move",
    title,
    keys,
    run,
  });
  return [
    { ...zoom("Zoom in", ["KeyW", "+", "="], 1, 1), gesture: "Ctrl+wheel, pinch" },
    zoom("Zoom out", ["KeyS", "-"], -1, -1),
    zoom("Zoom time in", ["Ctrl+ArrowRight"], 1, 0),
    zoom("Zoom time out", ["Ctrl+ArrowLeft"], -1, 0),
    zoom("Zoom rows in", ["Ctrl+ArrowUp"], 0, 1),
    zoom("Zoom rows out", ["Ctrl+ArrowDown"], 0, -1),
    { group: "Zoom", title: "Fit the whole trace", keys: ["0"], run: () => chart.fitWhole() },
    {
      group: "Zoom",
      title: "Zoom to the selection",
      keys: ["Z"],
      run: () => tab.app.attempt(tab.inTurn(zoomToSelection)),
    },
    { group: "Zoom", title: "Reset rows to 100%", run: () => navigator.resetZoom("y") },
    { group: "Move", title: "Pan", gesture: "drag, Shift+wheel" },
    { group: "Move", title: "Scroll", gesture: "wheel" },
    move("Pan left", ["KeyA", "ArrowLeft"], () => navigator.pan(-PAN_STEP, 0)),
    move("Pan right", ["KeyD", "ArrowRight"], () => navigator.pan(PAN_STEP, 0)),
    move("Scroll up", ["ArrowUp"], () => navigator.scroll(-SCROLL_STEP)),
    move("Scroll down", ["ArrowDown"], () => navigator.scroll(SCROLL_STEP)),
    move("Page up", ["PageUp"], () => navigator.scroll(-page())),
    move("Page down", ["PageDown"], () => navigator.scroll(page())),
    ...(tab.app.link ? [{ group: "Move", title: "Undo a jump", gesture: "Back, Alt+Left" }] : []),
  ];
}
