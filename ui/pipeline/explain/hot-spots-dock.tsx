import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Point, Size } from "../../canvas/scene.ts";
import { CodeState } from "../../listing/code-state.ts";
import { CodeView } from "../../listing/code-view.tsx";
import { CostTooltip } from "../../listing/cost.tsx";
import { Modes } from "../../listing/modes.tsx";
import { closeDock } from "../../shell/tools.tsx";
import { CloseButton } from "../../widgets/close-button.tsx";
import { Dock } from "../../widgets/dock.tsx";
import { boundTo, Choice } from "../../widgets/fields.tsx";
import { formatValue } from "../../widgets/format.ts";
import { useSize } from "../../widgets/hooks.ts";
import type { Charging, HotSpots } from "./hot-spots.tsx";

const USUAL_HEIGHT = 260;

type Props = { spots: HotSpots };

function Terms({ spots, charging }: Props & { charging: Charging }): JSX.Element {
  const { app } = spots.chart.tab;
  const { stages, threads, dispatch_stage } = charging;
  return (
    <>
      {threads.length > 1 && (
        <Choice
          label="Thread"
          {...boundTo(spots.thread)}
          choices={Object.fromEntries([
            ["", "all threads"],
            ...threads.map((thread) => [thread, `thread ${thread}`]),
          ])}
        />
      )}
      {dispatch_stage !== null && (
        <Choice
          label="Dispatch stage"
          value={dispatch_stage}
          choices={Object.fromEntries(stages.map((name) => [name, `dispatch at ${name}`]))}
          onEdit={(name) => app.attempt(spots.setDispatchStage(name))}
        />
      )}
    </>
  );
}

/** Up and Down go from line to line, and Enter opens the selected or else the hottest. */
function onKeyDown(spots: HotSpots, code: CodeState, event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (by === undefined || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  const selected = spots.selectedLine.value;
  spots.click(selected < 0 ? (code.outline.value?.hottest_line ?? 0) : selected + by);
}

function Lines({ spots, name }: Props & { name: string }): JSX.Element {
  const code = useMemo(() => new CodeState(spots.lens, name), [spots, name]);
  useEffect(() => () => code.dispose(), [code]);
  spots.code = code;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its lines
    <div class="code-column" onKeyDown={(event) => onKeyDown(spots, code, event)}>
      <CodeView code={code} />
    </div>
  );
}

/** Under the chart, so that an instruction and its ops are seen at once. */
export function HotSpotsDock({ spots }: Props): JSX.Element {
  const { lens, chart } = spots;
  const { tab } = chart;

  const element = useRef<HTMLElement>(null);
  const size = useSignal<Size | null>(null);
  useSize(element, size);
  useLayoutEffect(() => spots.keepUp(), [spots]);
  const origin = (): Point => element.current?.getBoundingClientRect() ?? { x: 0, y: 0 };

  const [charging, span] = [spots.charging.value, chart.span.value];
  const name = charging?.done && charging.charged > 0 ? lens.whole.value?.hottest : undefined;
  const pending = charging?.done ? spots.occurrences.findings : charging;
  return (
    <Dock
      name="Hot spots"
      class="hot-spots"
      height={USUAL_HEIGHT}
      preferences={tab.app.preferences}
      element={element}
    >
      <header class="row">
        <h2>Hot spots</h2>
        <span class="muted" role="status">
          {charging?.done && `${formatValue("amount", charging.charged)} cycles, `}
          {span ? `from cycle ${span.first} to ${span.end}` : "whole trace"}
        </span>
        {pending?.done === false && <progress aria-label="Charging" value={pending.progress} />}
        <span class="spacer" />
        {name !== undefined &&
          spots.commands().map(({ title, keys, run }, index) => (
            <button
              key={title}
              type="button"
              aria-label={title}
              title={`${title} (${keys})`}
              onClick={run}
            >
              {"↑↓"[index]}
            </button>
          ))}
        {charging && <Terms spots={spots} charging={charging} />}
        <CloseButton what="Hot spots" onClose={() => closeDock(tab)} />
      </header>
      {tab.isLoading && (
        <p class="hint">This starts once the trace has ended. Cancel ends it where it is.</p>
      )}
      {charging?.remark && <p class="hint">{charging.remark}</p>}
      {name !== undefined && <Modes lens={lens} />}
      {name !== undefined && <Lines key={JSON.stringify(spots.params)} spots={spots} name={name} />}
      {size.value && <CostTooltip lens={lens} origin={origin} room={size.value} />}
    </Dock>
  );
}
