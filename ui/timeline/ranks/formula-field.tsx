import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { placeBelowField } from "../../find/suggesting-field.tsx";
import type { Extent } from "../chart-state.ts";

const OFFERED_LIMIT = 8;

interface Props {
  extent: Extent;
  value: string;
  isWrong: boolean;
  onEdit(text: string): void;
  /** On Enter. */
  onKeep(): void;
}

/** The names that the word before the caret could become. Functions wait for a first letter. */
function completions({ variables, functions }: Extent, word: string): Extent["variables"] {
  const builtIn = word ? functions.map((name) => ({ name, meaning: "", is_counter: false })) : [];
  return [...variables, ...builtIn]
    .filter(({ name }) => name !== word && name.toLowerCase().startsWith(word.toLowerCase()))
    .slice(0, OFFERED_LIMIT);
}

export function FormulaField({ extent, value, isWrong, onEdit, onKeep }: Props): JSX.Element {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  /** Null while nothing is offered. */
  const caret = useSignal<number | null>(null);
  const chosen = useSignal(-1);
  const before = value.slice(0, caret.value ?? 0);
  const [word] = /[\w.]*$/.exec(before) ?? [""];
  const offered = caret.value === null || /\)\s*$/.test(before) ? [] : completions(extent, word);

  function offerAt(place: number | null): void {
    caret.value = place;
    chosen.value = -1;
  }
  function take(name: string): void {
    const field = input.current;
    if (!field) return;
    field.setRangeText(name, before.length - word.length, before.length, "end");
    onEdit(field.value);
    offerAt(null);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const taken = offered[event.key === "Tab" && word ? Math.max(chosen.value, 0) : chosen.value];
    if (step && offered.length > 0) {
      chosen.value = (Math.max(chosen.value + step, -1) + offered.length) % offered.length;
    } else if (step) {
      offerAt(input.current?.selectionStart ?? 0);
    } else if ((event.key === "Enter" || event.key === "Tab") && taken) {
      take(taken.name);
    } else if (event.key === "Enter" || (event.key === "Escape" && offered.length > 0)) {
      offerAt(null);
      if (event.key === "Enter") onKeep();
    } else {
      if (!["Shift", "Control", "Alt", "Meta"].includes(event.key)) offerAt(null);
      return;
    }
    event.preventDefault();
  }

  return (
    <span class="suggesting">
      <input
        ref={input}
        role="combobox"
        aria-label="Formula"
        aria-invalid={isWrong}
        aria-expanded={offered.length > 0}
        aria-controls={id}
        aria-activedescendant={chosen.value < 0 ? undefined : `${id}-${chosen.value}`}
        title={extent.variables.map(({ name, meaning }) => `${name}: ${meaning}`).join("\n")}
        spellcheck={false}
        autocomplete="off"
        value={value}
        onBlur={() => offerAt(null)}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          onEdit(currentTarget.value);
          offerAt(currentTarget.selectionStart);
        }}
      />
      <div
        id={id}
        role="listbox"
        aria-label="Names"
        hidden={offered.length === 0}
        ref={(list) => placeBelowField(list)}
      >
        {offered.map(({ name, meaning }, index) => (
          <div
            key={name}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === chosen.value}
            onMouseDown={(event) => {
              event.preventDefault();
              take(name);
            }}
          >
            {name} <span class="muted">{meaning}</span>
          </div>
        ))}
      </div>
    </span>
  );
}
