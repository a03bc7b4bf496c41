import type { JSX } from "preact";
import { keyLabel } from "../shell/command.ts";

export function Keys({ keys = [] }: { keys?: string[] }): JSX.Element {
  return (
    <span class="keys">
      {keys.map((key) => (
        <kbd key={key}>{keyLabel(key)}</kbd>
      ))}
    </span>
  );
}
