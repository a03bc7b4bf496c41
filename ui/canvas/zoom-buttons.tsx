// For the status bar.
import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** As in "Zoom time in". */
  what: string;
  step: number;
  zoom(factor: number): void;
  /** The scale, which stands between the buttons. */
  children?: ComponentChildren;
}

export function ZoomButtons({ what, step, zoom, children }: Props): JSX.Element {
  return (
    <span class="zoom">
      <button type="button" aria-label={`Zoom ${what} out`} onClick={() => zoom(1 / step)}>
        −
      </button>
      {children}
      <button type="button" aria-label={`Zoom ${what} in`} onClick={() => zoom(step)}>
        +
      </button>
    </span>
  );
}

export function FitButton({ what, fit }: { what: string; fit(): void }): JSX.Element {
  return (
    <button type="button" title={`Fit the whole ${what} (0)`} onClick={fit}>
      Fit
    </button>
  );
}

export function percentage(share: number): string {
  const percent = share * 100;
  if (percent < 1e-5) return `${percent.toExponential(0)}%`;
  return `${percent >= 10 ? Math.round(percent) : Number(percent.toPrecision(2))}%`;
}
