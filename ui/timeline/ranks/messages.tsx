import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Anchor } from "../../engine/replies.ts";
import { CloseButton } from "../../widgets/close-button.tsx";
import { useFollowed } from "../../widgets/hooks.ts";
import { Region } from "../../widgets/region.tsx";
import type { Order } from "../../widgets/table-view.tsx";
import { PagedTable } from "../profile/paged-table.tsx";
import type { CellWords } from "./matrix.tsx";
import type { RankState } from "./state.ts";

/** Those of the matrix's cell that was clicked. */
export function Messages({ ranks }: { ranks: RankState }): JSX.Element {
  const { tab } = ranks.chart;
  const order = useSignal<Order | null>(null);
  const words = useFollowed(tab, () => {
    const params = { ...ranks.matrixParams(), cell: ranks.cell.value };
    return () => tab.call<CellWords>("ui.cell", params);
  });
  const close = (): void => {
    ranks.cell.value = null;
  };
  return (
    <Region class="dock profile messages" name="Messages">
      <header class="row">
        <strong>{words?.pair}</strong>
        <span class="muted">{words?.figures}</span>
        <span class="spacer" />
        <CloseButton what="Messages" onClose={close} />
      </header>
      <PagedTable
        profile={ranks.profile}
        plan={() => ({
          ...ranks.matrixParams(),
          table: "messages",
          cell: ranks.cell.value,
          sort: order.value?.column,
          descending: order.value?.descending,
        })}
        order={order}
        keyOf={(row) => JSON.stringify(row.anchor)}
        current={{ key: JSON.stringify(tab.selection.value) }}
        empty="This pair has no message in this time and these functions."
        onOpen={(row) => tab.app.attempt(ranks.profile.goTo(row.anchor as Anchor))}
      />
    </Region>
  );
}
