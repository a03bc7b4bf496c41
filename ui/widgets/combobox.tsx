import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { TextFieldProps } from "./fields.tsx";

export interface Offer {
  text: string;
  remark?: string;
}

interface Props extends Omit<TextFieldProps, "onKeyDown"> {
  offers: Offer[];
  title?: string;
  isWrong?: boolean;
  /** Tab then takes the first offer, as in a shell. */
  completesOnTab?: boolean;
  /** Offers are wanted for what the field holds; or, with null, no longer. */
  onAsk(field: HTMLInputElement | null): void;
  onTake(text: string): void;
  /** Unless it takes an offer. */
  onEnter?(): void;
}

const CARET_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

/** The list is fixed, so that the panel's edge does not cut it off. To what depends on the page. */
function placeBelowField(list: HTMLElement | null): void {
  const field = list?.parentElement?.getBoundingClientRect();
  const viewer = list?.closest(".fermata")?.getBoundingClientRect();
  if (!list || !field || !viewer) return;
  list.style.inset = "0 auto auto 0";
  list.style.minWidth = `${field.width}px`;
  const origin = list.getBoundingClientRect();
  list.style.top = `${field.bottom + 2 - origin.top}px`;
  list.style.left = `${Math.min(field.left, viewer.right - origin.width - 8) - origin.left}px`;
}

/** A field with offers below it. A datalist would not do: it filters again, and knows no wildcards. */
export function Combobox(props: Props): JSX.Element {
  const { label, offers } = props;
  const id = useId();
  const chosen = useSignal(-1);

  function ask(field: HTMLInputElement | null): void {
    chosen.value = -1;
    props.onAsk(field);
  }

  function take({ text }: Offer): void {
    props.onTake(text);
    ask(null);
  }

  function offerTakenBy(key: string): Offer | undefined {
    if (key === "Tab" && props.completesOnTab) return offers[Math.max(chosen.value, 0)];
    return key === "Enter" ? offers[chosen.value] : undefined;
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const taken = offerTakenBy(event.key);
    if (step && offers.length > 0) {
      chosen.value = (Math.max(chosen.value + step, -1) + offers.length) % offers.length;
    } else if (step) {
      ask(event.currentTarget);
    } else if (taken) {
      take(taken);
    } else if (event.key === "Escape" && offers.length > 0) {
      ask(null);
    } else {
      if (event.key === "Enter" || CARET_KEYS.includes(event.key)) ask(null);
      if (event.key === "Enter") props.onEnter?.();
      return;
    }
    event.preventDefault();
  }

  return (
    <span class="suggesting">
      <input
        ref={props.inputRef}
        role="combobox"
        aria-label={label}
        aria-invalid={props.isWrong}
        aria-expanded={offers.length > 0}
        aria-controls={id}
        aria-activedescendant={chosen.value < 0 ? undefined : `${id}-${chosen.value}`}
        title={props.title}
        placeholder={props.placeholder}
        spellcheck={false}
        autocomplete="off"
        value={props.value}
        onClick={({ currentTarget }) => ask(currentTarget)}
        onBlur={() => ask(null)}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          props.onEdit(currentTarget.value);
          ask(currentTarget);
        }}
      />
      <div
        id={id}
        role="listbox"
        aria-label={`Suggestions for ${label}`}
        hidden={offers.length === 0}
        ref={(list) => placeBelowField(list)}
      >
        {offers.map((offer, index) => (
          <div
            key={offer.text}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === chosen.value}
            onMouseDown={(event) => {
              event.preventDefault();
              take(offer);
            }}
          >
            {offer.text}
            {offer.remark && <span class="muted"> {offer.remark}</span>}
          </div>
        ))}
      </div>
    </span>
  );
}
