import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useCallback } from "preact/hooks";
import { hasCode, type Params } from "../engine/engine.ts";
import type { Tab } from "../shell/tab.ts";
import { useFollowed, useSize } from "../widgets/hooks.ts";
import type { Picture } from "./paint.ts";
import { NO_SHIFT, Scene, type Size } from "./scene.ts";

/** A scene that fills an element and has no camera. `plan` may read signals, not props. */
export function useStillScene(
  tab: Tab,
  element: RefObject<HTMLElement | null>,
  plan: (size: Size) => Params,
): { scene: ReadonlySignal<Scene | null>; picture(): Picture | null } {
  const size = useSignal<Size | null>(null);
  const scene = useSignal<Scene | null>(null);
  useSize(element, size);
  useFollowed(tab, () => {
    if (!size.value) return null;
    const params = { ...size.value, ...plan(size.value) };
    return async () => {
      try {
        scene.value = new Scene(await tab.bytes("ui.scene", params));
      } catch (error) {
        // What it showed is of something else by now.
        if (hasCode(error, "busy")) scene.value = null;
        throw error;
      }
    };
  });
  const picture = useCallback(
    () =>
      scene.value && {
        scene: scene.value,
        shift: NO_SHIFT,
        size: scene.value.size,
        colors: tab.app.theme.colors,
      },
    [scene, tab],
  );
  return { scene, picture };
}
