import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Offer } from "../../widgets/combobox.tsx";
import { Combobox } from "../../widgets/combobox.tsx";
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
function completions({ variables, functions }: Extent, word: string): Offer[] {
  const builtIn = word ? functions.map((name) => ({ name, meaning: "" })) : [];
  return [...variables, ...builtIn]
    .filter(({ name }) => name !== word && name.toLowerCase().startsWith(word.toLowerCase()))
    .slice(0, OFFERED_LIMIT)
    .map(({ name, meaning }) => ({ text: name, remark: meaning }));
}

export function FormulaField({ extent, value, isWrong, onEdit, onKeep }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  /** Null while nothing is offered. */
  const caret = useSignal<number | null>(null);
  const before = value.slice(0, caret.value ?? 0);
  const [word] = /[\w.]*$/.exec(before) ?? [""];

  function take(name: string): void {
    const field = input.current;
    if (!field) return;
    field.setRangeText(name, before.length - word.length, before.length, "end");
    onEdit(field.value);
  }

  return (
    <Combobox
      label="Formula"
      inputRef={input}
      title={extent.variables.map(({ name, meaning }) => `${name}: ${meaning}`).join("\n")}
      value={value}
      isWrong={isWrong}
      offers={caret.value === null || /\)\s*$/.test(before) ? [] : completions(extent, word)}
      completesOnTab={word !== ""}
      onEdit={onEdit}
      onAsk={(field) => {
        caret.value = field?.selectionStart ?? null;
      }}
      onTake={take}
      onEnter={onKeep}
    />
  );
}
