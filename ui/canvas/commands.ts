// Moving about any chart of time against rows.
import type { Command } from "../shell/command.ts";
import type { Navigator } from "./navigator.ts";

const ZOOM_STEP = Math.SQRT2;
const PAN_STEP = 96;
const SCROLL_STEP = 48;

export function navigationCommands(navigator: Navigator): Command[] {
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
    { group: "Zoom", title: "Reset time to 100%", run: () => navigator.resetZoom("x") },
    { group: "Zoom", title: "Reset rows to 100%", run: () => navigator.resetZoom("y") },
    { group: "Move", title: "Pan", gesture: "drag, Shift+wheel" },
    { group: "Move", title: "Scroll along the diagonal", gesture: "wheel" },
    move("Pan left", ["KeyA", "ArrowLeft"], () => navigator.pan(-PAN_STEP, 0)),
    move("Pan right", ["KeyD", "ArrowRight"], () => navigator.pan(PAN_STEP, 0)),
    move("Scroll up", ["ArrowUp"], () => navigator.scroll(-SCROLL_STEP)),
    move("Scroll down", ["ArrowDown"], () => navigator.scroll(SCROLL_STEP)),
    move("Page up", ["PageUp"], () => navigator.scroll(-page())),
    move("Page down", ["PageDown"], () => navigator.scroll(page())),
  ];
}
