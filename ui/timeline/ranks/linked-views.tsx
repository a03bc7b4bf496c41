import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Problem } from "../../find/problem.tsx";
import { TextField } from "../../widgets/fields.tsx";
import { ResizeHandle } from "../../widgets/resize-handle.tsx";
import { TimeChoice } from "../profile/time-choice.tsx";
import { Calls } from "./calls.tsx";
import { CounterPlot } from "./counter-plot.tsx";
import { Imbalance } from "./imbalance.tsx";
import { Matrix } from "./matrix.tsx";
import { Messages } from "./messages.tsx";
import { PANES, type RankState } from "./state.ts";

const USUAL_HEIGHT = 250;

type Props = { ranks: RankState };

/** A call that is selected makes its function the one that the views are about. */
function followSelection({ chart, isJob }: RankState): () => void {
  return effect(() => {
    const place = chart.tab.place.value;
    const isCall = place?.anchor.name && /:thread:0:/.test(place.anchor.lane ?? "");
    if (isJob && isCall)
      chart.highlight.value = {
        row: "",
        name: place.anchor.name,
        params: { highlight: place.hit, any_category: true },
      };
    else if (isJob && !place) chart.highlight.value = null;
  });
}

/** It is the tab's one search, so the panel shows the same. */
function FunctionSearch({ ranks }: Props): JSX.Element {
  const { search } = ranks.chart.tab;
  function edit(text: string): void {
    search.fields.value = { ...search.fields.value, regex: "on", case: "on" };
    search.edit("pattern", text);
  }
  return (
    <>
      <TextField
        label="Search functions"
        placeholder="search functions: a regex"
        value={search.field("pattern")}
        onEdit={edit}
      />
      <Problem error={search.problem} text={search.field("pattern")} />
    </>
  );
}

function Bar({ ranks }: Props): JSX.Element {
  const { highlight } = ranks.chart;
  const name = highlight.value?.name;
  const isInUse = ranks.isJob || ranks.offered.value.some((pane) => ranks.isShown(pane));
  const clear = (): void => {
    highlight.value = null;
  };
  return (
    <div class="row linked-bar">
      {ranks.offered.value.map((pane) => (
        <button
          key={pane}
          type="button"
          class="outlined"
          aria-pressed={ranks.isShown(pane)}
          onClick={() => ranks.toggle(pane)}
        >
          {PANES[pane]}
        </button>
      ))}
      {isInUse && <FunctionSearch ranks={ranks} />}
      {name && (
        <button
          type="button"
          class="outlined chip"
          title="Show every function again"
          onClick={clear}
        >
          only {name} ×
        </button>
      )}
      <span class="spacer" />
      {ranks.isJob && <Imbalance ranks={ranks} />}
      {(ranks.isShown("calls") || ranks.isShown("matrix")) && (
        <TimeChoice profile={ranks.profile} />
      )}
    </div>
  );
}

/** Under the lanes: the counters on their axis of time, then the calls beside the matrix. */
export function LinkedViews({ ranks }: Props): JSX.Element | null {
  const height = ranks.chart.tab.app.preferences.get("Calls.height", USUAL_HEIGHT);
  useLayoutEffect(() => ranks.profile.follow(), [ranks]);
  useLayoutEffect(() => followSelection(ranks), [ranks]);
  if (ranks.offered.value.length === 0) return null;
  const [hasCalls, hasMatrix] = [ranks.isShown("calls"), ranks.isShown("matrix")];
  const hasMessages = hasMatrix && ranks.cell.value !== null;
  return (
    <>
      {ranks.isShown("counters") && <CounterPlot ranks={ranks} />}
      <Bar ranks={ranks} />
      {(hasCalls || hasMatrix) && (
        <div class="linked-panes" style={{ height: `${height.value}px` }}>
          {hasMessages ? <Messages ranks={ranks} /> : hasCalls && <Calls ranks={ranks} />}
          {hasMatrix && <Matrix ranks={ranks} />}
          <ResizeHandle
            label="Height of the calls and the matrix"
            edge="top"
            size={height}
            smallest={120}
          />
        </div>
      )}
    </>
  );
}
