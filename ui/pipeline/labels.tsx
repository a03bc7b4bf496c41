import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { yOfRow } from "../canvas/camera.ts";
import { LabelsHandle, rowStyle, useRowsAround } from "../canvas/labels.tsx";
import type { Row, TableSlice } from "../engine/replies.ts";
import { useFollowed } from "../widgets/hooks.ts";
import { Region } from "../widgets/region.tsx";
import type { ChartState } from "./chart-state.ts";
import { selectInSight } from "./moves.ts";

const CHARACTER_LIMIT = 400;

type Props = { chart: ChartState };

function useLabels(chart: ChartState): TableSlice | null {
  const rows = useRowsAround(chart);
  const isShown = useComputed(() => chart.hasLabels(chart.camera.yScale));
  return useFollowed(chart.tab, () => {
    if (!isShown.value) return null;
    const { hide_flushed } = chart.look.value;
    const params = { table: "ops", hide_flushed, ...rows(), text_limit: CHARACTER_LIMIT };
    return () => chart.tab.call<TableSlice>("trace.table", params);
  });
}

function Label({ chart, row, isSelected }: Props & { row: Row; isSelected: boolean }): JSX.Element {
  const select = (): void => {
    if (getSelection()?.isCollapsed !== false)
      chart.tab.app.attempt(selectInSight(chart, { anchor: row.anchor }));
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard selects an op through the palette
    <li
      class={`${row.status}`}
      title={`${row.label}`}
      aria-current={isSelected || undefined}
      onClick={select}
    >
      <span class="id">{row.op}</span>
      {!chart.areLabelsCompact.value && <span class="text">{row.label}</span>}
    </li>
  );
}

/** Rendered once for each block of rows, and not for each frame. */
function LabelRows({ chart, slice }: Props & { slice: TableSlice }): JSX.Element {
  const selected = chart.tab.place.value?.hidden === false ? chart.tab.place.value.row : null;
  return (
    <>
      {slice.results.map((row, index) => (
        <Label
          key={row.row}
          chart={chart}
          row={row}
          isSelected={slice.offset + index === selected}
        />
      ))}
    </>
  );
}

/** The disassembly, as real text that can be selected and copied. */
export function Labels({ chart }: Props): JSX.Element | null {
  const slice = useLabels(chart);
  const { camera, areLabelsCompact } = chart;
  const { area } = chart.navigator;
  if (!chart.hasLabels(camera.yScale)) return null;
  const style = slice && {
    transform: `translateY(${Math.round(yOfRow(camera, slice.offset) - area.y)}px)`,
    ...rowStyle(camera),
    "--id-width": `${Math.max(...slice.results.map(({ op }) => `${op}`.length), 1)}ch`,
  };
  return (
    <Region class="labels" name="Disassembly" style={{ width: `${area.x}px` }}>
      <header style={{ height: `${area.y}px` }}>
        <button
          type="button"
          aria-label={areLabelsCompact.value ? "Expand the labels" : "Compact the labels"}
          onClick={() => {
            areLabelsCompact.value = !areLabelsCompact.value;
          }}
        >
          {areLabelsCompact.value ? "»" : "«"}
        </button>
        {!areLabelsCompact.value && <span>cycle</span>}
      </header>
      <div class="rows">
        {slice && style && (
          <ol style={style}>
            <LabelRows chart={chart} slice={slice} />
          </ol>
        )}
      </div>
      {!areLabelsCompact.value && <LabelsHandle chart={chart} />}
    </Region>
  );
}
