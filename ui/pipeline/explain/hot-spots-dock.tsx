import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Point, Size } from "../../canvas/scene.ts";
import { CodeState } from "../../listing/code-state.ts";
import { CodeView } from "../../listing/code-view.tsx";
import { CostTooltip } from "../../listing/cost.tsx";
import { Modes } from "../../listing/modes.tsx";
import { Choice } from "../../widgets/fields.tsx";
import { formatValue } from "../../widgets/format.ts";
import { useSize } from "../../widgets/hooks.ts";
import { ResizeHandle } from "../../widgets/resize-handle.tsx";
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
          value={spots.thread.value}
          choices={Object.fromEntries([
            ["", "all threads"],
            ...threads.map((thread) => [thread, `thread ${thread}`]),
          ])}
          onEdit={(thread) => {
            spots.thread.value = thread;
          }}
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
  const height = tab.app.preferences.get("Hot spots.height", USUAL_HEIGHT);
  const element = useRef<HTMLElement>(null);
  const size = useSignal<Size | null>(null);
  useSize(element, size);
  useLayoutEffect(() => spots.keepUp(), [spots]);
  const origin = (): Point => element.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const close = (): void => {
    tab.dock.value = null;
  };
  const [charging, span] = [spots.charging.value, chart.span.value];
  const name = charging?.done && charging.charged > 0 ? lens.whole.value?.hottest : undefined;
  const pending = charging?.done ? spots.occurrences.findings : charging;
  return (
    <section
      class="profile hot-spots"
      aria-label="Hot spots"
      ref={element}
      style={{ height: `${height.value}px` }}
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
              {"↓↑"[index]}
            </button>
          ))}
        {charging && <Terms spots={spots} charging={charging} />}
        <button type="button" aria-label="Close Hot spots" onClick={close}>
          ×
        </button>
      </header>
      {tab.isLoading && (
        <p class="hint">This starts once the trace has ended. Cancel ends it where it is.</p>
      )}
      {charging?.remark && <p class="hint">{charging.remark}</p>}
      {name !== undefined && <Modes lens={lens} />}
      {name !== undefined && <Lines key={JSON.stringify(spots.params)} spots={spots} name={name} />}
      {size.value && <CostTooltip lens={lens} origin={origin} room={size.value} />}
      <ResizeHandle
        label="Height of Hot spots"
        edge="top"
        size={height}
        smallest={120}
        largest={4000}
      />
    </section>
  );
}
