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
const LEAD_CHARACTERS = 14;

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

function Excerpt({ snippet, lead }: { snippet: Snippet; lead: number }): JSX.Element {
  const { before, match, after } = snippet;
  return (
    <>
      {before.length > lead ? `…${before.slice(-lead)}` : before}
      <mark>{match}</mark>
      {after}
    </>
  );
}

/** A match in a field that has its own column is marked there, and the rest under Match. */
function snippetCell(column: Column, row: Row): ComponentChildren {
  const snippets = row.snippets as unknown as Snippet[];
  const own = snippets.find(({ field }) => field === column.name);
  if (own) return <Excerpt snippet={own} lead={Infinity} />;
  if (column.name !== "match") return undefined;
  return (
    <>
      {snippets
        .filter(({ field }) => !(field in row))
        .map((snippet, index) => (
          <div key={index} class="snippet">
            <span class="muted">
              {snippet.field === "phase_metadata" ? snippet.stage : snippet.field}{" "}
            </span>
            <Excerpt snippet={snippet} lead={LEAD_CHARACTERS} />
          </div>
        ))}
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
      <Problem error={search.finder.problem} text={search.field("pattern")} />
      <details>
        <summary>Filters{filterCount > 0 && ` (${filterCount} set)`}</summary>
        <div class="filters">
          {search.filters.map((filter) => (
            <Filter key={filter.name} search={search} filter={filter} />
          ))}
        </div>
      </details>
      <ResultList tab={tab} finder={search.finder} cell={snippetCell} />
    </>
  );
}
