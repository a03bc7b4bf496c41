import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Column, Findings, Report, Row } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { Choice } from "../widgets/fields.tsx";
import { formatValue, grouped } from "../widgets/format.ts";
import { Fields, ReportView } from "../widgets/report-view.tsx";
import { Problem } from "./problem.tsx";
import { ResultList } from "./result-list.tsx";

function changeCell(column: Column, row: Row): ComponentChildren {
  if (column.name !== "change" || !row.change) return undefined;
  return (
    <span class={Number(row.change) > 0 ? "costlier" : "cheaper"}>
      {formatValue(column.type, row.change, column.unit)}
    </span>
  );
}

function WholeRuns({ tab, report }: { tab: Tab; report: Report }): JSX.Element {
  const sections = report.sections.map((section) => ({
    ...section,
    results: section.results.map((row) => tab.comparison.linked(row)),
  }));
  return (
    <ReportView
      report={{ ...report, fields: [], sections }}
      onOpen={(anchor) => tab.app.attempt(tab.jump({ anchor }, { inspects: false }))}
    />
  );
}

/** What no row stands for, so that the rows are not taken for the whole change. */
function Unmatched({ findings }: { findings: Findings }): JSX.Element | null {
  const { unmatched_before = 0, unmatched = 0 } = findings;
  if (unmatched_before + unmatched === 0) return null;
  return (
    <p class="hint">
      Unmatched, and so in no row: {grouped(unmatched_before)} before, {grouped(unmatched)} after.
    </p>
  );
}

export function ComparePanel({ tab }: { tab: Tab }): JSX.Element {
  const { comparison } = tab;
  const { finder, isEarlier, groupings } = comparison;
  const rival = comparison.rival.value;
  useEffect(() => comparison.follow(), [comparison]);
  if (!rival) return <p class="hint">Open a second trace of this kind to see what changed.</p>;
  const { report, unit } = finder.findings ?? {};
  const own = <span class="side">{tab.title}</span>;
  const other = (
    <Choice
      label="Compare with"
      value={rival.id}
      choices={Object.fromEntries(comparison.rivals.value.map(({ id, title }) => [id, title]))}
      onEdit={(id) => {
        comparison.chosenId.value = id;
      }}
    />
  );
  return (
    <>
      <div class="row comparison">
        <span class="muted">Before</span>
        {isEarlier ? own : other}
        <span class="muted">After</span>
        {isEarlier ? other : own}
        <button
          type="button"
          onClick={() => {
            comparison.isSwapped.value = !comparison.isSwapped.value;
          }}
        >
          Swap
        </button>
      </div>
      <div class="row">
        <span class="muted">By</span>
        <Choice
          label="Compare by"
          value={comparison.by.value || (Object.keys(groupings)[0] ?? "")}
          choices={groupings}
          onEdit={(by) => {
            comparison.by.value = by;
          }}
        />
        {unit && unit !== "ns" && <span class="muted">in {unit}</span>}
        {tab.view.value?.comparisonControls?.()}
      </div>
      <Problem error={finder.problem} text="" />
      {report?.title && <p class="hint">{report.title}</p>}
      {report && <Fields fields={report.fields} />}
      {finder.findings && <Unmatched findings={finder.findings} />}
      <ResultList tab={tab} finder={finder} cell={changeCell} />
      {report && <WholeRuns tab={tab} report={report} />}
    </>
  );
}
