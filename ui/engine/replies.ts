// The shapes of the engine's replies. Ids and times are strings, so that 64 bits survive.

export interface TraceState {
  trace: string;
  file: string;
  state: "loading" | "ready" | "cancelled" | "failed";
  kind: string | null;
  revision: number;
  /** How often its files have been read anew. */
  reloads: number;
  following: boolean;
  bytes_read: number;
  bytes: number | null;
  warning_count: number;
  message: string | null;
}

/** A place, in its kind's own terms. The shell only passes it on. */
export type Anchor = Record<string, string>;

export interface Place {
  anchor: Anchor;
  row: number;
  /** In a listing: its line within its shader or function. */
  line?: number;
  hidden: boolean;
  time: string;
  start: string;
  end: string;
  hit: string;
}

export interface Column {
  name: string;
  /** Without one, it is only for programs. */
  title: string | null;
  type:
    | "count"
    | "id"
    | "span"
    | "time"
    | "real"
    | "share"
    | "amount"
    | "change"
    | "address"
    | "text"
    | "link";
  unit: string | null;
}

export type Value = string | number | Anchor | null;
export type Row = Record<string, Value>;

export interface TableSlice {
  columns: Column[];
  count: number;
  offset: number;
  results: Row[];
}

export interface Field extends Column {
  value: Value;
}

export interface Report {
  title: string;
  fields: Field[];
  sections: (TableSlice & { name: string; title: string | null })[];
}

export interface Warning {
  code: string;
  count: number;
  examples: { file?: string; line: number | null; message: string }[];
}

export interface LegendEntry {
  name: string;
  slot: number;
}

export interface Palettes {
  /** Of the first slots, which the panels use as CSS variables. */
  names: string[];
  light: string[];
  dark: string[];
}

/** From `low` to `high`, both included. */
export interface Interval {
  low: string;
  high: string;
}

export interface Statistics {
  count: number;
  minimum: string | null;
  median: string | null;
  p99: string | null;
  maximum: string | null;
  histogram: (Interval & { count: number })[];
}

/** A page of what a search or a query has found so far. */
export interface Findings extends TableSlice {
  done: boolean;
  sorting: boolean;
  progress: number;
  total: number;
  /** Of the costs in a ranking. */
  unit?: string;
  /** On the results as a whole, if `panel` asked for it. */
  report?: Report;
  /** The costs that belong to no row of a ranking; in a comparison, the later run's. */
  unmatched?: number;
  unmatched_before?: number;
  skipped?: number;
  statistics?: Statistics | null;
}

export interface Snippet {
  field: string;
  stage?: string;
  before: string;
  match: string;
  after: string;
}

export interface Note {
  id: string;
  type: "marker" | "comment" | "query" | "formula";
  anchor?: Anchor;
  time?: string;
  text?: string;
  name?: string;
  /** Null when the trace has no such place. The distances are from the marker before. */
  place?: { time: string; row: string; time_distance?: string; row_distance?: string } | null;
}

export interface NoteList {
  location: string;
  notes: Note[];
}
