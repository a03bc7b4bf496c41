import type { ReadonlySignal } from "@preact/signals";
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Params } from "../engine/engine.ts";
import type { Report } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { Tooltip } from "../shell/tooltip.tsx";
import { useFollowed } from "../widgets/hooks.ts";
import type { Point, Size } from "./scene.ts";

interface Props {
  tab: Tab;
  canvas: { pointer: ReadonlySignal<Point | null>; size: ReadonlySignal<Size | null> };
  /** What to tell of, if anything. Both may read signals, not props. */
  hit(): string | undefined;
  params?(): Params;
}

export function HoverTip({ tab, canvas, hit, params }: Props): JSX.Element | null {
  const hovered = useComputed(hit);
  const report = useFollowed(tab, () => {
    const asked = { ...params?.(), hit: hovered.value, brief: true };
    return asked.hit ? () => tab.call<Report>("ui.inspect", asked) : null;
  });
  const [point, room] = [canvas.pointer.value, canvas.size.value];
  return hovered.value && report && point && room ? (
    <Tooltip report={report} point={point} room={room} />
  ) : null;
}
