import type { ReadonlySignal, Signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../canvas/scene.ts";
import type { Followed } from "../engine/latest.ts";

import { scrollIntoSight } from "./scroll.ts";

interface Watcher {
  watch<Answer>(plan: () => (() => Promise<Answer>) | null): Followed<Answer>;
}

/** An answer kept up to date while the component is shown. `plan` may read signals, not props. */
export function useFollowed<Answer>(
  watcher: Watcher,
  plan: () => (() => Promise<Answer>) | null,
): Answer | null {
  const [followed] = useState(() => watcher.watch(plan));
  useEffect(() => followed.stop, [followed]);
  return followed.answer.value;
}

/** Keeps `size` that of the element, and null once it is gone. */
export function useSize(element: RefObject<HTMLElement | null>, size: Signal<Size | null>): void {
  useLayoutEffect(() => {
    const measured = element.current;
    if (!measured) return;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = measured;
      size.value = width > 0 && height > 0 ? { width, height } : null;
    };
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    measure();
    return () => {
      observer.disconnect();
      size.value = null;
    };
  }, [element, size]);
}

/** For a field that takes the focus, with its text selected: at once, and whenever `calls` grows. */
export function useFocusOnCall<Field extends HTMLInputElement | HTMLTextAreaElement>(
  calls: ReadonlySignal<number>,
): RefObject<Field | null> {
  const field = useRef<Field>(null);
  useLayoutEffect(
    () =>
      calls.subscribe(() => {
        field.current?.focus({ preventScroll: true });
        field.current?.setSelectionRange(0, field.current.value.length);
        scrollIntoSight(field.current);
      }),
    [calls],
  );
  return field;
}
