import type { JSX } from "preact";
import type { Tab } from "../../shell/tab.ts";
import { Choice, Switch, TextField } from "../../widgets/fields.tsx";
import {
  CONDITION_LIMIT,
  Conditions,
  ENDPOINT_FIELDS,
  LIMIT_FIELDS,
  newCondition,
} from "./conditions.tsx";
import type { Endpoint } from "./form.ts";
import type { QueryState } from "./state.ts";
import { SuggestingField } from "./suggesting-field.tsx";

export interface Props {
  tab: Tab;
  query: QueryState;
}

const BOUNDARIES = { START: "start", END: "end" };
const MODES = { ">=": "delays", "<": "overlaps", "": "delays and overlaps" };
const SCOPES = { rows: "in the rows between", all: "in any row" };
const SPANS = {
  both: "both rows",
  source: "the source's row",
  target: "the target's row",
  all: "all rows",
};

/** For the field of an option, whose `usual` value is left out of the text. */
function option(
  query: QueryState,
  name: string,
  usual = "",
): { value: string; onEdit(value: string): void } {
  const { options } = query.form.value;
  return {
    value: options[name] || usual,
    onEdit: (value) =>
      query.editForm({ options: { ...options, [name]: value === usual ? "" : value } }),
  };
}

function EndpointFields({
  tab,
  query,
  side,
  title,
}: Props & { side: "source" | "target" | "exclusion"; title: string }): JSX.Element {
  const form = query.form.value;
  const endpoint = form[side];
  const usualBoundary = side === "source" && form.isInterval ? "END" : "START";
  const edit = (change: Partial<Endpoint>): void =>
    query.editForm({ [side]: { ...endpoint, ...change } });
  const field = (
    name: "phase" | "instr" | "meta_contains",
    topic: string,
    caption: string,
  ): JSX.Element => (
    <SuggestingField
      tab={tab}
      topic={topic}
      label={`${title} ${caption}`}
      placeholder={caption}
      value={endpoint[name]}
      onEdit={(value) => edit({ [name]: value })}
    />
  );
  return (
    <>
      <div class="row endpoint">
        <span class="caption">{title}</span>
        {field("phase", "phase", "phase")}
        <Choice
          label={`${title} boundary`}
          choices={BOUNDARIES}
          value={endpoint.phase_pos || usualBoundary}
          onEdit={(value) => edit({ phase_pos: value === usualBoundary ? "" : value })}
        />
        {field("instr", "instr", "instruction")}
        {field("meta_contains", "meta", "metadata")}
        <button
          type="button"
          aria-label={`Add a condition to ${title}`}
          title="Add a condition"
          disabled={endpoint.more.length >= CONDITION_LIMIT}
          onClick={() => edit({ more: [...endpoint.more, newCondition("duration")] })}
        >
          +
        </button>
      </div>
      <Conditions
        tab={tab}
        label={`${title} condition`}
        fields={ENDPOINT_FIELDS}
        clauses={endpoint.more}
        onEdit={(more) => edit({ more })}
      />
    </>
  );
}

function IntervalFields({ tab, query }: Props): JSX.Element {
  const form = query.form.value;
  const sameOp = option(query, "same_op");
  return (
    <>
      <EndpointFields tab={tab} query={query} side="target" title="To" />
      <div class="row">
        <span class="caption">Keep</span>
        <Choice
          label="Keep"
          choices={MODES}
          value={form.mode}
          onEdit={(mode) => query.editForm({ mode })}
        />
        <Switch
          label="Same op"
          checked={sameOp.value === "true"}
          onEdit={(checked) => sameOp.onEdit(`${checked}`)}
        />
        <TextField label="Targets to skip" placeholder="skip" {...option(query, "skip")} />
        <button
          type="button"
          aria-label="Add a limit"
          title="Add a limit on the gap or the distance in rows"
          onClick={() =>
            query.editForm({
              limits: [...form.limits, { ...newCondition("gap"), comparison: "<=" }],
            })
          }
        >
          +
        </button>
      </div>
      <Conditions
        tab={tab}
        label="Limit"
        fields={LIMIT_FIELDS}
        clauses={form.limits}
        onEdit={(limits) => query.editForm({ limits })}
      />
      <div class="row condition">
        <Switch
          label="Exclude pairs with a phase between"
          checked={form.excludes}
          onEdit={(excludes) => query.editForm({ excludes })}
        />
        {form.excludes && (
          <Choice
            label="Exclusion scope"
            choices={SCOPES}
            {...option(query, "exclude_scope", "rows")}
          />
        )}
      </div>
      {form.excludes && <EndpointFields tab={tab} query={query} side="exclusion" title="Not" />}
    </>
  );
}

export function FormView({ tab, query }: Props): JSX.Element {
  const { isInterval } = query.form.value;
  return (
    <div class="query-form">
      <div class="row">
        <span class="caption">Find</span>
        <Choice
          label="Find"
          choices={{ false: "single phases", true: "intervals between phases" }}
          value={`${isInterval}`}
          onEdit={(value) => query.editForm({ isInterval: value === "true" })}
        />
        <span class="hint">* and ? are wildcards</span>
      </div>
      <EndpointFields tab={tab} query={query} side="source" title={isInterval ? "From" : "With"} />
      {isInterval && <IntervalFields tab={tab} query={query} />}
      <div class="row">
        <span class="caption">Draw</span>
        <TextField label="Label of the drawings" placeholder="label" {...option(query, "label")} />
        {isInterval && (
          <Choice
            label="Rows that a drawing spans"
            choices={SPANS}
            {...option(query, "span", "both")}
          />
        )}
        {isInterval && (
          <TextField
            label="Rows of padding"
            placeholder="row padding"
            {...option(query, "row_pad")}
          />
        )}
      </div>
    </div>
  );
}
