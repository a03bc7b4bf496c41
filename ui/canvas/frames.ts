// Shares the frames out among the canvases. When a trace first appears they all need painting at
// once, which in one frame would keep input waiting.

const BUDGET_MILLISECONDS = 6;

const waiting = new Set<() => void>();
let isAwaitingFrame = false;

function paintSome(): void {
  const start = performance.now();
  isAwaitingFrame = false;
  try {
    for (const paint of waiting) {
      waiting.delete(paint);
      paint();
      if (performance.now() - start > BUDGET_MILLISECONDS) break;
    }
  } finally {
    awaitFrame();
  }
}

function awaitFrame(): void {
  if (isAwaitingFrame || waiting.size === 0) return;
  isAwaitingFrame = true;
  requestAnimationFrame(paintSome);
}

/** In the next frame that has time for it; once, however often it is asked for until then. */
export function paintSoon(paint: () => void): void {
  waiting.add(paint);
  awaitFrame();
}
