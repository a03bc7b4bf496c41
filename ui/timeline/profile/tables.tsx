import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Anchor, Column, Row } from "../../engine/replies.ts";
import type { Order } from "../../widgets/table-view.tsx";
import { toggled } from "../look.ts";
import { PagedTable } from "./paged-table.tsx";
import type { ProfileState } from "./state.ts";

const MEASURES = ["total", "self", "gpu", "count"];
const DEEPEST_INDENT = 40;
const OPEN_DEPTHS: Record<string, number> = { "top-down": 2, "bottom-up": 1 };

type Props = { profile: ProfileState };

export function Statistics({ profile }: Props): JSX.Element {
  const order = useSignal<Order | null>(null);
  const keyOf = ({ name, domain, category }: Row): string =>
    JSON.stringify([name, domain, category]);
  return (
    <PagedTable
      profile={profile}
      plan={() => ({
        table: "statistics",
        sort: order.value?.column,
        descending: order.value?.descending,
      })}
      order={order}
      keyOf={keyOf}
      onOpen={(row) =>
        profile.chart.tab.app.attempt(profile.choose(keyOf(row), row.anchor as Anchor, false))
      }
    />
  );
}

/** A tree's row by its name, with the button that opens it. */
export function Branch(
  props: Props & { row: Row; relatives: string; onChoose(row: Row): void },
): JSX.Element {
  const { profile, row } = props;
  const toggle = (): void => {
    profile.toggled.value = toggled(profile.toggled.value, `${row.path}`);
  };
  return (
    <span class="branch" style={{ "--depth": Math.min(Number(row.depth), DEEPEST_INDENT) }}>
      {row.branch && (
        <button
          type="button"
          class="twisty"
          aria-label={`${props.relatives} of ${row.name}`}
          aria-expanded={row.branch === "open"}
          onClick={toggle}
        />
      )}
      {typeof row.slot === "number" && (
        <span class="swatch" style={{ background: profile.chart.tab.app.theme.colors[row.slot] }} />
      )}
      <button type="button" class="link" onClick={() => props.onChoose(row)}>
        {`${row.name}`}
      </button>
    </span>
  );
}

/** Siblings are ordered by a measure, the largest first. */
export function CallTree({ profile, shape }: Props & { shape: string }): JSX.Element {
  const usual = shape === "top-down" ? "total" : "self";
  const order = useSignal<Order | null>({ column: usual, descending: true });
  const by = (): string => MEASURES.find((name) => name === order.value?.column) ?? usual;
  if (order.value?.column !== by() || !order.value.descending)
    order.value = { column: by(), descending: true };
  const choose = (row: Row): void =>
    profile.chart.tab.app.attempt(profile.choose(`${row.path}`, row.longest as Anchor, true));

  const relatives = shape === "top-down" ? "Callees" : "Callers";
  const cell = (column: Column, row: Row): ComponentChildren =>
    column.name === "name" ? (
      <Branch profile={profile} row={row} relatives={relatives} onChoose={choose} />
    ) : undefined;

  return (
    <PagedTable
      profile={profile}
      plan={() => ({
        table: "tree",
        shape,
        by: by(),
        depth: OPEN_DEPTHS[shape],
        toggled: profile.toggled.value,
      })}
      order={order}
      keyOf={(row) => `${row.path}`}
      onOpen={choose}
      cell={cell}
    />
  );
}
