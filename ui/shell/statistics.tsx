import type { JSX } from "preact";
import { ReportView } from "../widgets/report-view.tsx";
import type { Tab } from "./tab.ts";

export function Statistics({ tab }: { tab: Tab }): JSX.Element {
  const summary = tab.summary.value;
  return (
    <>
      {tab.isLoading && <p class="hint">Still loading: these figures are of what has been read.</p>}
      {summary && (
        <ReportView report={summary} onOpen={(anchor) => tab.app.attempt(tab.jump({ anchor }))} />
      )}
    </>
  );
}
