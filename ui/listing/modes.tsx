import type { JSX } from "preact";
import { formatValue } from "../widgets/format.ts";
import { Swatch } from "./cost.tsx";
import { type Lens, STACKED, SUM } from "./lens.ts";
import type { Cause } from "./replies.ts";

function Mode(props: { lens: Lens; mode: string; title: string; cause?: Cause }): JSX.Element {
  const { lens, mode, title, cause } = props;
  const share = formatValue("share", (cause?.total ?? 0) / (lens.whole.value?.total || 1));
  return (
    <button
      type="button"
      class={cause?.total === 0 ? "quiet" : undefined}
      aria-pressed={lens.mode.value === mode}
      aria-description={cause?.meaning ?? undefined}
      {...lens.hinting({ title: `${title}: ${share} of all ${lens.whole.value?.unit}`, cause })}
      onClick={() => {
        lens.mode.value = mode;
      }}
    >
      {cause && <Swatch lens={lens} cause={cause} />}
      {title}
    </button>
  );
}

/** The legend, which also chooses what is counted. */
export function Modes({ lens }: { lens: Lens }): JSX.Element {
  return (
    <fieldset class="modes" aria-label={lens.whole.value?.cause_title}>
      <Mode lens={lens} mode={STACKED} title="All, stacked" />
      <Mode lens={lens} mode={SUM} title="Sum" />
      {lens.causes.map((cause) => (
        <Mode key={cause.name} lens={lens} mode={cause.name} title={cause.name} cause={cause} />
      ))}
    </fieldset>
  );
}
