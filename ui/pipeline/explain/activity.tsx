// IPC, ops in flight and flushes over time.
import { type ReadonlySignal, type Signal, useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { TableSlice } from "../../engine/replies.ts";
import type { Preferences } from "../../shell/preferences.ts";
import { counted } from "../../widgets/format.ts";
import { useFollowed } from "../../widgets/hooks.ts";
import type { ChartState } from "../chart-state.ts";
import { stripParams, TimeStrip } from "./time-strip.tsx";

const HEIGHT = 60;

type Hovered = { share: number; width: number } | null;

export function isActivityShown(preferences: Preferences): Signal<boolean> {
  return preferences.get("activity", true);
}

/** The figures of the column under the pointer. */
function Readout(props: {
  chart: ChartState;
  hovered: ReadonlySignal<Hovered>;
}): JSX.Element | null {
  const { chart, hovered } = props;
  const parts = useComputed(() =>
    Math.floor((hovered.value?.width ?? 0) / chart.extent.value.strip_column_width),
  );
  const table = useFollowed(chart.tab, () => {
    const count = parts.value;
    const params = { ...stripParams(chart), table: "activity", parts: count, limit: count };
    return count > 0 ? () => chart.tab.call<TableSlice>("trace.table", params) : null;
  });
  const share = hovered.value?.share;
  const row = share !== undefined && table?.results[Math.floor(share * table.count)];
  if (!row) return null;
  return (
    <p role="tooltip">
      cycles {row.start} to {row.end}: IPC {Number(row.ipc).toFixed(2)},{" "}
      {Number(row.in_flight).toFixed(1)} in flight, {counted(Number(row.flushes), "flush", "es")}
    </p>
  );
}

export function Activity({ chart }: { chart: ChartState }): JSX.Element {
  const hovered = useSignal<Hovered>(null);
  const { span, stripSpan } = chart;
  const zoomIn = (): void => {
    stripSpan.value = span.value;
    span.value = null;
  };
  const clear = (shown: typeof span) => (): void => {
    shown.value = null;
  };
  // Each picture of a growing trace is counted afresh, which would hold up a file that has an end.
  if (chart.tab.isLoading && !chart.tab.isLive)
    return <div style={{ flex: "none", height: `${HEIGHT + 1}px` }} />;
  return (
    <TimeStrip
      chart={chart}
      label="IPC, ops in flight and flushes over time"
      height={HEIGHT}
      plan={() => ({ view: "activity" })}
      hovered={hovered}
    >
      <div class="row actions">
        {span.value && !chart.tab.isLoading && (
          <button type="button" title="Show only the selected span in the strip" onClick={zoomIn}>
            Magnify
          </button>
        )}
        {span.value && (
          <button type="button" title="Drop the selected span (Esc)" onClick={clear(span)}>
            Deselect
          </button>
        )}
        {stripSpan.value && (
          <button type="button" onClick={clear(stripSpan)}>
            Whole trace
          </button>
        )}
        <Readout chart={chart} hovered={hovered} />
      </div>
    </TimeStrip>
  );
}
