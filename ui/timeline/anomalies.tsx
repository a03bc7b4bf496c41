import type { JSX } from "preact";
import type { Tab } from "../shell/tab.ts";
import type { Tool } from "../shell/tools.tsx";
import { Fields } from "../widgets/report-view.tsx";

export function anomalyCount(tab: Tab): number {
  return Number(tab.summary.value?.fields.find(({ name }) => name === "anomalies")?.value ?? 0);
}

function Anomalies({ tab }: { tab: Tab }): JSX.Element {
  const fields = tab.summary.value?.fields.filter(({ name }) => /^(orphan|reused)_/.test(name));
  return (
    <div class="anomalies">
      <Fields fields={fields ?? []} />
      <p class="hint">
        A pop, end or destroy that found nothing open was dropped. Where an id was started again
        while open, the older range never ends.
      </p>
    </div>
  );
}

export const anomalyTool: Tool = {
  title: "Anomalies",
  keys: ["Y"],
  width: 420,
  badge: anomalyCount,
  Body: Anomalies,
};
