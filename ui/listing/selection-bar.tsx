import type { JSX } from "preact";
import { counted, formatValue } from "../widgets/format.ts";
import { Region } from "../widgets/region.tsx";
import { Swatch } from "./cost.tsx";
import type { Lens } from "./lens.ts";
import type { Partner } from "./replies.ts";

const LISTED_PARTNERS = 50;

function Partners(props: { lens: Lens; title: string; partners: Partner[] }): JSX.Element | null {
  const { tab } = props.lens;
  const { title, partners } = props;
  if (partners.length === 0) return null;
  return (
    <div class="partners">
      <span class="muted">{title}</span>
      <ul aria-label={title}>
        {partners.slice(0, LISTED_PARTNERS).map(({ offset, wait, label, anchor }) => (
          <li key={`${offset} ${wait}`}>
            <span class="token">{wait}</span>{" "}
            <button
              type="button"
              class="link"
              onClick={() => tab.app.attempt(tab.jump({ anchor }, { inspects: false }))}
            >
              {offset}
            </button>{" "}
            {label}
          </li>
        ))}
        {partners.length > LISTED_PARTNERS && <li>and more; I lists them all</li>}
      </ul>
    </div>
  );
}

/** Why the selection waits, and for what. It has room of its own, so that it covers no code. */
export function SelectionBar({ lens }: { lens: Lens }): JSX.Element {
  const inspection = lens.tab.selection.value && lens.inspection.value;
  const main = inspection?.reasons[0];
  return (
    // The keyboard must be able to scroll it.
    <Region class="selection-bar" name="Selection" tabIndex={0}>
      {!inspection && (
        <p class="hint">
          Click an instruction to see what its samples are made of. H goes from one hot spot to the
          next.
        </p>
      )}
      {inspection && (
        <>
          <p class="row">
            <strong>{inspection.offset}</strong> {counted(inspection.samples, "sample")}
            {inspection.reasons.map(({ reason, share }) => (
              <span key={reason}>
                <Swatch lens={lens} cause={lens.causes.find(({ name }) => name === reason)} />
                {reason} {formatValue("share", share)}
              </span>
            ))}
            <span class="muted">{inspection.source}</span>
          </p>
          {main?.meaning && (
            <p class="hint">
              {main.reason}: {main.meaning} {main.remedy}
            </p>
          )}
          <Partners lens={lens} title="May be waiting for" partners={inspection.producers} />
          <Partners lens={lens} title="May be waited for by" partners={inspection.waiters} />
        </>
      )}
    </Region>
  );
}
