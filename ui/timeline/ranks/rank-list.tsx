import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { GivenFile } from "../../engine/engine.ts";
import { groupFiles } from "../../engine/grouping.ts";
import type { Column, Row } from "../../engine/replies.ts";
import { chooseFiles, givenFiles } from "../../shell/files.ts";
import { Switch } from "../../widgets/fields.tsx";
import type { Order } from "../../widgets/table-view.tsx";
import type { Extent } from "../chart-state.ts";
import { withItems } from "../look.ts";
import { PagedTable } from "../profile/paged-table.tsx";
import type { RankState } from "./state.ts";

/** They are read as a trace of their own, which the run then takes in. */
async function addFiles(ranks: RankState, files: GivenFile[]): Promise<void> {
  const { engine } = ranks.chart.tab.app;
  for (const group of await groupFiles(engine, files)) {
    const { trace, sent } = await engine.open({ ...group, set: true });
    await sent;
    await ranks.configure("trace.absorb", { other: trace });
  }
}

/** `ranks` is what the command line asked for, if anything; one that it left out is added to it. */
function choosing(job: Extent["job"], id: string, isShown: boolean): object {
  const without = withItems(job?.without.split(",").filter(Boolean) ?? [], [id], !isShown).join();
  return { without, ...(isShown && job?.ranks && { ranks: `${job.ranks},${id}` }) };
}

/** Which ranks the run has, and how their clocks are aligned. */
export function RankList({ ranks }: { ranks: RankState }): JSX.Element | null {
  const { tab, extent } = ranks.chart;
  const order = useSignal<Order | null>(null);
  const { job } = extent.value;
  if (!job) return null;
  const configure = (settings: object): void =>
    tab.app.attempt(tab.inTurn(() => ranks.configure("trace.configure", { ...settings })));

  function cell({ name }: Column, row: Row): ComponentChildren {
    if (name !== "rank") return undefined;
    const title = `rank ${row.rank === -1 ? "?" : row.rank}`;
    if (row.state === "left out") return `${title}, left out`;
    return (
      <Switch
        label={title}
        checked={row.state === "shown"}
        onEdit={(checked) => configure(choosing(job, `${row.id}`, checked))}
      />
    );
  }

  return (
    <div class="stack rank-list">
      <div class="row">
        <Switch
          label="Align the clocks"
          checked={job.align}
          onEdit={(align) => configure({ align })}
        />
        <span class="spacer" />
        <button type="button" onClick={() => configure({ ranks: "", without: "" })}>
          Show all
        </button>
        <button
          type="button"
          class="outlined"
          onClick={() =>
            chooseFiles((files) => tab.app.attempt(addFiles(ranks, givenFiles(files))))
          }
        >
          Add ranks…
        </button>
      </div>
      {job.clocks && <p class="hint">Clocks: {job.clocks}.</p>}
      <PagedTable
        profile={ranks.profile}
        plan={() => ({
          table: "ranks",
          sort: order.value?.column,
          descending: order.value?.descending,
        })}
        order={order}
        keyOf={(row) => `rank ${row.id}`}
        hidden={["state"]}
        onOpen={() => {}}
        cell={cell}
      />
    </div>
  );
}
