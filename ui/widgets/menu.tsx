import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Command } from "../shell/command.ts";
import { Keys } from "./keys.tsx";
import { scrollIntoSight } from "./scroll.ts";

interface Props {
  title: string;
  commands(): Command[];
}

/** Stays open while settings are switched, so that several can be tried. */
export function Menu({ title, commands }: Props): JSX.Element {
  const isOpen = useSignal(false);
  const root = useRef<HTMLDivElement>(null);

  function onKeyDown(event: KeyboardEvent): void {
    const buttons = [...(root.current?.querySelectorAll("button") ?? [])];
    const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
    if (!isOpen.value || step === undefined) return;
    event.preventDefault();
    isOpen.value = step !== 0;
    const next = step && buttons.indexOf(event.target as HTMLButtonElement) + step;
    const button = buttons.at(next % buttons.length);
    button?.focus({ preventScroll: true });
    scrollIntoSight(button);
  }

  function onFocusOut(event: FocusEvent): void {
    if (!root.current?.contains(event.relatedTarget as Node | null)) isOpen.value = false;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears its buttons' events
    <div class="menu" ref={root} onKeyDown={onKeyDown} onFocusOut={onFocusOut}>
      <button
        type="button"
        aria-haspopup="menu"
        aria-expanded={isOpen.value}
        onClick={(event) => {
          event.currentTarget.focus({ preventScroll: true });
          isOpen.value = !isOpen.value;
        }}
      >
        {title}
      </button>
      {isOpen.value && (
        <div class="items" role="menu" aria-label={title}>
          {commands().map(({ title: name, keys, checked, run }) => (
            <button
              key={name}
              type="button"
              class="choice"
              {...(checked === undefined
                ? { role: "menuitem" }
                : { role: "menuitemcheckbox", "aria-checked": checked })}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => {
                isOpen.value = checked !== undefined;
                run?.();
              }}
            >
              {name}
              <Keys keys={keys} />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
