import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Column, Row } from "../engine/replies.ts";
import { isForPeople } from "./format.ts";

const SHOWN_MILLISECONDS = 1500;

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

export async function copyText(text: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("the browser lets only https pages copy");
  await navigator.clipboard.writeText(text);
}

export function CopyButton({
  what,
  text,
}: {
  what: string;
  text(): string | Promise<string>;
}): JSX.Element {
  const label = useSignal("Copy");
  async function copy(): Promise<void> {
    try {
      await copyText(await text());
      label.value = "Copied";
    } catch {
      label.value = "Not copied";
    }
    setTimeout(() => {
      label.value = "Copy";
    }, SHOWN_MILLISECONDS);
  }
  return (
    <button type="button" class="quiet" aria-label={`Copy ${what}`} onClick={copy}>
      {label.value}
    </button>
  );
}
