import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CodeState } from "./code-state.ts";

/** A routine's scroll bar, which shows where its heat is. */
export function HeatStrip({ code, controls }: { code: CodeState; controls: string }): JSX.Element {
  const { strip, line_count: count = 1 } = code.outline.value ?? {};
  const { colors } = code.lens.tab.app.theme;
  const [top, rows] = [code.top.value, code.rowCount.value];
  const percent = (share: number): string => `${Math.min(share, 1) * 100}%`;
  const bands = useMemo(
    () =>
      strip?.map(
        (slot, band) =>
          slot > 0 && (
            <i
              key={band}
              style={{
                top: percent(band / strip.length),
                height: percent(1 / strip.length),
                zIndex: slot,
                background: colors[slot],
              }}
            />
          ),
      ),
    [strip, colors],
  );
  function follow(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { y, height } = event.currentTarget.getBoundingClientRect();
    code.scrollTo(((event.clientY - y) / height) * count - rows / 2);
  }
  return (
    <div
      class="heat-strip"
      role="scrollbar"
      tabIndex={0}
      aria-label={`Heat of ${code.name}`}
      aria-controls={controls}
      aria-orientation="vertical"
      aria-valuemin={0}
      aria-valuemax={count}
      aria-valuenow={Math.round(top)}
      onPointerDown={follow}
      onPointerMove={follow}
    >
      {bands}
      <div
        class="thumb"
        style={{ "--top": percent(top / count), "--height": percent(rows / count) }}
      />
    </div>
  );
}
