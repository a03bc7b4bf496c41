import type { JSX } from "preact";
import type { Interval, Statistics } from "../engine/replies.ts";
import { formatValue, grouped } from "../widgets/format.ts";
import { Region } from "../widgets/region.tsx";
import type { Finder } from "./finder.ts";

interface Props {
  finder: Finder;
  statistics: Statistics;
  unit: string;
}

function rangeText({ low, high }: Interval): string {
  return low === high ? low : `${low} to ${high}`;
}

/** Heights are logarithmic: the one result far out is often the one that matters. */
export function Histogram({ finder, statistics, unit }: Props): JSX.Element {
  const { minimum, median, p99, maximum, histogram } = statistics;
  const tallest = Math.log1p(Math.max(...histogram.map(({ count }) => count)));
  const narrowing = finder.narrowing.value;
  const narrow = (to: Interval | null): void =>
    finder.arrange(() => {
      finder.narrowing.value = to;
    });
  return (
    <Region name={`Elapsed ${unit}`}>
      <dl class="figures">
        {Object.entries({ minimum, median, "99th percentile": p99, maximum }).map(
          ([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{formatValue("span", value)}</dd>
            </div>
          ),
        )}
      </dl>
      <div class="histogram">
        {histogram.map((bar) => {
          const name = `${rangeText(bar)} ${unit}: ${grouped(bar.count)}`;
          const isChosen = narrowing?.low === bar.low;
          return (
            <button
              key={bar.low}
              type="button"
              aria-label={name}
              title={`${name}. A click narrows the list.`}
              aria-pressed={isChosen}
              disabled={bar.count === 0}
              style={{ "--height": `${(100 * Math.log1p(bar.count)) / tallest}%` }}
              onClick={() => narrow(isChosen ? null : bar)}
            />
          );
        })}
      </div>
      <div class="row axis">
        {[0, 0.25, 0.5, 0.75].map((share) => (
          <span key={share}>
            {histogram.length > 7 || share === 0
              ? histogram[Math.round(share * histogram.length)]?.low
              : ""}
          </span>
        ))}
        <span>
          {maximum} {unit}
        </span>
      </div>
      {narrowing && (
        <button type="button" class="link" onClick={() => narrow(null)}>
          only {rangeText(narrowing)} {unit}; show all
        </button>
      )}
    </Region>
  );
}
