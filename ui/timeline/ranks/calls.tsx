import { batch, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Params } from "../../engine/engine.ts";
import type { Anchor, Column, Row, TableSlice } from "../../engine/replies.ts";
import { boundTo, Choice } from "../../widgets/fields.tsx";
import { formatReading, formatValue } from "../../widgets/format.ts";
import { useFollowed } from "../../widgets/hooks.ts";
import { Region } from "../../widgets/region.tsx";
import type { Order } from "../../widgets/table-view.tsx";
import { PagedTable } from "../profile/paged-table.tsx";
import { Branch } from "../profile/tables.tsx";
import type { RankState } from "./state.ts";

const YARDSTICKS = ["total", "self", "count"];
const USUAL_DEPTH = 4;
const ALL_DEPTHS = 1 << 30;
const SPREAD = ["minimum", "mean", "maximum"];

/** The accuracy column's words, for each figure. */
function isEstimated({ name }: Column, row: Row, by: string): boolean {
  const figure = SPREAD.includes(name) ? by : name;
  if (figure === "value") return row.value_accuracy === "estimated";
  if (figure === "self" || figure === "calls_made") return row.accuracy !== "exact";
  return ["total", "count", "share"].includes(figure) && row.accuracy === "estimated";
}

/** The call tree and the flat list, of all ranks together or of each. */
export function Calls({ ranks }: { ranks: RankState }): JSX.Element {
  const { profile, chart } = ranks;
  const { tab } = chart;
  const order = useSignal<Order | null>(null);
  const by = useSignal("total");
  const depth = useSignal<number | null>(null);
  const isFlat = ranks.choices.value.shape === "flat";
  const hasCalls = chart.extent.value.job?.has_calls ?? true;

  function plan(): Params {
    const { shape, per_rank } = ranks.choices.value;
    const { job, variables } = chart.extent.value;
    return {
      table: "tree",
      shape: shape || "top-down",
      per_rank: per_rank !== "",
      by: by.value,
      depth: depth.value ?? (per_rank && job?.has_many_ranks ? 1 : USUAL_DEPTH),
      toggled: profile.toggled.value,
      search: tab.search.finder.overlay,
      selected: tab.place.value?.hit,
      formula:
        variables.length > 0 && ranks.soundFormula.value ? ranks.soundFormula.value : undefined,
    };
  }
  const sorting = (): Params =>
    ranks.choices.value.shape && order.value
      ? { sort: order.value.column, descending: order.value.descending }
      : {};
  const selected = useFollowed(tab, () => {
    const params = { ...profile.params(), ...plan(), only_selected: true };
    return tab.place.value ? () => tab.call<TableSlice>("trace.table", params) : null;
  })?.results[0];

  // A tree's siblings are ordered by what its ranks are compared by.
  if (!isFlat && order.value && YARDSTICKS.includes(order.value.column))
    by.value = order.value.column;
  if (!isFlat && order.value) order.value = null;

  const openTo = (levels: number | null) => (): void =>
    batch(() => {
      depth.value = levels;
      profile.toggled.value = [];
    });
  function choose(row: Row): void {
    if (row.longest) tab.app.attempt(profile.choose(`${row.path}`, row.longest as Anchor, true));
  }

  function cell(column: Column, row: Row): ComponentChildren {
    if (column.name === "name")
      return <Branch profile={profile} row={row} relatives="Callees" onChoose={choose} />;
    const value = row[column.name];
    if (value === null) return undefined;
    if (column.name === "slowest_rank") return `rank ${value === -1 ? "?" : value}`;
    const text =
      column.name === "value"
        ? formatReading(Number(value))
        : formatValue(column.type, value, column.unit);
    return isEstimated(column, row, by.value) ? <span title="estimated">~{text}</span> : text;
  }

  const hidden = ["accuracy", "share", ...(isFlat ? [] : ["rank", "file", "stack", "call_path"])];
  return (
    <Region class="dock profile calls" name="Calls">
      <header class="row">
        <Choice
          label="Shape"
          value={ranks.choices.value.shape}
          choices={{ "": "tree", flat: "list" }}
          onEdit={(shape) => ranks.choose({ shape })}
        />
        <Choice
          label="Ranks"
          value={ranks.choices.value.per_rank}
          choices={{ "": "merged", on: "per rank" }}
          onEdit={(per_rank) => ranks.choose({ per_rank })}
        />
        <Choice
          label="Compare ranks by"
          {...boundTo(by)}
          choices={{ total: "by total", self: "by self", count: "by calls" }}
        />
        <button type="button" disabled={isFlat} onClick={openTo(ALL_DEPTHS)}>
          Expand all
        </button>
        <button type="button" disabled={isFlat} onClick={openTo(1)}>
          Collapse all
        </button>
        <span class="spacer" />
        <span class="muted">~ estimated; the rest is exact</span>
      </header>
      <PagedTable
        profile={profile}
        plan={() => ({ ...plan(), ...sorting() })}
        order={order}
        keyOf={(row) => `${row.path}`}
        current={
          selected && {
            key: `${selected.path}`,
            number: order.value ? undefined : Number(selected.number),
          }
        }
        hidden={hidden}
        empty={
          hasCalls
            ? "No call lies in this time and matches the search."
            : "These files hold no calls, as when a program is built without -finstrument-functions."
        }
        onOpen={choose}
        cell={cell}
      />
    </Region>
  );
}
