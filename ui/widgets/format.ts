// Values as people read them: the same as value_write_text in src/store/value.c.
import type { Column, Value } from "../engine/replies.ts";

export function grouped(whole: number | bigint): string {
  return whole.toLocaleString("en-US");
}

export function counted(count: number | bigint, noun: string): string {
  return `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function unitFor(plural: string, value: Value): string {
  return Number(value) === 1 ? plural.replace(/(?<=\w{3})s$/, "") : plural;
}

export function formatValue(type: Column["type"], value: Value | undefined): string {
  if (value === null || value === undefined || typeof value === "object") return "-";
  if (type === "count" || type === "span") return grouped(BigInt(value));
  if (type === "real") return Number(value).toFixed(4);
  if (type === "share") return `${(Number(value) * 100).toFixed(2)}%`;
  if (type === "amount" || type === "change")
    return Number(value).toLocaleString("en-US", {
      minimumFractionDigits: Number.isInteger(value) ? 0 : 1,
      maximumFractionDigits: 1,
      signDisplay: type === "change" ? "exceptZero" : "auto",
    });
  return String(value);
}

export function isForPeople(column: Column): boolean {
  return column.title !== null && column.type !== "link";
}
