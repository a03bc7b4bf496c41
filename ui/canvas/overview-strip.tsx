import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX, TargetedPointerEvent, TargetedWheelEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Params } from "../engine/engine.ts";
import type { Preferences } from "../shell/preferences.ts";
import type { Tab } from "../shell/tab.ts";
import { clamp } from "./camera.ts";
import { pointIn } from "./gestures.ts";
import type { Point } from "./scene.ts";
import { SceneCanvas } from "./scene-canvas.tsx";
import { useStillScene } from "./still-scene.ts";

interface Props {
  tab: Tab;
  label: string;
  /** Of the scene. It may read signals. */
  plan(): Params;
  /** While the pointer is down, with its place from 0 to 1 across and down. */
  goTo(share: Point): void;
  onWheel?(event: TargetedWheelEvent<HTMLElement>): void;
  /** The mark of what is in sight. */
  children: ComponentChildren;
}

/** The whole trace in small, with what has been found and noted. */
export function OverviewStrip({ tab, label, plan, goTo, onWheel, children }: Props): JSX.Element {
  const strip = useRef<HTMLDivElement>(null);
  const { picture } = useStillScene(tab, strip, () => ({
    view: "overview",
    ...plan(),
    search: tab.search.finder.overlay,
    notes: tab.notes.list.value.length > 0,
  }));

  function follow(event: TargetedPointerEvent<HTMLElement>): void {
    const element = event.currentTarget;
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { x, y } = pointIn(element, event);
    goTo({ x: clamp(x / element.clientWidth, 0, 1), y: clamp(y / element.clientHeight, 0, 1) });
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    tab.app.beforeJump();
    follow(event);
  }

  return (
    <div class="strip" ref={strip} onWheel={onWheel} onPointerDown={press} onPointerMove={follow}>
      <SceneCanvas label={label} picture={picture} />
      {children}
    </div>
  );
}

export function isOverviewShown(preferences: Preferences): Signal<boolean> {
  return preferences.get("overview", true);
}
