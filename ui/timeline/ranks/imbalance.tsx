import type { JSX } from "preact";
import type { Anchor, TableSlice } from "../../engine/replies.ts";
import { formatDuration } from "../../widgets/format.ts";
import { useFollowed } from "../../widgets/hooks.ts";
import type { RankState } from "./state.ts";

/** The first question's answer: which rank is slow, and in which function. */
export function Imbalance({ ranks }: { ranks: RankState }): JSX.Element | null {
  const { profile, chart } = ranks;
  const { tab } = chart;
  const worst = useFollowed(tab, () => {
    const params = { ...profile.params(), by: "imbalance", limit: 1 };
    return () => tab.call<TableSlice>("trace.top", params);
  })?.results[0];
  if (!worst || !Number(worst.cost)) return null;
  const mark = worst.accuracy === "exact" ? "" : "~";
  const [slowest, mean] = [worst.maximum, worst.mean].map(
    (time) => `${mark}${formatDuration(BigInt(`${time}`))}`,
  );
  return (
    <button
      type="button"
      class="imbalance"
      title="The most imbalanced function. Go to its longest call in that rank."
      onClick={() => tab.app.attempt(profile.goTo(worst.anchor as Anchor))}
    >
      <span class="muted">Slow:</span> rank {worst.slowest_rank} in {worst.name}{" "}
      <span class="muted">
        {slowest}, mean {mean}
      </span>
    </button>
  );
}
