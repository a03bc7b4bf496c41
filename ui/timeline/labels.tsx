import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { rowAt, yOfRow } from "../canvas/camera.ts";
import { LabelsHandle, rowStyle, useRowsAround } from "../canvas/labels.tsx";
import { useFollowed } from "../widgets/hooks.ts";
import { Region } from "../widgets/region.tsx";
import type { ChartState } from "./chart-state.ts";
import { togglePin } from "./commands.ts";
import { toggled } from "./look.ts";

const SMALLEST_FONT = 9;
/** Lower rows than this have no room for a button. */
const ROOMY_ROW = 12;

/** A row of the table `lanes`. */
interface Level {
  title: string;
  kind: "domain" | "thread" | "process" | "marks" | "counter";
  depth: number;
  lane: string;
  group: string;
  fold: "open" | "closed" | null;
}

interface Levels {
  offset: number;
  results: Level[];
}

type Props = { chart: ChartState };

function PinButton({ chart, level }: Props & { level: Level }): JSX.Element {
  const depth = level.depth ? `, depth ${level.depth}` : "";
  return (
    <button
      type="button"
      class="pin"
      aria-label={`Pin ${level.title}${depth}`}
      title="Keep this lane at the top"
      aria-pressed={chart.look.value.pinned.includes(level.lane)}
      onClick={() => togglePin(chart, level.lane)}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d="M3 1h6v1H8v3l2 2v1H6.5v3h-1V8H2V7l2-2V2H3z" />
      </svg>
    </button>
  );
}

function Label(props: Props & { level: Level; isTitled: boolean; isRoomy: boolean }): JSX.Element {
  const { chart, level } = props;
  const { title, kind, depth, group, fold } = level;
  const isPinnable = kind !== "domain" && !(kind === "counter" && depth > 0);
  const toggleFold = (): void => chart.change({ folded: toggled(chart.look.value.folded, group) });
  return (
    <li class={`${kind}${depth === 0 ? " first" : ""}`} title={title}>
      {fold && props.isRoomy ? (
        <button type="button" class="title" aria-expanded={fold === "open"} onClick={toggleFold}>
          {title}
        </button>
      ) : (
        <span class="title">
          {props.isTitled && title}
          {props.isTitled && depth > 0 && kind !== "counter" && ` · depth ${depth}`}
        </span>
      )}
      {isPinnable && props.isRoomy && <PinButton chart={chart} level={level} />}
    </li>
  );
}

/** Rendered when the top row changes, and not for each frame. That row says whose it is. */
function Rows({ chart, levels, top }: Props & { levels: Levels; top?: number }): JSX.Element {
  const isRoomy = useComputed(() => chart.camera.yScale >= ROOMY_ROW).value;
  return (
    <>
      {levels.results.map((level, index) => (
        <Label
          key={`${level.kind === "domain"} ${level.lane} ${level.depth}`}
          chart={chart}
          level={level}
          isRoomy={isRoomy}
          isTitled={level.depth === 0 || top === undefined || levels.offset + index === top}
        />
      ))}
    </>
  );
}

function useLevels(chart: ChartState): Levels | null {
  const rows = useRowsAround(chart);
  return useFollowed(chart.tab, () => {
    const params = { ...chart.look.value, table: "lanes", ...rows() };
    return () => chart.tab.call<Levels>("trace.table", params);
  });
}

/** What each row is, with the buttons that fold groups and pin lanes. */
export function Labels({ chart }: Props): JSX.Element {
  const levels = useLevels(chart);
  const pinned = useFollowed(chart.tab, () => {
    const params = { ...chart.look.value, table: "lanes", only_pinned: true };
    return params.pinned.length > 0 ? () => chart.tab.call<Levels>("trace.table", params) : null;
  });
  const { camera } = chart;
  const { area } = chart.navigator;
  const style = { width: `${area.x}px`, ...rowStyle(camera, SMALLEST_FONT) };
  const shift = Math.round(yOfRow(camera, levels?.offset ?? 0) - area.y);
  return (
    <Region class="labels lanes" name="Lanes" style={style}>
      <header style={{ height: `${chart.rulerHeight}px` }}>
        <span class="spacer" />
        <span>from the start</span>
      </header>
      {pinned && pinned.results.length > 0 && (
        <ol class="pinned" aria-label="Pinned lanes">
          <Rows chart={chart} levels={pinned} />
        </ol>
      )}
      <div class="rows">
        {levels && (
          <ol style={{ transform: `translateY(${shift}px)` }}>
            <Rows chart={chart} levels={levels} top={Math.ceil(rowAt(camera, area.y) - 0.3)} />
          </ol>
        )}
      </div>
      <LabelsHandle chart={chart} />
    </Region>
  );
}
