import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  name: string;
  class: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Modal. Esc or a press outside closes it, and the focus goes back to where it was. */
export function Dialog(props: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    return () => shown?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={props.name}
      onCancel={props.onClose}
      onPointerDown={(event) => event.target === dialog.current && props.onClose()}
    >
      <div class={props.class}>{props.children}</div>
    </dialog>
  );
}
