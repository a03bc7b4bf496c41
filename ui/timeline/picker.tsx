import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { boundTo, Switch, TextField } from "../widgets/fields.tsx";
import { counted } from "../widgets/format.ts";
import type { ChartState, Extent } from "./chart-state.ts";
import { withItems } from "./look.ts";

const LISTED_LIMIT = 200;
const UNFILTERED_LIMIT = 12;

type Domain = Extent["domains"][number];

function optionsOf({ domain_id, categories, has_uncategorized }: Domain): [string, string][] {
  const all = [
    ...categories,
    ...(has_uncategorized ? [{ category_id: 0, name: "uncategorised" }] : []),
  ];
  return all.map(({ category_id, name }) => [`${domain_id}:${category_id}`, name]);
}

function DomainChoice({ chart, domain }: { chart: ChartState; domain: Domain }): JSX.Element {
  const { hidden } = chart.look.value;
  const options = domain.categories.length > 0 ? optionsOf(domain) : [];
  const isShown = !hidden.includes(domain.domain_id);
  const show = (key: string) => (checked: boolean) =>
    chart.change({ hidden: withItems(hidden, [key], !checked) });
  return (
    <li>
      <Switch label={domain.name} checked={isShown} onEdit={show(domain.domain_id)} />
      {isShown && options.length > 0 && (
        <ul aria-label={`Categories of ${domain.name}`}>
          {options.slice(0, LISTED_LIMIT).map(([key, name]) => (
            <li key={key}>
              <Switch label={name} checked={!hidden.includes(key)} onEdit={show(key)} />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

/** Chooses what the lanes, the overview and the profile show. */
export function Picker({ chart }: { chart: ChartState }): JSX.Element {
  const filter = useSignal("");
  const { domains } = chart.extent.value;
  const matching = domains.filter(({ name }) =>
    name.toLowerCase().includes(filter.value.toLowerCase()),
  );
  const ids = matching.map(({ domain_id }) => domain_id);
  const { hidden } = chart.look.value;
  const showAll = (): void =>
    chart.change({ hidden: hidden.filter((key) => !ids.includes(key.split(":")[0] ?? "")) });
  return (
    <>
      <div class="row">
        {domains.length > UNFILTERED_LIMIT && (
          <TextField label="Filter the domains" placeholder="filter" {...boundTo(filter)} />
        )}
        <button type="button" onClick={showAll}>
          Show all
        </button>
        <button
          type="button"
          onClick={() => chart.change({ hidden: withItems(hidden, ids, true) })}
        >
          Hide all
        </button>
      </div>
      <ul class="picker">
        {matching.slice(0, LISTED_LIMIT).map((domain) => (
          <DomainChoice key={domain.domain_id} chart={chart} domain={domain} />
        ))}
      </ul>
      {matching.length > LISTED_LIMIT && (
        <p class="hint">
          and {counted(matching.length - LISTED_LIMIT, "more domain")}; type to filter
        </p>
      )}
    </>
  );
}
