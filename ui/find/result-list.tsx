import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Column, Findings, Row } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { CopyButton } from "../widgets/copy-button.tsx";
import { counted, grouped } from "../widgets/format.ts";
import { Pager } from "../widgets/pager.tsx";
import { tableAsText } from "../widgets/table-rows.ts";
import { TableView } from "../widgets/table-view.tsx";
import type { Finder } from "./finder.ts";

interface Props {
  tab: Tab;
  finder: Finder;
  /** For cells that show more than their value. */
  cell?(column: Column, row: Row): ComponentChildren;
  /** The names of columns that there is no room for. They are still copied. */
  hidden?: string[];
  /** Between the count and the list. */
  children?: ComponentChildren;
}

function Count({ finder, findings }: { finder: Finder; findings: Findings }): JSX.Element {
  const { total, count, skipped, done, sorting, progress } = findings;
  return (
    <span class="count" role="status">
      {finder.narrowing.value && done && `${grouped(count)} of `}
      <strong>{grouped(total)}</strong> {total === 1 ? finder.noun.one : finder.noun.many}
      {skipped ? <span class="muted">, {counted(skipped, "unknown end")} skipped</span> : null}
      {sorting && <span class="muted">, sorting</span>}
      {!done && <progress aria-label={sorting ? "Sorting" : "Searching"} value={progress} />}
    </span>
  );
}

export function ResultList({ tab, finder, cell, hidden, children }: Props): JSX.Element | null {
  const { findings } = finder;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!finder.current.peek()) list.current?.scrollTo(0, 0);
  }, [finder, findings?.offset]);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.shiftKey || event.ctrlKey || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    finder.step(event.key === "ArrowDown" ? 1 : -1);
  }
  if (!finder.sought.value || finder.problem) return null;
  if (!findings)
    return <p class="hint">{tab.isLoading ? "This starts once the trace has loaded." : ""}</p>;
  const { results, offset } = findings;
  const columns = findings.columns.filter(({ name }) => results.some((row) => row[name] !== ""));
  return (
    <>
      <div class="row">
        <Count finder={finder} findings={findings} />
        <span class="spacer" />
        <Pager page={finder.page} count={findings.count} />
        {results.length > 0 && (
          <CopyButton what="this page" text={() => tableAsText(columns, results)} />
        )}
      </div>
      {children}
      {results.length > 0 && (
        // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its rows
        <div
          class="results"
          style={{ "--rows": results.length }}
          aria-busy={findings.sorting}
          onKeyDown={onKeyDown}
          ref={list}
        >
          <TableView
            columns={columns.filter(({ name }) => !hidden?.includes(name))}
            rows={results}
            cell={cell}
            followsCurrent
            order={finder.order.value}
            onOrder={(order) =>
              finder.arrange(() => {
                finder.order.value = order;
              })
            }
            isCurrent={(row) => row.number === finder.current.value?.number}
            onOpen={(row) =>
              findings.sorting || tab.app.attempt(finder.goTo(offset + results.indexOf(row)))
            }
          />
        </div>
      )}
    </>
  );
}
