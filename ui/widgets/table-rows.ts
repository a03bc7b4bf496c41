// What is done to a table's rows in the page: copying them, and sorting a few.

import type { Column, Row } from "../engine/replies.ts";
import { isForPeople } from "./format.ts";
import type { Order } from "./table-view.tsx";

function cellText(column: Column, row: Row): string {
  const text = String(row[column.name] ?? "")
    .replace(/\s+/g, " ")
    .trim();
  // It is likely to be pasted into a spreadsheet, where a trace's text must not be a formula.
  return column.type === "text" && /^[=+\-@"]/.test(text) ? `'${text}` : text;
}

export function tableAsText(allColumns: Column[], rows: Row[]): string {
  const columns = allColumns.filter(isForPeople);
  const lines = [
    columns.map(({ title }) => title),
    ...rows.map((row) => columns.map((column) => cellText(column, row))),
  ];
  return lines.map((cells) => `${cells.join("\t")}\n`).join("");
}

function sortKey({ name, type }: Column, row: Row): string | number | bigint {
  const value = row[name];
  if (typeof value === "number") return value;
  return type === "text" ? String(value) : BigInt(String(value));
}

/** A report's tables are short and all here, so they need no engine to sort them. */
export function sorted(columns: Column[], rows: Row[], order: Order | null): Row[] {
  const column = columns.find(({ name }) => name === order?.column);
  if (!column) return rows;
  const known = rows.filter((row) => row[column.name] !== null);
  known.sort((left, right) => {
    const [first, second] = [sortKey(column, left), sortKey(column, right)];
    return (Number(first > second) - Number(first < second)) * (order?.descending ? -1 : 1);
  });
  return [...known, ...rows.filter((row) => row[column.name] === null)];
}
