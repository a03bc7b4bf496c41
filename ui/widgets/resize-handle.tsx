import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../canvas/camera.ts";

const KEY_STEP = 16;
export const LARGEST_SIZE = 4000;

interface Props {
  label: string;
  /** Of the parent element, which this resizes. */
  edge: "left" | "right" | "top" | "bottom";
  size: Signal<number>;
  smallest: number;
  largest?: number;
}

export function ResizeHandle(props: Props): JSX.Element {
  const { label, edge, size, smallest, largest = LARGEST_SIZE } = props;
  const grip = useRef<{ position: number; size: number } | null>(null);
  const isAcross = edge === "left" || edge === "right";
  const direction = edge === "left" || edge === "top" ? -1 : 1;
  const positionOf = (event: PointerEvent): number => (isAcross ? event.clientX : event.clientY);
  const resize = (wanted: number): void => {
    size.value = Math.round(clamp(wanted, smallest, largest));
  };
  // The window may allow less than `size` asks for, and a drag starts from what is seen.
  const shownSize = (handle: HTMLElement): number =>
    handle.parentElement?.[isAcross ? "offsetWidth" : "offsetHeight"] ?? size.value;

  return (
    <hr
      class={`resize-handle ${edge}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={isAcross ? "vertical" : "horizontal"}
      aria-valuenow={size.value}
      aria-valuemin={smallest}
      aria-valuemax={largest}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { position: positionOf(event), size: shownSize(event.currentTarget) };
      }}
      onPointerMove={(event) => {
        if (grip.current)
          resize(grip.current.size + direction * (positionOf(event) - grip.current.position));
      }}
      onLostPointerCapture={() => {
        grip.current = null;
      }}
      onKeyDown={(event) => {
        const keys = isAcross ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
        if (!keys.includes(event.key)) return;
        event.preventDefault();
        const step = event.key === keys[0] ? -KEY_STEP : KEY_STEP;
        resize(shownSize(event.currentTarget) + direction * step);
      }}
    />
  );
}
