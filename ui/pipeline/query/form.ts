// A query as the form holds it, and as text. The engine takes text apart (ui.query), and this puts
// it together again, so whatever can be typed has a place in the form.

export interface Clause {
  field: string;
  comparison: string;
  value: string;
}

/** The reply to ui.query. */
export type QueryParts = Record<"source" | "target" | "exclusion" | "options", Clause[]>;

export interface Endpoint {
  instr: string;
  phase: string;
  /** START, END, or empty for the usual one. */
  phase_pos: string;
  meta_contains: string;
  more: Clause[];
}

export interface QueryForm {
  isInterval: boolean;
  source: Endpoint;
  target: Endpoint;
  /** Its values stay while it is switched off. */
  excludes: boolean;
  exclusion: Endpoint;
  /** The comparison of the gap with 0: ">=" for delays, "<" for overlaps, or empty for both. */
  mode: string;
  limits: Clause[];
  /** By name. Empty means the usual. */
  options: Record<string, string>;
}

const EMPTY_ENDPOINT: Endpoint = {
  instr: "",
  phase: "",
  phase_pos: "",
  meta_contains: "",
  more: [],
};
const OWN_FIELDS = ["instr", "meta_contains", "phase_pos"] as const;

export const EMPTY_FORM: QueryForm = {
  isInterval: false,
  source: EMPTY_ENDPOINT,
  target: EMPTY_ENDPOINT,
  excludes: false,
  exclusion: EMPTY_ENDPOINT,
  mode: ">=",
  limits: [],
  options: {},
};

function clauseText({ field, comparison, value }: Clause): string {
  const needsQuotes = /[&;"]|->|^\s|\s$/.test(value);
  return `${field}${comparison}${needsQuotes ? JSON.stringify(value) : value}`;
}

function equal(field: string, value = ""): Clause {
  return { field, comparison: "=", value };
}

function filled(clauses: Clause[]): string[] {
  return clauses.filter(({ value }) => value !== "").map(clauseText);
}

function endpointText(endpoint: Endpoint, phaseWord: string): string {
  const own = OWN_FIELDS.map((field) => equal(field, endpoint[field]));
  return filled([equal(phaseWord, endpoint.phase || "*"), ...own, ...endpoint.more]).join(" & ");
}

function intervalOptions(form: QueryForm): string[] {
  const { mode, limits, options, excludes } = form;
  const exclusion = `exclude=${JSON.stringify(endpointText(form.exclusion, "phase"))}`;
  return [
    ...(options.same_op === "true" ? ["same_op"] : []),
    ...(mode ? [`gap${mode}0`] : []),
    ...filled([...limits, equal("skip", options.skip)]),
    ...(excludes ? [exclusion, ...filled([equal("exclude_scope", options.exclude_scope)])] : []),
  ];
}

export function formToText(form: QueryForm): string {
  const { source, target, options } = form;
  const label = filled([equal("label", options.label)]);
  if (!form.isInterval) return [endpointText(source, "phase"), ...label].join("; ");
  return [
    `${endpointText(source, "from")} -> ${endpointText(target, "to")}`,
    ...intervalOptions(form),
    ...label,
    ...filled([equal("span", options.span), equal("row_pad", options.row_pad)]),
  ].join("; ");
}

/** The first clause of each kind goes to its own field, and the rest to the further conditions. */
function endpointFrom(clauses: Clause[]): Endpoint {
  const more = [...clauses];
  const take = (field: string): string => {
    const index = more.findIndex((clause) => clause.field === field);
    return index < 0 ? "" : (more.splice(index, 1)[0]?.value ?? "");
  };
  const phase = take("phase");
  return {
    phase: phase === "*" ? "" : phase,
    instr: take("instr"),
    phase_pos: take("phase_pos").toUpperCase(),
    meta_contains: take("meta_contains"),
    more,
  };
}

/** What the text leaves out altogether keeps its values from `earlier`. */
export function formFromParts(parts: QueryParts, earlier: QueryForm): QueryForm {
  const isInterval = parts.target.length > 0;
  const excludes = parts.exclusion.length > 0;
  const isLimit = ({ field }: Clause): boolean => field === "gap" || field === "row_distance";
  const mode = parts.options.find((clause) => /^gap(>=|<)0$/.test(clauseText(clause)));
  const named = parts.options
    .filter((clause) => !isLimit(clause))
    .map(({ field, value }) => [field, field === "label" ? value : value.toLowerCase()]);
  const options = Object.fromEntries(named);
  const source = endpointFrom(parts.source);
  if (!isInterval)
    return {
      ...earlier,
      isInterval,
      source,
      options: { ...earlier.options, label: options.label ?? "" },
    };
  return {
    isInterval,
    source,
    target: endpointFrom(parts.target),
    excludes,
    exclusion: excludes ? endpointFrom(parts.exclusion) : earlier.exclusion,
    mode: mode?.comparison ?? "",
    limits: parts.options.filter((clause) => isLimit(clause) && clause !== mode),
    options: excludes ? options : { exclude_scope: earlier.options.exclude_scope, ...options },
  };
}
