import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Picture, paint } from "./paint.ts";

interface Props {
  label: string;
  /** Reads signals. The canvas is painted again, once a frame at most, when any of them changes. */
  picture: () => Picture | null;
}

export function SceneCanvas({ label, picture }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let frame = 0;
    const stop = effect(() => {
      const current = picture();
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        if (current && canvas.current) paint(canvas.current, current, devicePixelRatio);
      });
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [picture]);
  return <canvas ref={canvas} role="img" aria-label={label} />;
}
