import type { JSX } from "preact";
import { FitButton, percentage, ZoomButtons } from "../canvas/zoom-buttons.tsx";
import { grouped } from "../widgets/format.ts";
import type { Board } from "./board.ts";

export function ZoomControls({ board }: { board: Board }): JSX.Element | null {
  const [layout, phase, camera] = [board.layout.value, board.state.phase.value, board.camera.value];
  if (!layout || !phase || !camera) return null;
  return (
    <>
      <span>
        <span class="muted">Shown</span> {grouped(layout.shown)} of {grouped(phase.nodes)}
      </span>
      <ZoomButtons what="the phase" step={Math.SQRT2} zoom={(factor) => board.zoom(factor, factor)}>
        <span class="share">{percentage(camera.scale)}</span>
      </ZoomButtons>
      <FitButton what="phase" fit={() => board.queue(() => board.fit("bounds"))} />
    </>
  );
}
