import type { JSX } from "preact";
import type { Tab } from "../../shell/tab.ts";
import { Choice, TextField } from "../../widgets/fields.tsx";
import type { Clause } from "./form.ts";
import { SuggestingField } from "./suggesting-field.tsx";

export const CONDITION_LIMIT = 16;

const NUMBER_FIELDS = {
  duration: "duration",
  cycle: "cycle",
  op: "op id",
  global: "simulator id",
  rid: "retired id",
  thread: "thread",
};

export const LIMIT_FIELDS = { gap: "gap in cycles", row_distance: "distance in rows" };

export const ENDPOINT_FIELDS = {
  ...NUMBER_FIELDS,
  status: "status",
  lane: "lane",
  phase: "phase",
  instr: "instruction has",
  instr_re: "instruction regex",
  meta_contains: "metadata has",
  meta: "metadata line is",
  meta_re: "metadata regex",
  op_meta_contains: "op metadata has",
  op_meta: "op metadata line is",
  op_meta_re: "op metadata regex",
  phase_meta_contains: "phase metadata has",
  phase_meta: "phase metadata line is",
  phase_meta_re: "phase metadata regex",
};

const COMPARISONS = Object.fromEntries(
  [">=", ">", "=", "!=", "<", "<="].map((sign) => [sign, sign]),
);
const STATUSES = { all: "any", retired: "retired", flushed: "flushed", incomplete: "incomplete" };

function isNumeric(field: string): boolean {
  return field in NUMBER_FIELDS || field in LIMIT_FIELDS;
}

function areAlike(one: string, other: string): boolean {
  return isNumeric(one) === isNumeric(other) && one !== "status" && other !== "status";
}

export function newCondition(field: string): Clause {
  return {
    field,
    comparison: isNumeric(field) ? ">=" : "=",
    value: field === "status" ? "retired" : "",
  };
}

interface ValueProps {
  tab: Tab;
  label: string;
  clause: Clause;
  onEdit(value: string): void;
}

function ConditionValue({ tab, label, clause, onEdit }: ValueProps): JSX.Element {
  const { field, value } = clause;
  if (field === "status")
    return <Choice label={label} choices={STATUSES} value={value.toLowerCase()} onEdit={onEdit} />;
  if (isNumeric(field) || field.endsWith("_re"))
    return <TextField label={label} value={value} onEdit={onEdit} />;
  const topic = field.replace("_contains", "");
  return <SuggestingField tab={tab} topic={topic} label={label} value={value} onEdit={onEdit} />;
}

interface Props {
  tab: Tab;
  /** As in "From condition". */
  label: string;
  fields: Record<string, string>;
  clauses: Clause[];
  onEdit(clauses: Clause[]): void;
}

export function Conditions({ tab, label, fields, clauses, onEdit }: Props): JSX.Element {
  return (
    <>
      {clauses.map((clause, index) => {
        const name = `${label} ${index + 1}`;
        const edit = (change: Partial<Clause>): void =>
          onEdit(clauses.map((each) => (each === clause ? { ...clause, ...change } : each)));
        return (
          <div key={name} class="row condition">
            <Choice
              label={`${name} field`}
              choices={fields}
              value={clause.field}
              onEdit={(field) =>
                edit(areAlike(field, clause.field) ? { field } : newCondition(field))
              }
            />
            {isNumeric(clause.field) && (
              <Choice
                label={`${name} comparison`}
                choices={COMPARISONS}
                value={clause.comparison}
                onEdit={(comparison) => edit({ comparison })}
              />
            )}
            <ConditionValue
              tab={tab}
              label={`${name} value`}
              clause={clause}
              onEdit={(value) => edit({ value })}
            />
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => onEdit(clauses.filter((each) => each !== clause))}
            >
              ×
            </button>
          </div>
        );
      })}
    </>
  );
}
