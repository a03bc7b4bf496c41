import type { JSX } from "preact";
import { keyLabel } from "../shell/command.ts";

function shortened(keys: string[]): string[] {
  return keys.length === 9 && keys[8]?.endsWith("9") ? [`${keys[0]}…9`] : keys;
}

export function Keys({ keys = [] }: { keys?: string[] }): JSX.Element {
  return (
    <span>
      {shortened(keys).map((key) => (
        <kbd key={key}>{keyLabel(key)}</kbd>
      ))}
    </span>
  );
}
