import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { TableSlice } from "../../engine/replies.ts";
import type { Tab } from "../../shell/tab.ts";
import { Combobox } from "../../widgets/combobox.tsx";
import type { TextFieldProps } from "../../widgets/fields.tsx";
import { useFollowed } from "../../widgets/hooks.ts";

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

async function suggest(tab: Tab, asked: { field: string; text: string }): Promise<string[]> {
  const generation = ++tab.suggestionCount;
  const { results } = await tab.call<TableSlice>("trace.suggest", { ...asked, wait: true });
  const values = results.map((row) => `${row.value}`);
  const field = TOPIC_NAMES[asked.field] ?? asked.field;
  tab.announce("filter_suggestions", { generation, field, values, done: true });
  return values;
}

/** Offers values from the trace. */
export function SuggestingField({ tab, topic, ...field }: Props): JSX.Element {
  const asked = useSignal<{ field: string; text: string } | null>(null);
  const reply = useFollowed(tab, () => {
    const question = asked.value;
    return question && !tab.isLoading ? () => suggest(tab, question) : null;
  });
  const values = (asked.value && reply) ?? [];
  return (
    <Combobox
      {...field}
      offers={values.map((text) => ({ text }))}
      onAsk={(input) => {
        asked.value = input && { field: topic, text: input.value };
      }}
      onTake={field.onEdit}
    />
  );
}
