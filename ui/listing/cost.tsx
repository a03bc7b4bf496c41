// A cost as colour and length, and the tooltip that explains it.
import type { JSX } from "preact";
import type { Point, Size } from "../canvas/scene.ts";
import { tooltipPlace } from "../shell/tooltip.tsx";
import { formatValue, grouped } from "../widgets/format.ts";
import { type Lens, STACKED } from "./lens.ts";
import type { Cause, Cost } from "./replies.ts";

function stripes(lens: Lens, counts: number[], cost: number): string {
  let edge = 0;
  const stops = counts.flatMap((count, index) => {
    edge += (count / cost) * 100;
    return count > 0 ? [`${lens.colorOf(lens.causes[index]?.slot)} 0 ${edge}%`] : [];
  });
  return `linear-gradient(to right, ${stops.join(", ")})`;
}

export function CostBar({ lens, of }: { lens: Lens; of: Cost }): JSX.Element {
  const { cost, counts, bar = 0, heat } = of;
  const isStacked = lens.mode.value === STACKED && cost && counts;
  const background = isStacked
    ? stripes(lens, counts, cost)
    : (lens.colorOf(lens.cause?.slot) ?? "var(--envelope)");
  return (
    <span class="cost-bar" style={{ borderColor: lens.colorOf(heat) }}>
      {bar > 0 && <span style={{ width: `${bar * 100}%`, background }} />}
    </span>
  );
}

export function Swatch({ lens, cause }: { lens: Lens; cause?: Cause }): JSX.Element {
  return <span class="swatch" style={{ background: lens.colorOf(cause?.slot) }} />;
}

/** The hint's point is in the window, and `origin` is where the room starts there. */
export function CostTooltip(props: {
  lens: Lens;
  origin(): Point;
  room: Size;
}): JSX.Element | null {
  const { lens } = props;
  const hint = lens.hint.value;
  if (!hint) return null;
  const shares = lens.causes
    .map((cause, index) => ({ cause, count: hint.counts?.[index] ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((left, right) => right.count - left.count);
  const total = shares.reduce((sum, { count }) => sum + count, 0);
  const explained = hint.cause ?? lens.cause ?? shares[0]?.cause;
  const { x, y } = props.origin();
  const place = tooltipPlace({ x: hint.point.x - x, y: hint.point.y - y }, props.room);
  return (
    <div class="tooltip cost-tooltip" role="tooltip" style={place}>
      <strong>{hint.title}</strong>
      {shares.map(({ cause, count }) => (
        <div key={cause.name} class="row">
          <span class="spacer">
            <Swatch lens={lens} cause={cause} />
            {cause.name}
          </span>
          {grouped(count)}
          <span class="muted share">{formatValue("share", count / total)}</span>
        </div>
      ))}
      {explained?.meaning && (
        <p>
          {!hint.cause && <strong>{explained.name}: </strong>}
          {explained.meaning}
          {explained.remedy && <span class="muted"> Usual remedy: {explained.remedy}</span>}
        </p>
      )}
    </div>
  );
}
