import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { paintSoon } from "./frames.ts";
import { type Picture, paint } from "./paint.ts";

interface Props {
  label: string;
  /** Reads signals. The canvas is painted again, once a frame at most, when any of them changes. */
  picture: () => Picture | null;
}

export function SceneCanvas({ label, picture }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let current: Picture | null = null;
    const repaint = (): void => {
      if (current && canvas.current) paint(canvas.current, current, devicePixelRatio);
    };
    return effect(() => {
      current = picture();
      paintSoon(repaint);
    });
  }, [picture]);
  return <canvas ref={canvas} role="img" aria-label={label} />;
}
