// The functions of a folder, the hottest first.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { boundTo, TextField } from "../widgets/fields.tsx";
import { counted, grouped } from "../widgets/format.ts";
import type { Board } from "./board.ts";
import { goToFunction } from "./moves.ts";
import type { FunctionEntry } from "./replies.ts";

const LISTED_LIMIT = 200;

function figureOf({ samples, code_size, phases }: FunctionEntry): string {
  if (samples > 0) return counted(samples, "sample");
  return code_size > 0 ? counted(code_size, "byte") : counted(phases, "phase");
}

export function FunctionList({ board }: { board: Board }): JSX.Element | null {
  const { program, functionName } = board.state;
  const filter = useSignal("");
  const functions = program.value?.functions ?? [];
  if (functions.length < 2) return null;
  const listed = functions
    .filter(({ name, file }) =>
      `${name} ${file}`.toLowerCase().includes(filter.value.toLowerCase()),
    )
    .sort((left, right) => right.samples - left.samples);
  return (
    <details class="functions" open>
      <summary>{counted(functions.length, "function")}</summary>
      <TextField label="Filter the functions" placeholder="filter" {...boundTo(filter)} />
      <ol aria-label="Functions">
        {listed.slice(0, LISTED_LIMIT).map((entry) => (
          <li key={entry.name}>
            <button
              type="button"
              title={entry.file}
              aria-current={entry.name === functionName.value || undefined}
              onClick={() => goToFunction(board, entry.name)}
            >
              <span>{entry.name}</span>
              <span class="muted">{figureOf(entry)}</span>
            </button>
          </li>
        ))}
        {listed.length > LISTED_LIMIT && (
          <li class="hint">
            and {grouped(listed.length - LISTED_LIMIT)} more that the filter finds
          </li>
        )}
      </ol>
    </details>
  );
}
