import type { JSX } from "preact";

export function CloseButton({ what, onClose }: { what: string; onClose(): void }): JSX.Element {
  return (
    <button type="button" aria-label={`Close ${what}`} onClick={onClose}>
      ×
    </button>
  );
}
