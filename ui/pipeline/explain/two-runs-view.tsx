// The controls, the commands and the curve of two runs.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Command } from "../../shell/command.ts";
import type { ChartState } from "../chart-state.ts";
import { TimeStrip } from "./time-strip.tsx";

const CURVE_HEIGHT = 50;

type Props = { chart: ChartState };

function actionsOf(
  chart: ChartState,
): Record<"beside" | "overlaid" | "next" | "previous", () => void> {
  const { tab, twoRuns } = chart;
  const inTurn = (act: () => unknown) => (): void => tab.app.attempt(tab.inTurn(async () => act()));
  return {
    beside: inTurn(() => twoRuns.toggleBeside()),
    overlaid: inTurn(() => twoRuns.toggleOverlaid()),
    next: inTurn(() => twoRuns.goToStep("next")),
    previous: inTurn(() => twoRuns.goToStep("previous")),
  };
}

export function twoRunsCommands(chart: ChartState): Command[] {
  const { beside, overlaid, next, previous } = actionsOf(chart);
  const views: Command[] = [
    {
      group: "View",
      title: "Two runs side by side, aligned",
      keys: ["Shift+V"],
      checked: chart.twoRuns.isBeside,
      run: beside,
    },
    {
      group: "View",
      title: "Two runs overlaid",
      keys: ["Shift+X"],
      checked: chart.look.value.overlaid,
      run: overlaid,
    },
  ];
  return [
    ...(chart.tab.comparison.rival.value ? views : []),
    { group: "Move", title: "Next big step between two runs", keys: ["J"], run: next },
    { group: "Move", title: "Previous big step", keys: ["Shift+J"], run: previous },
  ];
}

/** In the panel that compares, whose opening also brings the curve. */
export function TwoRunsControls({ chart }: Props): JSX.Element {
  const { twoRuns } = chart;
  const { beside, overlaid } = actionsOf(chart);
  useEffect(() => {
    twoRuns.isOn.value = true;
  }, [twoRuns]);
  return (
    <>
      <span class="spacer" />
      <button type="button" title="Shift+V" aria-pressed={twoRuns.isBeside} onClick={beside}>
        Side by side
      </button>
      <button
        type="button"
        title="Shift+X"
        aria-pressed={chart.look.value.overlaid}
        onClick={overlaid}
      >
        Overlaid
      </button>
    </>
  );
}

export function DifferenceCurve({ chart }: Props): JSX.Element | null {
  const { twoRuns } = chart;
  const { next, previous } = actionsOf(chart);
  if (!twoRuns.overlay.value) return null;
  const button = (label: string, text: string, act: () => void): JSX.Element => (
    <button type="button" aria-label={label} title={label} onClick={act}>
      {text}
    </button>
  );
  return (
    <TimeStrip
      chart={chart}
      label="Accumulated difference between the two runs"
      height={CURVE_HEIGHT}
      plan={() => ({
        view: "difference",
        diff: twoRuns.overlay.value ?? chart.tab.comparison.runs,
      })}
    >
      <div class="steps">
        {button("Previous big step (Shift+J)", "‹", previous)}
        {button("Next big step (J)", "›", next)}
        {button("Stop comparing", "×", () => twoRuns.turnOff())}
      </div>
    </TimeStrip>
  );
}
