import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  name: string;
  class: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Returns how to undo it. The browser's own modal dialog would freeze an embedding page too. */
function takeOver(backdrop: HTMLElement): () => void {
  const others = [...(backdrop.parentElement?.children ?? [])].filter((each) => each !== backdrop);
  const focused = (backdrop.getRootNode() as Document | ShadowRoot).activeElement;
  for (const other of others) other.toggleAttribute("inert", true);
  backdrop.querySelector<HTMLElement>("input, button")?.focus({ preventScroll: true });
  return () => {
    for (const other of others) other.toggleAttribute("inert", false);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };
}

/** Modal. Esc or a press outside closes it, and the focus goes back to where it was. */
export function Dialog(props: Props): JSX.Element {
  const backdrop = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => takeOver(backdrop.current as HTMLElement), []);
  return (
    <div
      ref={backdrop}
      class="backdrop"
      onPointerDown={(event) => event.target === backdrop.current && props.onClose()}
    >
      <dialog open aria-modal="true" aria-label={props.name}>
        <div class={props.class}>{props.children}</div>
      </dialog>
    </div>
  );
}
