// The inputs of forms. Each has a name, whether or not a caption is seen beside it.
import type { Signal } from "@preact/signals";
import type { JSX, Ref } from "preact";

interface Edited<Value> {
  label: string;
  onEdit(value: Value): void;
}

export interface TextFieldProps extends Edited<string> {
  value: string;
  placeholder?: string;
  inputRef?: Ref<HTMLInputElement>;
  onKeyDown?(event: KeyboardEvent): void;
}

/** For a field that edits a signal. */
export function boundTo(text: Signal<string>): { value: string; onEdit(value: string): void } {
  return {
    value: text.value,
    onEdit(value) {
      text.value = value;
    },
  };
}

export function TextField(props: TextFieldProps): JSX.Element {
  return (
    <input
      class="text-field"
      ref={props.inputRef}
      aria-label={props.label}
      placeholder={props.placeholder}
      spellcheck={false}
      autocomplete="off"
      value={props.value}
      onInput={(event) => props.onEdit(event.currentTarget.value)}
      onKeyDown={props.onKeyDown}
    />
  );
}

/** `choices` has a title for each value. */
export function Choice(
  props: Edited<string> & { value: string; choices: Record<string, string> },
): JSX.Element {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onEdit(event.currentTarget.value)}
    >
      {Object.entries(props.choices).map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function Switch({
  label,
  checked,
  onEdit,
}: Edited<boolean> & { checked: boolean }): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onEdit(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
