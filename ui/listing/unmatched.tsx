import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { TableSlice } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import type { Tool } from "../shell/tools.tsx";
import { grouped } from "../widgets/format.ts";
import { useFollowed } from "../widgets/hooks.ts";
import { ReportView } from "../widgets/report-view.tsx";

const LISTED = 200;
const FIELDS = ["samples", "matched_samples", "unmatched_samples"];

function Unmatched({ tab }: { tab: Tab }): JSX.Element {
  const limit = useSignal(LISTED);
  const places = useFollowed(tab, () => {
    const params = { table: "unmatched", limit: limit.value };
    return () => tab.call<TableSlice>("trace.table", params);
  });
  const summary = tab.summary.value;
  if (!summary || !places) return <p class="hint" />;
  const report = {
    title: "",
    fields: summary.fields.filter(({ name }) => FIELDS.includes(name)),
    sections: [
      ...summary.sections.filter(({ name }) => name === "unmatched"),
      { ...places, name: "places", title: "By address" },
    ],
  };
  const rest = places.count - places.results.length;
  return (
    <>
      <p class="hint">
        {places.count === 0
          ? "Every sample belongs to an instruction."
          : "A sample matches the instruction that starts exactly at its address. Where two do, it is ambiguous, and neither gets it."}
      </p>
      <ReportView report={report} onOpen={() => {}} />
      {rest > 0 && (
        <button
          type="button"
          class="outlined"
          onClick={() => {
            limit.value += LISTED;
          }}
        >
          List more of the other {grouped(rest)}
        </button>
      )}
    </>
  );
}

export const unmatchedTool: Tool = { title: "Unmatched", keys: ["Y"], width: 680, Body: Unmatched };
