import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Anchor, Column, Row } from "../engine/replies.ts";
import { formatValue, isForPeople } from "./format.ts";
import { scrollIntoSight } from "./scroll.ts";

export interface Order {
  column: string;
  descending: boolean;
}

interface Props {
  columns: Column[];
  rows: Row[];
  /** What a cell shows in the place of its value, or undefined. */
  cell?(column: Column, row: Row): ComponentChildren;
  order: Order | null;
  onOrder(order: Order | null): void;
  isCurrent(row: Row): boolean;
  /** For a long list: scrolls the current row into view, and makes it the only stop for Tab. */
  followsCurrent?: boolean;
  /** For rows that have an anchor. */
  onOpen(row: Row): void;
}

export function anchorOf(row: Row): Anchor | null {
  return typeof row.anchor === "object" ? row.anchor : null;
}

/** Numbers go highest first on the first click, and the third click gives the own order back. */
function nextOrder(order: Order | null, column: Column): Order | null {
  const descending = column.type !== "text";
  if (order?.column !== column.name) return { column: column.name, descending };
  return order.descending === descending ? { ...order, descending: !descending } : null;
}

function Heading({
  column,
  order,
  onOrder,
}: Pick<Props, "order" | "onOrder"> & { column: Column }): JSX.Element {
  const direction = order?.descending ? "descending" : "ascending";
  return (
    <th class={column.type} aria-sort={order?.column === column.name ? direction : undefined}>
      <button
        type="button"
        title={column.unit === "ns" ? undefined : (column.unit ?? undefined)}
        onClick={() => onOrder(nextOrder(order, column))}
      >
        {column.title}
      </button>
    </th>
  );
}

interface CellProps extends Pick<Props, "cell"> {
  column: Column;
  row: Row;
  isLink: boolean;
  isTabStop: boolean;
}

/** Longer text may be broken anywhere, so that it does not push the figures out of a panel. */
const UNBROKEN_CHARACTERS = 32;

function classOf({ name, type }: Column, text: string): string {
  const kind = name.endsWith("label") ? "text long" : type;
  return type === "text" && text.length > UNBROKEN_CHARACTERS ? `${kind} breakable` : kind;
}

function Cell({ column, row, isLink, isTabStop, cell }: CellProps): JSX.Element {
  const isBlank = row[column.name] === null && column.type === "text";
  const text = isBlank ? "" : formatValue(column.type, row[column.name], column.unit).trim();
  const content = cell?.(column, row) ?? text;
  return (
    <td class={classOf(column, text)} title={column.type === "text" ? text : undefined}>
      {isLink ? (
        <button type="button" class="link" tabIndex={isTabStop ? 0 : -1}>
          {content}
        </button>
      ) : (
        content
      )}
    </td>
  );
}

/** Every list in the page. Whoever owns the rows sorts them. */
export function TableView(props: Props): JSX.Element {
  const columns = props.columns.filter(isForPeople);
  const current = props.rows.findIndex(props.isCurrent);
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    if (props.followsCurrent) scrollIntoSight(body.current?.rows[current]);
  }, [current, props.followsCurrent]);
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <Heading
              key={column.name}
              column={column}
              order={props.order}
              onOrder={props.onOrder}
            />
          ))}
        </tr>
      </thead>
      <tbody ref={body}>
        {props.rows.map((row, place) => (
          <tr
            key={place}
            class={anchorOf(row) ? "linked" : undefined}
            aria-current={place === current || undefined}
            onClick={() => anchorOf(row) && props.onOpen(row)}
          >
            {columns.map((column, index) => (
              <Cell
                key={column.name}
                column={column}
                row={row}
                cell={props.cell}
                isTabStop={!props.followsCurrent || place === Math.max(current, 0)}
                isLink={index === 0 && anchorOf(row) !== null}
              />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
