// The small controls of the three panes.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Command, keyLabel } from "../shell/command.ts";

export function CommandButton({ command }: { command: Command }): JSX.Element {
  const { title, keys, checked, run } = command;
  return (
    <button
      type="button"
      title={keys?.[0] && `${title} (${keyLabel(keys[0])})`}
      aria-pressed={checked}
      onClick={() => run?.()}
    >
      {title}
    </button>
  );
}

interface ChooserProps {
  label: string;
  value: string;
  choices: [value: string, title: string][];
  onChoose(value: string): void;
}

/** After a choice with the mouse, letters are commands again and do not pick from the menu. */
export function Chooser({ label, value, choices, onChoose }: ChooserProps): JSX.Element {
  const isByKeys = useRef(false);
  return (
    <select
      aria-label={label}
      value={value}
      onKeyDown={() => {
        isByKeys.current = true;
      }}
      onPointerDown={() => {
        isByKeys.current = false;
      }}
      onChange={(event) => {
        onChoose(event.currentTarget.value);
        if (!isByKeys.current) returnFocus(event.currentTarget);
      }}
    >
      {choices.map(([own, title]) => (
        <option key={own} value={own}>
          {title}
        </option>
      ))}
    </select>
  );
}

/** To the tab as a whole, since an embedded viewer hears only the keys that are pressed in it. */
export function returnFocus(field: HTMLElement): void {
  field.closest<HTMLElement>(".graph")?.focus({ preventScroll: true });
}
