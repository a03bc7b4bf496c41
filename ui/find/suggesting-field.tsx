import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { TableSlice } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import type { TextFieldProps } from "../widgets/fields.tsx";
import { useFollowed } from "../widgets/hooks.ts";

interface Props extends TextFieldProps {
  tab: Tab;
  /** The `field` of trace.suggest. */
  topic: string;
}

/** Xonata's names for the fields, which an embedding page is told. */
const TOPIC_NAMES: Record<string, string> = {
  instr: "instruction",
  meta: "metadata",
  op_meta: "operation_metadata",
  phase_meta: "phase_metadata",
};

/** The list is fixed, so that the panel's edge does not cut it off. To what depends on the page. */
export function placeBelowField(list: HTMLElement | null): void {
  const field = list?.parentElement?.getBoundingClientRect();
  const viewer = list?.closest(".fermata")?.getBoundingClientRect();
  if (!list || !field || !viewer) return;
  list.style.inset = "0 auto auto 0";
  list.style.minWidth = `${field.width}px`;
  const origin = list.getBoundingClientRect();
  list.style.top = `${field.bottom + 2 - origin.top}px`;
  list.style.left = `${Math.min(field.left, viewer.right - origin.width - 8) - origin.left}px`;
}

async function suggest(tab: Tab, asked: { field: string; text: string }): Promise<string[]> {
  const generation = ++tab.suggestionCount;
  const { results } = await tab.call<TableSlice>("trace.suggest", { ...asked, wait: true });
  const values = results.map((row) => `${row.value}`);
  const field = TOPIC_NAMES[asked.field] ?? asked.field;
  tab.announce("filter_suggestions", { generation, field, values, done: true });
  return values;
}

/** Offers values from the trace. A datalist would not do: it filters again, and knows no wildcards. */
export function SuggestingField({
  tab,
  topic,
  label,
  value,
  placeholder,
  onEdit,
}: Props): JSX.Element {
  const id = useId();
  const asked = useSignal<{ field: string; text: string } | null>(null);
  const chosen = useSignal(-1);
  const reply = useFollowed(tab, () => {
    const question = asked.value;
    return question && !tab.isLoading ? () => suggest(tab, question) : null;
  });
  const values = (asked.value && reply) ?? [];
  const ask = (text: string | null): void => {
    asked.value = text === null ? null : { field: topic, text };
    chosen.value = -1;
  };
  const take = (text: string): void => {
    onEdit(text);
    ask(null);
  };

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const taken = values[chosen.value];
    if (step && values.length > 0) {
      chosen.value = (Math.max(chosen.value + step, -1) + values.length) % values.length;
    } else if (step) {
      ask(value);
    } else if (event.key === "Enter" && taken !== undefined) {
      take(taken);
    } else if (event.key === "Escape" && values.length > 0) {
      ask(null);
    } else {
      if (event.key === "Enter") ask(null);
      return;
    }
    event.preventDefault();
  }

  return (
    <span class="suggesting">
      <input
        role="combobox"
        aria-label={label}
        aria-expanded={values.length > 0}
        aria-controls={id}
        aria-activedescendant={chosen.value < 0 ? undefined : `${id}-${chosen.value}`}
        placeholder={placeholder}
        spellcheck={false}
        autocomplete="off"
        value={value}
        onClick={() => ask(value)}
        onBlur={() => ask(null)}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          onEdit(event.currentTarget.value);
          ask(event.currentTarget.value);
        }}
      />
      <div
        id={id}
        role="listbox"
        aria-label={`Suggestions for ${label}`}
        hidden={values.length === 0}
        ref={(list) => placeBelowField(list)}
      >
        {values.map((text, index) => (
          <div
            key={text}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === chosen.value}
            onMouseDown={(event) => {
              event.preventDefault();
              take(text);
            }}
          >
            {text}
          </div>
        ))}
      </div>
    </span>
  );
}
