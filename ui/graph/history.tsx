// A node's history, phase by phase.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Anchor, Report } from "../engine/replies.ts";
import { closeDock, type Tool } from "../shell/tools.tsx";
import { CloseButton } from "../widgets/close-button.tsx";
import { CopyButton } from "../widgets/copy-button.tsx";
import { Dock } from "../widgets/dock.tsx";
import { counted } from "../widgets/format.ts";
import { useFollowed } from "../widgets/hooks.ts";
import { sorted, tableAsText } from "../widgets/table-rows.ts";
import { anchorOf, type Order, TableView } from "../widgets/table-view.tsx";
import type { Board } from "./board.ts";
import type { GraphState } from "./state.ts";

const USUAL_HEIGHT = 220;

/** The selected node, or else the chief of those that the selection stands for in this phase. */
function subjectOf({ tab, marks }: GraphState): Anchor | undefined {
  const selection = tab.selection.value;
  if (selection?.what === "node") return selection;
  const { nodes: [first] = [], lead, function: name = "", phase } = marks.value ?? {};
  return first && { id: lead ?? first.id, within: `${phase}`, function: name, what: "node" };
}

export function historyTool(board: Board): Tool {
  const { state } = board;
  const { tab } = state;
  /** While its rows are being visited, the history stays that of the same node. */
  const visit = signal<{ row: string; subject?: Anchor } | null>(null);
  const subject = (): Anchor | undefined =>
    visit.value?.row === JSON.stringify(tab.selection.value)
      ? visit.value.subject
      : subjectOf(state);

  function open(anchor: Anchor): void {
    const next = { row: JSON.stringify(anchor), subject: subject() };
    tab.app.attempt(
      tab.jump({ anchor }, { inspects: false }).then(() => {
        visit.value = next;
      }),
    );
  }

  function Body(): JSX.Element {
    const report = useFollowed(tab, () => {
      const params = { anchor: subject(), history: true, brief: true };
      return params.anchor ? () => tab.call<Report>("ui.inspect", params) : null;
    });
    const order = useSignal<Order | null>(null);
    // It takes room from the phase, which may have had the selection there.
    useEffect(() => board.queue(() => board.reveal()), []);

    const { columns = [], results = [] } =
      report?.sections.find(({ name }) => name === "history") ?? {};
    const leftOut = report?.fields.find(({ name }) => name === "history_left_out")?.value;
    const current = JSON.stringify(tab.selection.value);
    return (
      <Dock name="History" class="history" height={USUAL_HEIGHT} preferences={tab.app.preferences}>
        <header class="row">
          <h2>History{report && ` of ${report.title}`}</h2>
          <span class="spacer" />
          {report && <CopyButton what="the history" text={() => tableAsText(columns, results)} />}
          <CloseButton what="History" onClose={() => closeDock(tab)} />
        </header>
        <div class="dock-rows">
          {report ? (
            <TableView
              columns={columns}
              rows={sorted(columns, results, order.value)}
              order={order.value}
              onOrder={(chosen) => {
                order.value = chosen;
              }}
              isCurrent={(row) => JSON.stringify(anchorOf(row)) === current}
              onOpen={(row) => open(anchorOf(row) ?? {})}
            />
          ) : (
            <p class="hint">Select a node to see what became of it.</p>
          )}
          {leftOut && <p class="hint">and {counted(Number(leftOut), "later event")}</p>}
        </div>
      </Dock>
    );
  }

  return { title: "History", keys: ["H"], width: 0, isDocked: true, Body };
}
