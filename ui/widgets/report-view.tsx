import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Anchor, Field, Report } from "../engine/replies.ts";
import { CopyButton } from "./copy-button.tsx";
import { counted, formatValue, isForPeople, unitFor } from "./format.ts";
import { sorted, tableAsText } from "./table-rows.ts";
import { anchorOf, type Order, TableView } from "./table-view.tsx";

interface Links {
  /** The row with this anchor is marked. */
  current?: Anchor;
  onOpen(anchor: Anchor): void;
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
