import type { JSX } from "preact";
import type { LegendEntry } from "../engine/replies.ts";

interface Props {
  entries: LegendEntry[];
  hasMore: boolean;
  colors: string[];
}

export function Legend({ entries, hasMore, colors }: Props): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      {entries.map(({ name, slot }) => (
        <li key={`${slot} ${name}`}>
          <span class="swatch" style={{ background: colors[slot] }} />
          {name}
        </li>
      ))}
      {hasMore && <li>and more</li>}
    </ul>
  );
}
