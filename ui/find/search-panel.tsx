import type { ComponentChildren, JSX } from "preact";
import type { Column, Row, Snippet } from "../engine/replies.ts";
import type { SearchFilter } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import { Choice, Switch, TextField } from "../widgets/fields.tsx";
import { useFocusOnCall } from "../widgets/hooks.ts";
import { Problem } from "./problem.tsx";
import { ResultList } from "./result-list.tsx";
import type { SearchState } from "./search-state.ts";

/** The list is narrow, so less leads up to a match than the engine gives. */
const LEAD_CHARACTERS = 20;
const LABEL_LEAD_CHARACTERS = 32;
const SHOWN_SNIPPETS = 3;

function Filter({ search, filter }: { search: SearchState; filter: SearchFilter }): JSX.Element {
  const { name, title, choices, isRange } = filter;
  const bound = (field: string) => ({
    value: search.field(field),
    onEdit: (text: string) => search.edit(field, text),
  });
  return (
    <div class="row">
      <span class="caption">{title}</span>
      {choices && <Choice label={title} choices={choices} {...bound(name)} />}
      {!choices && !isRange && <TextField label={title} placeholder="any" {...bound(name)} />}
      {isRange && <TextField label={`${title} from`} placeholder="from" {...bound(name)} />}
      {isRange && <TextField label={`${title} to`} placeholder="to" {...bound(`${name}.last`)} />}
    </div>
  );
}

/** Only the match's own line. */
function Excerpt({ snippet, lead }: { snippet: Snippet; lead: number }): JSX.Element {
  const before = snippet.before.slice(snippet.before.lastIndexOf("\n") + 1);
  return (
    <>
      {before.length > lead ? `…${before.slice(-lead)}` : before}
      <mark>{snippet.match}</mark>
      {snippet.after.split("\n")[0]}
    </>
  );
}

function fieldName({ field, stage }: Snippet): string {
  return field === "phase_metadata" ? `in ${stage}` : field;
}

/** A match in the label is marked there, and the others are listed under it. */
function labelCell(column: Column, row: Row): ComponentChildren {
  if (column.name !== "label") return undefined;
  const snippets = row.snippets as unknown as Snippet[];
  const own = snippets.find(({ field }) => field === "label");
  const others = snippets.filter((snippet) => snippet !== own);
  const untold = others.length - SHOWN_SNIPPETS;
  return (
    <>
      <div class="snippet">
        {own ? <Excerpt snippet={own} lead={LABEL_LEAD_CHARACTERS} /> : `${row.label}`}
      </div>
      {others.slice(0, SHOWN_SNIPPETS).map((snippet, index) => (
        <div key={index} class="snippet muted">
          {fieldName(snippet)}: <Excerpt snippet={snippet} lead={LEAD_CHARACTERS} />
        </div>
      ))}
      {untold > 0 && <div class="muted">and {untold} more</div>}
    </>
  );
}

export function SearchPanel({ tab }: { tab: Tab }): JSX.Element {
  const { search } = tab;
  const input = useFocusOnCall<HTMLInputElement>(tab.toolCalls);
  const filterCount = Object.keys(search.filterParams()).length;
  const flag = (name: string) => ({
    checked: search.field(name) !== "",
    onEdit: (checked: boolean) => search.edit(name, checked ? "on" : ""),
  });
  const step = (by: 1 | -1): void => {
    search.run();
    search.finder.step(by);
  };
  return (
    <>
      <div class="row">
        <TextField
          label="Search for"
          placeholder={tab.kind?.searchHint}
          inputRef={input}
          value={search.field("pattern")}
          onEdit={(text) => search.edit("pattern", text)}
          onKeyDown={(event) => event.key === "Enter" && step(event.shiftKey ? -1 : 1)}
        />
        <Switch label="Regex" {...flag("regex")} />
        <Switch label="Case" {...flag("case")} />
        <button
          type="button"
          aria-label="Previous match"
          title="Previous match (p)"
          onClick={() => step(-1)}
        >
          ↑
        </button>
        <button
          type="button"
          aria-label="Next match"
          title="Next match (n)"
          onClick={() => step(1)}
        >
          ↓
        </button>
      </div>
      <Problem error={search.problem} text={search.field("pattern")} />
      <details>
        <summary>Filters{filterCount > 0 && ` (${filterCount} set)`}</summary>
        <div class="filters">
          {search.filters.map((filter) => (
            <Filter key={filter.name} search={search} filter={filter} />
          ))}
        </div>
      </details>
      <ResultList tab={tab} finder={search.finder} cell={labelCell} hidden={["match"]} />
    </>
  );
}
