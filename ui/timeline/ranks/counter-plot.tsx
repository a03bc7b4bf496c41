import { batch, type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { cameraParams, timeAt } from "../../canvas/camera.ts";
import { pointIn, tracking, turnWheel } from "../../canvas/gestures.ts";
import { hitTest } from "../../canvas/hit-test.ts";
import { NO_SHIFT, type Point } from "../../canvas/scene.ts";
import { SceneCanvas } from "../../canvas/scene-canvas.tsx";
import { useStillScene } from "../../canvas/still-scene.ts";
import { spanToText } from "../../canvas/time-chart.ts";
import { type EngineError, hasCode, type Params } from "../../engine/engine.ts";
import type { Row, TableSlice } from "../../engine/replies.ts";
import { saveFigure } from "../../shell/save-view.ts";
import { Dock } from "../../widgets/dock.tsx";
import { Switch } from "../../widgets/fields.tsx";
import { formatReading } from "../../widgets/format.ts";
import { useFollowed } from "../../widgets/hooks.ts";
import { PAGE_SIZE, Pager } from "../../widgets/pager.tsx";
import { toggled } from "../look.ts";
import { axisRange, FormulaBar, typedFormula } from "./formula-bar.tsx";
import type { RankState } from "./state.ts";

const USUAL_HEIGHT = 150;
const FIGURE_HEIGHT = 480;
/** Steps within a pixel, of which the longest is told of. */
const STEP_LIMIT = 200;

/** The reply to ui.lines. */
interface Lines {
  count: number;
  lines: { id: string; name: string; slot: number }[];
}

type Props = { ranks: RankState };

function LineChoice({
  ranks,
  lines,
  page,
}: Props & { lines: Lines | null; page: Signal<number> }): JSX.Element {
  const { hasAllLines, toggledLines, chart } = ranks;
  const { colors } = chart.tab.app.theme;
  const setAll = (checked: boolean): void =>
    batch(() => {
      hasAllLines.value = checked;
      toggledLines.value = [];
    });
  return (
    <div class="plot-lines" style={{ width: `${chart.navigator.area.x}px` }}>
      <Switch
        label="all"
        checked={hasAllLines.value && toggledLines.value.length === 0}
        onEdit={setAll}
      />
      {lines?.lines.map(({ id, name, slot }) => (
        <span key={id} style={{ "--line-color": colors[slot] }}>
          <Switch
            label={name}
            checked={toggledLines.value.includes(id) !== hasAllLines.value}
            onEdit={() => {
              toggledLines.value = toggled(toggledLines.value, id);
            }}
          />
        </span>
      ))}
      <Pager page={page} count={lines?.count ?? 0} />
    </div>
  );
}

function plotParams(ranks: RankState): Params {
  return {
    view: "counters",
    ...ranks.focus(),
    hidden: ranks.chart.look.value.hidden,
    formula: ranks.soundFormula.value,
    title: ranks.choices.value.title,
    range: axisRange(ranks),
    all_lines: ranks.hasAllLines.value,
    toggled_lines: ranks.toggledLines.value,
    selected: ranks.chart.tab.place.value?.hit,
    wait: true,
  };
}

/** It moves with the lanes. Pointing at a line gives its value, and a click selects its call. */
function Curves({ ranks }: Props): JSX.Element {
  const { chart } = ranks;
  const { tab } = chart;
  const frame = useRef<HTMLDivElement>(null);
  const pointer = useSignal<Point | null>(null);
  const { scene, picture } = useStillScene(tab, frame, () => ({
    ...plotParams(ranks),
    ...cameraParams(chart.camera),
    covered_width: chart.navigator.area.x,
    selected_span: chart.spanText,
  }));

  function stepAt(point: Point | null): (() => Promise<Row | undefined>) | null {
    const line = point && scene.value && hitTest(scene.value, NO_SHIFT, point);
    if (!line) return null;
    const span = spanToText({
      first: timeAt(chart.camera, point.x),
      end: timeAt(chart.camera, point.x + 1) + 1n,
    });
    const params = {
      table: "steps",
      formula: ranks.soundFormula.value,
      line: `${line.id}`,
      span,
      limit: STEP_LIMIT,
    };
    const length = ({ start, end }: Row): number => Number(BigInt(`${end}`) - BigInt(`${start}`));
    return async () => {
      const { results } = await tab.call<TableSlice>("trace.table", params);
      return results
        .filter(({ value }) => value !== null)
        .sort((one, other) => length(other) - length(one))[0];
    };
  }
  const step = useFollowed(tab, () => stepAt(pointer.value));
  async function select(point: Point): Promise<void> {
    const anchor = (await stepAt(point)?.())?.anchor;
    if (anchor) await tab.jump({ anchor }, { inspects: false });
  }

  return (
    <div
      class="plot-curves"
      ref={frame}
      onWheel={(event) => turnWheel(chart.navigator, event.currentTarget, event)}
      {...tracking(pointer)}
      onPointerUp={(event) =>
        event.button === 0 && tab.app.attempt(select(pointIn(event.currentTarget, event)))
      }
    >
      <SceneCanvas label="Counter plot" picture={picture} />
      {step && (
        <output>
          {[step.line, step.function, formatReading(Number(step.value))]
            .filter(Boolean)
            .join("  ·  ")}
        </output>
      )}
    </div>
  );
}

export function CounterPlot({ ranks }: Props): JSX.Element {
  const { chart } = ranks;
  const { tab } = chart;

  const page = useSignal(0);
  const problem = useSignal<EngineError | undefined>(undefined);
  const lines = useSignal<Lines | null>(null);
  useFollowed(tab, () => {
    const formula = typedFormula(ranks);
    const params = { formula, offset: page.value * PAGE_SIZE, limit: PAGE_SIZE };
    return async () => {
      try {
        lines.value = await tab.call<Lines>("ui.lines", params);
        ranks.soundFormula.value = formula;
        problem.value = undefined;
      } catch (error) {
        if (!hasCode(error, "bad-request")) throw error;
        problem.value = error as EngineError;
      }
    };
  });
  const save = (): void =>
    saveFigure(tab, "counters", {
      ...plotParams(ranks),
      span: spanToText(chart.visibleSpan),
      height: FIGURE_HEIGHT,
    });

  return (
    <Dock name="Counters" class="plot" height={USUAL_HEIGHT} preferences={tab.app.preferences}>
      <FormulaBar ranks={ranks} problem={problem.value} onSaveFigure={save} />
      <div class="plot-body">
        {ranks.soundFormula.value && <Curves ranks={ranks} />}
        <LineChoice ranks={ranks} lines={lines.value} page={page} />
      </div>
    </Dock>
  );
}
