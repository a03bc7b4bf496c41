// A node's history, phase by phase.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Anchor, Report } from "../engine/replies.ts";
import type { Tool } from "../shell/tools.tsx";
import { useFollowed } from "../widgets/hooks.ts";
import { ReportView } from "../widgets/report-view.tsx";
import type { GraphState } from "./state.ts";

/** The selected node, or else the first that the selection stands for in this phase. */
function subjectOf({ tab, marks }: GraphState): Anchor | undefined {
  const selection = tab.selection.value;
  if (selection?.what === "node") return selection;
  const { nodes: [first] = [], function: name = "", phase } = marks.value ?? {};
  return first && { id: first.id, within: `${phase}`, function: name, what: "node" };
}

export function historyTool(state: GraphState): Tool {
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
    if (!report) return <p class="hint">Select a node to see what became of it.</p>;
    const fields = report.fields.filter(({ name }) => name === "history_left_out");
    return (
      <div class="history">
        <h3>{report.title}</h3>
        <ReportView
          report={{ ...report, fields }}
          current={tab.selection.value ?? undefined}
          onOpen={open}
        />
      </div>
    );
  }
  return { title: "History", keys: ["H"], width: 780, Body };
}
