import { paint } from "../canvas/paint.ts";
import { NO_SHIFT, Scene } from "../canvas/scene.ts";
import type { Params } from "../engine/engine.ts";
import { saveFile } from "./files.ts";
import type { Tab } from "./tab.ts";

/** Enough for a slide or a paper, whatever the screen. */
const PNG_DENSITY = 2;

async function png(tab: Tab, bytes: ArrayBuffer): Promise<Blob> {
  const scene = new Scene(bytes);
  const canvas = document.createElement("canvas");
  paint(
    canvas,
    { scene, shift: NO_SHIFT, size: scene.size, colors: tab.app.theme.colors },
    PNG_DENSITY,
  );
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("the browser cannot make a picture this large");
  return blob;
}

/** What is in sight, as a figure with its labels, legend, drawings and notes. */
export async function saveView(tab: Tab, format: "svg" | "png"): Promise<void> {
  const params = { ...tab.view.value?.figureParams(), theme: tab.app.theme.name.value };
  const bytes = await tab.bytes(format === "svg" ? "trace.figure" : "ui.figure", params);
  saveFile(`${tab.name}.${format}`, format === "svg" ? new Blob([bytes]) : await png(tab, bytes));
}

/** One of the kind's other views, as SVG. `name` goes into the file's. */
export function saveFigure(tab: Tab, name: string, params: Params): void {
  const drawn = tab.bytes("trace.figure", { ...params, theme: tab.app.theme.name.value });
  tab.app.attempt(drawn.then((bytes) => saveFile(`${tab.name}.${name}.svg`, new Blob([bytes]))));
}
