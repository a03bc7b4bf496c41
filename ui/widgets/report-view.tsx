import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Anchor, Column, Field, Report, Row } from "../engine/replies.ts";
import { CopyButton, tableAsText } from "./copy-button.tsx";
import { counted, formatValue, isForPeople, unitFor } from "./format.ts";
import { anchorOf, type Order, TableView } from "./table-view.tsx";

interface Links {
  /** The row with this anchor is marked. */
  current?: Anchor;
  onOpen(anchor: Anchor): void;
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

function Section({
  section,
  current,
  onOpen,
}: Links & { section: Report["sections"][number] }): JSX.Element {
  const order = useSignal<Order | null>(null);
  const rows = sorted(section.columns, section.results, order.value);
  const columns = section.columns.filter(({ name }) => rows.some((row) => row[name] !== null));
  return (
    <section>
      <header>
        <h3>{section.title}</h3>
        <CopyButton what={section.title ?? ""} text={() => tableAsText(columns, rows)} />
      </header>
      <TableView
        columns={columns}
        rows={rows}
        order={order.value}
        onOrder={(chosen) => {
          order.value = chosen;
        }}
        isCurrent={(row) => JSON.stringify(anchorOf(row)) === JSON.stringify(current)}
        onOpen={(row) => onOpen(anchorOf(row) ?? {})}
      />
    </section>
  );
}

function isWide({ value }: Field): boolean {
  return typeof value === "string" && (value.length > 12 || value.includes("\n"));
}

const FOLDED_CHARACTERS = 800;

/** A stuck op's label can run to many screens. */
function FieldText({ text }: { text: string }): JSX.Element {
  if (text.length <= FOLDED_CHARACTERS) return <>{text}</>;
  return (
    <details>
      <summary>
        {text.slice(0, 80)}… ({counted(text.length, "character")})
      </summary>
      {text}
    </details>
  );
}

export function Fields({ fields }: { fields: Field[] }): JSX.Element {
  return (
    <dl class="fields">
      {fields
        .filter((field) => isForPeople(field) && field.value !== null && field.value !== "")
        .map((field) => (
          <div key={field.name} class={isWide(field) ? "wide" : undefined}>
            <dt>{field.title}</dt>
            <dd
              title={field.unit === "ns" ? `${formatValue(field.type, field.value)} ns` : undefined}
            >
              <FieldText text={formatValue(field.type, field.value, field.unit).trimEnd()} />
              {field.unit && field.unit !== "ns" && (
                <span class="muted"> {unitFor(field.unit, field.value)}</span>
              )}
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function ReportView({ report, ...links }: Links & { report: Report }): JSX.Element {
  return (
    <>
      <Fields fields={report.fields} />
      {report.sections
        .filter(({ title, count }) => title !== null && count > 0)
        .map((section) => (
          <Section key={section.name} section={section} {...links} />
        ))}
    </>
  );
}
