import type { JSX } from "preact";
import type { Report } from "../engine/replies.ts";
import { useFollowed } from "../widgets/hooks.ts";
import { Panel } from "../widgets/panel.tsx";
import { ReportView } from "../widgets/report-view.tsx";
import type { Tab } from "./tab.ts";

export function Inspector({ tab }: { tab: Tab }): JSX.Element | null {
  const report = useFollowed(tab, () => {
    const anchor = tab.place.value?.anchor;
    return anchor ? () => tab.call<Report>("ui.inspect", { anchor }) : null;
  });
  if (!report || !tab.selection.value) return null;
  const close = (): void => {
    tab.selection.value = null;
  };
  return (
    <Panel
      name="Inspector"
      title={report.title}
      width={480}
      height={Math.round(innerHeight * 0.42)}
      preferences={tab.app.preferences}
      onClose={close}
    >
      <ReportView
        report={report}
        current={tab.selection.value}
        onOpen={(anchor) => tab.app.attempt(tab.jump({ anchor }))}
      />
    </Panel>
  );
}
