// Values as people read them: the same as value_write_text in src/store/value.c.
import type { Column, Value } from "../engine/replies.ts";

/** Not by toLocaleString, whose first use holds the page up just as a trace appears. */
export function grouped(whole: number | bigint): string {
  return `${whole}`.replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number | bigint, noun: string, ending = "s"): string {
  return `${grouped(count)} ${noun}${Number(count) === 1 ? "" : ending}`;
}

export function unitFor(plural: string, value: Value): string {
  return Number(value) === 1 ? plural.replace(/(?<=\w{3})s$/, "") : plural;
}

/** Nanoseconds, to four digits: the same as append_duration in src/base/buffer.c. */
export function formatDuration(nanoseconds: bigint | number): string {
  let size = Math.abs(Number(nanoseconds));
  let unit = 0;
  for (; size >= 999.95 && unit < 3; unit++) size /= 1000;
  const decimals = !unit ? 0 : size >= 99.995 ? 1 : size >= 9.9995 ? 2 : 3;
  return `${nanoseconds < 0 ? "-" : ""}${size.toFixed(decimals)} ${["ns", "µs", "ms", "s"][unit]}`;
}

/** With the unit "ns" it is rounded, and has a unit of its own. */
export function formatValue(
  type: Column["type"],
  value: Value | undefined,
  unit?: string | null,
): string {
  if (value === null || value === undefined || typeof value === "object") return "-";
  if (unit === "ns")
    return `${type === "change" && Number(value) > 0 ? "+" : ""}${formatDuration(Number(value))}`;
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

/** A counter's or a formula's value, which may be of any size. */
export function formatReading(value: number): string {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e9);
  if (!isPlain) return value.toExponential(3);
  return value.toLocaleString(
    "en-US",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}
