// Keeping the newest ops in sight while a trace grows.
import { effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { aimed, type Camera } from "../canvas/camera.ts";
import { latestOnly } from "../engine/latest.ts";
import { type Command, switchFor } from "../shell/command.ts";
import type { ChartState } from "./chart-state.ts";
import { placeOfRow } from "./moves.ts";

/** Where the newest op is held, as shares of the chart. Older ones lie above it and to its left. */
const ACROSS = 0.75;
const DOWN = 0.9;

export class Sticking {
  readonly isOn = signal(false);
  private isMoving = false;

  /** Until the function that it returns is called. */
  attach(chart: ChartState): () => void {
    const run = latestOnly((error) => chart.tab.app.reportInBackground(error));
    let before = chart.navigator.camera.peek();
    const stops = [
      effect(() => {
        const isWanted = this.isOn.value && chart.size.value && chart.extent.value.rows > 0;
        if (isWanted) run(() => this.showEnd(chart));
      }),
      effect(() => {
        const { camera } = chart;
        untracked(() => this.letGoIfScrolled(before, camera));
        before = camera;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  command(): Command {
    return switchFor("Stick to the end", this.isOn, ["Shift+End"]);
  }

  /** A zoom keeps it on. */
  private letGoIfScrolled(before: Camera, now: Camera): void {
    if (!this.isMoving && now.yScale === before.yScale && now.row !== before.row)
      this.isOn.value = false;
  }

  private async showEnd(chart: ChartState): Promise<void> {
    const place = await placeOfRow(chart, Infinity);
    const { navigator } = chart;
    if (!place || !this.isOn.value || chart.isFitted) return;
    const [camera, area, time] = [navigator.destination, navigator.area, BigInt(place.time)];
    const fromLeft = (Number(time - chart.whole().first) + 0.5) * camera.xScale;
    const point = {
      x: area.x + Math.min((area.width - chart.coveredWidth()) * ACROSS, fromLeft),
      y: area.y + Math.min(area.height * DOWN, place.row * camera.yScale),
    };
    this.isMoving = true;
    navigator.moveTo(aimed(camera, time, place.row, point));
    this.isMoving = false;
  }
}

export function StickingButton({ sticking }: { sticking: Sticking }): JSX.Element {
  return (
    <button
      type="button"
      title="Keep the newest ops in sight (Shift+End)"
      aria-pressed={sticking.isOn.value}
      onClick={sticking.command().run}
    >
      Stick to the end
    </button>
  );
}
