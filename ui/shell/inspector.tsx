import type { JSX } from "preact";
import type { Report } from "../engine/replies.ts";
import { MarkerList } from "../notes/marker-list.tsx";
import { useFollowed } from "../widgets/hooks.ts";
import { Panel } from "../widgets/panel.tsx";
import { ReportView } from "../widgets/report-view.tsx";
import type { Tab } from "./tab.ts";

/** Of the window's height, so that what a jump has gone to stays in sight below it. */
const USUAL_SHARE = 0.42;

/** The selection, and the markers. */
export function Inspector({ tab }: { tab: Tab }): JSX.Element | null {
  const inspection = tab.inspection.value;
  const report = useFollowed(tab, () => {
    const anchor = tab.inspection.value === "selection" && tab.place.value?.anchor;
    return anchor ? () => tab.call<Report>("ui.inspect", { anchor }) : null;
  });
  const selection = inspection === "selection" && report && tab.selection.value;
  if (!selection && !(inspection === "markers" && tab.notes.ofType("marker").length > 0))
    return null;
  return (
    <Panel
      name="Inspector"
      title={selection ? report.title : undefined}
      width={480}
      height={Math.round(innerHeight * USUAL_SHARE)}
      preferences={tab.app.preferences}
      onClose={() => tab.closeInspector()}
    >
      {selection && (
        <ReportView
          report={report}
          current={selection}
          onOpen={(anchor) => tab.app.attempt(tab.jump({ anchor }))}
        />
      )}
      <MarkerList tab={tab} />
    </Panel>
  );
}
