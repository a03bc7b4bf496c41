import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { boundTo, TextField } from "../../widgets/fields.tsx";
import type { Props } from "./form-view.tsx";

export function SaveQuery({ tab, query }: Props): JSX.Element {
  const name = useSignal("");
  const canSave = name.value.trim() !== "" && !query.problem;
  async function save(): Promise<void> {
    if (!canSave) return;
    await tab.notes.change({
      put: [{ type: "query", name: name.value.trim(), text: query.text.value }],
    });
    name.value = "";
  }
  return (
    <>
      <TextField
        label="Name to save the query under"
        placeholder="name"
        {...boundTo(name)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          tab.app.attempt(save());
        }}
      />
      <button
        type="button"
        class="outlined"
        disabled={!canSave}
        onClick={() => tab.app.attempt(save())}
      >
        Save
      </button>
    </>
  );
}

export function SavedQueries({ tab, query }: Props): JSX.Element | null {
  const saved = tab.notes.ofType("query");
  if (saved.length === 0) return null;
  return (
    <ul class="chips" aria-label="Saved queries">
      {saved.map(({ id, name, text = "" }) => (
        <li key={id}>
          <button
            type="button"
            title={text}
            onClick={() => {
              query.editText(text);
              query.run();
            }}
          >
            {name}
          </button>
          <button
            type="button"
            aria-label={`Remove ${name}`}
            onClick={() => tab.app.attempt(tab.notes.change({ remove: [id] }))}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}
