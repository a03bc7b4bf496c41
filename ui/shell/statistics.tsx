import type { JSX } from "preact";
import type { Report } from "../engine/replies.ts";
import { useFollowed } from "../widgets/hooks.ts";
import { ReportView } from "../widgets/report-view.tsx";
import type { Tab } from "./tab.ts";

export function Statistics({ tab }: { tab: Tab }): JSX.Element {
  const part = useFollowed(tab, () => {
    const scope = tab.view.value?.summaryScope?.();
    if (!scope || tab.isLoading) return null;
    return async () => ({ scope, report: await tab.call<Report>("ui.summary", scope.params) });
  });
  const summary = part?.report ?? tab.summary.value;
  return (
    <>
      {tab.isLoading && <p class="hint">Still loading: these figures are of what has been read.</p>}
      {part && <p class="hint">Only {part.scope.title}.</p>}
      {summary && (
        <ReportView report={summary} onOpen={(anchor) => tab.app.attempt(tab.jump({ anchor }))} />
      )}
    </>
  );
}
