import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Params } from "../../engine/engine.ts";
import type { Column, Row, TableSlice } from "../../engine/replies.ts";
import { CopyButton } from "../../widgets/copy-button.tsx";
import { counted } from "../../widgets/format.ts";
import { useFollowed } from "../../widgets/hooks.ts";
import { PAGE_SIZE, Pager } from "../../widgets/pager.tsx";
import { tableAsText } from "../../widgets/table-rows.ts";
import { type Order, TableView } from "../../widgets/table-view.tsx";
import type { ProfileState } from "./state.ts";

interface Props {
  profile: ProfileState;
  /** The table's own parameters. It may read signals, not props. */
  plan(): Params;
  order: Signal<Order | null>;
  /** Tells a row from the others, in any span. */
  keyOf(row: Row): string;
  /** In the place of the row that is highlighted. Its page is shown, if its number is known. */
  current?: { key: string; number?: number };
  /** The names of columns to leave out. */
  hidden?: string[];
  /** Why there may be no rows. */
  empty?: string;
  onOpen(row: Row): void;
  /** Then rows are no links, and the cell has its own buttons. */
  cell?(column: Column, row: Row): ComponentChildren;
}

/** A column that says nothing about any row is left out. */
function isTelling({ name }: Column, rows: Row[]): boolean {
  return rows.some((row) => row[name] !== null && !(name === "incomplete" && row[name] === 0));
}

export function PagedTable(props: Props): JSX.Element {
  const { profile, plan, order, keyOf, current, onOpen, cell } = props;
  const { tab, highlight } = profile.chart;
  const page = useSignal(0);
  useSignalEffect(() => {
    profile.params();
    order.value;
    page.value = 0;
  });
  const slice = useFollowed(tab, () => {
    const params = {
      ...profile.params(),
      ...plan(),
      offset: page.value * PAGE_SIZE,
      limit: PAGE_SIZE,
    };
    return () => tab.call<TableSlice>("trace.table", params);
  });
  const lastPage = Math.max(Math.ceil((slice?.count ?? Infinity) / PAGE_SIZE) - 1, 0);
  if (page.value > lastPage) page.value = lastPage;
  useEffect(() => {
    if (current?.number !== undefined) page.value = Math.floor(current.number / PAGE_SIZE);
  }, [current?.key]);
  if (!slice) return <p class="hint">Adding up…</p>;
  if (slice.count === 0)
    return <p class="hint">{props.empty ?? "No range that is shown lies in this time."}</p>;
  const columns = slice.columns.filter(
    (column) => isTelling(column, slice.results) && !props.hidden?.includes(column.name),
  );
  const rows = cell
    ? slice.results.map(({ anchor, ...row }) => ({ ...row, longest: anchor ?? null }))
    : slice.results;
  return (
    <>
      <div class="dock-rows">
        <TableView
          columns={columns}
          rows={rows}
          cell={cell}
          order={order.value}
          onOrder={(chosen) => {
            order.value = chosen;
          }}
          isCurrent={(row) => keyOf(row) === (current?.key ?? highlight.value?.row)}
          followsCurrent={current !== undefined}
          onOpen={onOpen}
        />
      </div>
      <div class="row dock-foot">
        <span class="muted">{counted(slice.count, "row")}</span>
        <span class="spacer" />
        <Pager page={page} count={slice.count} />
        <CopyButton what="this page" text={() => tableAsText(columns, rows)} />
      </div>
    </>
  );
}
