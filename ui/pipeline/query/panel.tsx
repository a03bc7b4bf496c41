import type { JSX } from "preact";
import { Histogram } from "../../find/histogram.tsx";
import { Problem } from "../../find/problem.tsx";
import { ResultList } from "../../find/result-list.tsx";
import { Switch } from "../../widgets/fields.tsx";
import { useFocusOnCall } from "../../widgets/hooks.ts";
import { FormView, type Props } from "./form-view.tsx";
import { SavedQueries, SaveQuery } from "./saved.tsx";

function Actions({ tab, query, onDraw }: Props & { onDraw(): void }): JSX.Element {
  return (
    <div class="row">
      <button type="submit" class="primary">
        Run
      </button>
      <button
        type="button"
        class="outlined"
        disabled={query.problem !== undefined}
        onClick={onDraw}
      >
        Draw
      </button>
      {query.drawnText !== undefined && (
        <>
          <Switch
            label="Show"
            checked={query.showsDrawings.value}
            onEdit={(checked) => {
              query.showsDrawings.value = checked;
            }}
          />
          <button
            type="button"
            class="outlined"
            aria-label="Clear the drawings"
            title={query.drawnText}
            onClick={() => query.draw(undefined)}
          >
            Clear
          </button>
        </>
      )}
      <span class="spacer" />
      <SaveQuery tab={tab} query={query} />
    </div>
  );
}

export function QueryPanel({ tab, query, onDraw }: Props & { onDraw(): void }): JSX.Element {
  const area = useFocusOnCall<HTMLTextAreaElement>(tab.toolCalls);
  const isFormOpen = tab.app.preferences.get("query.form", true);
  const isOfIntervals = query.listed.findings?.columns.some(({ name }) => name === "target_op");
  const hidden = isOfIntervals ? ["cycle", "target_cycle"] : [];
  const statistics = query.listed.findings?.statistics;
  // As in the search, Enter again goes on to the next result.
  const run = (event: Event): void => {
    event.preventDefault();
    if (query.isListed) query.listed.step(1);
    else query.run();
  };
  return (
    <>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          query.run();
        }}
      >
        <SavedQueries tab={tab} query={query} />
        <details
          open={isFormOpen.value}
          onToggle={(event) => {
            isFormOpen.value = event.currentTarget.open;
          }}
        >
          <summary>Form</summary>
          <FormView tab={tab} query={query} />
        </details>
        <textarea
          ref={area}
          aria-label="Query text"
          rows={2}
          spellcheck={false}
          value={query.text.value}
          onInput={(event) => query.editText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && run(event)}
        />
        <Problem error={query.problem} text={query.text.value} />
        <Actions tab={tab} query={query} onDraw={onDraw} />
      </form>
      {query.listed.findings && !query.isListed && (
        <p class="hint">
          Below are the results of <code>{`${query.listed.sought.value?.query}`}</code>
        </p>
      )}
      <ResultList tab={tab} finder={query.listed} hidden={hidden}>
        {statistics && statistics.count > 0 && (
          <Histogram finder={query.listed} statistics={statistics} unit="cycles" />
        )}
      </ResultList>
    </>
  );
}
