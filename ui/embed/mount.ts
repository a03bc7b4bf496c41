// The viewer's place in another page: a shadow root, so that no style passes in or out.
import { packedFonts, packedStyles } from "../web/packed.ts";

/** Within a shadow root, "important" outranks anything that the page says about the host. */
const HOST_STYLES = `
  :host {
    all: initial !important;
    direction: ltr !important;
    display: block !important;
    position: var(--fermata-position) !important;
    left: var(--fermata-left) !important;
    top: var(--fermata-top) !important;
    width: var(--fermata-width) !important;
    height: var(--fermata-height) !important;
    z-index: var(--fermata-layer) !important;
    isolation: isolate !important;
    visibility: inherit !important;
    pointer-events: inherit !important;
    clip-path: var(--fermata-clip) !important;
    /* For a container that has no size of its own. */
    contain: size !important;
    contain-intrinsic-size: 800px 600px !important;
  }
  :host([hidden]) { display: none !important; }
  :host::before, :host::after { content: none !important; }
  .root { position: absolute; inset: 0; outline: none; }
`;
/** Nothing tells of a canvas that is only moved. */
const FOLLOWING_MILLISECONDS = 250;

function place(host: HTMLElement, values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values))
    host.style.setProperty(`--fermata-${name}`, value);
}

function fill(host: HTMLElement, container: HTMLElement): void {
  place(host, {
    position: "relative",
    left: "0",
    top: "0",
    width: "100%",
    height: "100%",
    layer: "auto",
    clip: "none",
  });
  container.append(host);
}

/** How much of its top, right, bottom and left is cut off by boxes that its cover may escape. */
function hiddenEdges(canvas: HTMLCanvasElement): number[] {
  const own = canvas.getBoundingClientRect();
  let depths = [0, 0, 0, 0];
  for (let box = canvas.parentElement; box && box !== document.body; box = box.parentElement) {
    if (getComputedStyle(box).overflow === "visible") continue;
    const { top, left, width } = box.getBoundingClientRect();
    const scale = width / box.offsetWidth;
    const right = left + (box.clientLeft + box.clientWidth) * scale;
    const bottom = top + (box.clientTop + box.clientHeight) * scale;
    const cuts = [top - own.top, own.right - right, own.bottom - bottom, left - own.left];
    depths = depths.map((depth, edge) => Math.max(depth, cuts[edge] ?? 0));
  }
  return depths;
}

/** A canvas can have no children. It keeps its place in the page's layout, and is covered. */
function cover(host: HTMLElement, canvas: HTMLCanvasElement, ended: AbortSignal): void {
  const offset = { left: 0, top: 0 };
  const follow = (): void => {
    const { visibility, opacity } = getComputedStyle(canvas);
    host.hidden = canvas.clientWidth === 0 || visibility !== "visible" || opacity === "0";
    if (host.hidden) return;
    const [wanted, now] = [canvas.getBoundingClientRect(), host.getBoundingClientRect()];
    const scale = wanted.width / canvas.offsetWidth;
    offset.left += (wanted.left - now.left) / scale + canvas.clientLeft;
    offset.top += (wanted.top - now.top) / scale + canvas.clientTop;
    place(host, {
      left: `${offset.left}px`,
      top: `${offset.top}px`,
      width: `${canvas.clientWidth}px`,
      height: `${canvas.clientHeight}px`,
      clip: `inset(${hiddenEdges(canvas)
        .map((depth) => `${depth / scale}px`)
        .join(" ")})`,
    });
  };
  const { position, zIndex } = getComputedStyle(canvas);
  place(host, {
    position: position === "fixed" ? position : "absolute",
    left: "0",
    top: "0",
    layer: zIndex,
  });
  canvas.after(host);
  follow();
  const observer = new ResizeObserver(follow);
  observer.observe(canvas);
  const timer = setInterval(follow, FOLLOWING_MILLISECONDS);
  addEventListener("scroll", follow, { capture: true, passive: true, signal: ended });
  ended.addEventListener("abort", () => {
    observer.disconnect();
    clearInterval(timer);
  });
}

/** Resolves to the element to render into. All is undone when `ended` is aborted. */
export async function mountOn(element: HTMLElement, ended: AbortSignal): Promise<HTMLElement> {
  const [styles, hostStyles, fonts] = await Promise.all([
    packedStyles("index.css"),
    new CSSStyleSheet().replace(HOST_STYLES),
    packedFonts(),
  ]);
  ended.throwIfAborted();
  const host = document.createElement("fermata-viewer");
  const shadow = host.attachShadow({ mode: "open" });
  const root = shadow.appendChild(document.createElement("div"));
  root.className = "root";
  shadow.adoptedStyleSheets = [styles, hostStyles];
  for (const font of fonts) document.fonts.add(font);
  if (element instanceof HTMLCanvasElement) cover(host, element, ended);
  else fill(host, element);
  ended.addEventListener("abort", () => {
    host.remove();
    for (const font of fonts) document.fonts.delete(font);
  });
  return root;
}
