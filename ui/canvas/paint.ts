import { type Item, type Scene, Shape, type Shift, type Size, Style } from "./scene.ts";

/** As in ui/styles/fonts.css. */
export const FONT_FAMILY = "Fermata Mono";

// The same as in src/scene/svg.h, so that figures and the page set text alike.
const BASELINE_DROP = 0.36;
const BACKGROUND_SLOT = 0;
const LONGEST_TEXT_WIDTH = 1000;

/** Paints in device pixels with every edge on a whole one, so lines are crisp at any density. */
class Painter {
  private slot = -1;
  private fontSize = 0;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly colors: string[],
    private readonly density: number,
  ) {
    context.lineWidth = Math.max(Math.floor(density), 1);
    // Else letters may be rounded up to whole pixels, and text outgrows what the engine fitted it to.
    context.textRendering = "geometricPrecision";
  }

  setInk(slot: number, opacity: number): void {
    this.context.globalAlpha = opacity;
    if (slot === this.slot) return;
    this.slot = slot;
    this.context.fillStyle = this.colors[slot] ?? "";
    this.context.strokeStyle = this.colors[slot] ?? "";
  }

  rectangle({ x, y, width, height }: Item): void {
    const left = Math.round(x * this.density);
    const top = Math.round(y * this.density);
    const right = Math.round((x + width) * this.density);
    const bottom = Math.round((y + height) * this.density);
    this.context.fillRect(left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
  }

  line(item: Item): void {
    const { context, density } = this;
    const middle = (edge: number): number => Math.round(edge) + context.lineWidth / 2;
    const x = item.width === 0 ? middle(item.x * density) : item.x * density;
    const y = item.height === 0 ? middle(item.y * density) : item.y * density;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + item.width * density, y + item.height * density);
    context.stroke();
  }

  text(item: Item, text: string): void {
    const { context, density } = this;
    if (item.height !== this.fontSize) {
      this.fontSize = item.height;
      context.font = `${item.height * density}px "${FONT_FAMILY}", monospace`;
    }
    if (item.style & Style.centered) context.textAlign = "center";
    else context.textAlign = item.style & Style.ending ? "right" : "left";
    const baseline = item.y + item.height * BASELINE_DROP;
    context.fillText(text, Math.round(item.x * density), Math.round(baseline * density));
  }
}

function isOffScreen(item: Item, size: Size): boolean {
  const reachX = item.shape === Shape.text ? LONGEST_TEXT_WIDTH : Math.abs(item.width) + 1;
  const reachY = Math.abs(item.height) + 1;
  return (
    item.x < -reachX ||
    item.y < -reachY ||
    item.x > size.width + reachX ||
    item.y > size.height + reachY
  );
}

export interface Picture {
  scene: Scene;
  shift: Shift;
  size: Size;
  colors: string[];
}

export function paint(canvas: HTMLCanvasElement, picture: Picture, density: number): void {
  const { scene, size } = picture;
  const width = Math.round(size.width * density);
  const height = Math.round(size.height * density);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const context = canvas.getContext("2d");
  if (!context) return;
  const painter = new Painter(context, picture.colors, density);
  painter.setInk(BACKGROUND_SLOT, 1);
  context.fillRect(0, 0, width, height);
  scene.forEach(picture.shift, (item) => {
    if (item.shape === Shape.guide || isOffScreen(item, size)) return;
    painter.setInk(item.slot, item.opacity);
    if (item.shape === Shape.rectangle) painter.rectangle(item);
    else if (item.shape === Shape.line) painter.line(item);
    else painter.text(item, scene.text(item));
  });
}

/** Loads the font. A canvas's first text is slow, and is better paid for before a trace loads. */
export async function preparePainting(): Promise<void> {
  const font = `12px "${FONT_FAMILY}"`;
  await document.fonts.load(font);
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return;
  context.font = font;
  context.fillText("0", 0, 12);
}
