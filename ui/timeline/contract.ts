// The viewport contract: what `nvtx.catalog` and `nvtx.viewport` take and give, and their routes
// over HTTP. docs/nvtx-viewport.md has the rules. This file needs no other, so it can be copied.

/** A 64-bit id, in decimal. */
export type Id = string;
/** From the origin that the request gives, and so perhaps negative. */
export type Seconds = number;

export interface Catalog {
  trace_start: Seconds;
  trace_end: Seconds;
  domains: CatalogDomain[];
  anomalies: Anomalies;
}

export interface Anomalies {
  orphan_range_ends: Id;
  orphan_range_pops: Id;
  orphan_resource_destroys: Id;
  reused_range_ids: Id;
  reused_resource_handles: Id;
  total: Id;
  is_faithful: boolean;
}

export interface CatalogDomain {
  domain_id: Id;
  name: string;
  color: string;
  threads: { thread_id: number; name: string }[];
  categories: { category_id: number; name: string }[];
  has_uncategorized: boolean;
}

/** Both edges are included. */
export interface Viewport {
  start: Seconds;
  end: Seconds;
}

export interface Selection {
  domain_id: Id;
  category_ids: number[];
  include_uncategorized: boolean;
}

export interface ViewportRequest {
  viewport: Viewport;
  selections: Selection[];
  /** At most so many ranges and marks come back. */
  max_items?: number;
}

export interface ViewportResponse {
  viewport: Viewport;
  domains: { domain_id: Id; name: string; color: string; lanes: Lane[] }[];
  statistics: Statistic[];
  /** Only if `max_items` was given. */
  merged?: { total_items: number; returned_items: number; omitted_lanes: number };
}

export type ViewportError =
  | { error: "InvalidWindow" }
  | {
      error: "DuplicateDomain" | "EmptySelection" | "UnknownDomain" | "UncategorizedUnavailable";
      domain_id: Id;
    }
  | { error: "UnknownCategory"; domain_id: Id; category_id: number };

export interface Lane {
  id: string;
  label: string;
  identity:
    | { kind: "thread"; thread_id: number; depth: number }
    | { kind: "process"; depth: number }
    | { kind: "marks" };
  ranges: Range[];
  marks: Mark[];
}

interface Head {
  message: string;
  domain_id: Id;
  domain_name: string;
  category_id: number | null;
  category_name: string | null;
}

interface Item extends Head {
  color: string;
  /** Under `max_items`: this is the longest of `count` neighbours, which reach so far. */
  merged?: { count: number; start: Seconds; end: Seconds };
}

export interface Range extends Item {
  kind: "push_pop" | "start_end";
  thread_id: number | null;
  thread_name: string | null;
  observed_start: Seconds;
  observed_end: Seconds | null;
  display_start: Seconds;
  display_end: Seconds;
  observed_duration: number | null;
  incomplete: boolean;
}

export interface Mark extends Item {
  timestamp: Seconds;
}

export interface Statistic extends Head {
  count: number;
  observed_count: number;
  total_duration: number;
  avg_duration: number;
  min_duration: number | null;
  max_duration: number | null;
  saturated: boolean;
}

/** The one way to write selections that mean the same: a key for a cache. */
export function canonical(selections: Selection[]): Selection[] {
  return selections
    .map((selection) => ({
      ...selection,
      category_ids: [...new Set(selection.category_ids)].sort((left, right) => left - right),
    }))
    .sort((left, right) => Number(BigInt(left.domain_id) - BigInt(right.domain_id)));
}

export function selectAll({ domains }: Catalog): Selection[] {
  return canonical(
    domains
      .filter(({ categories, has_uncategorized }) => categories.length > 0 || has_uncategorized)
      .map(({ domain_id, categories, has_uncategorized }) => ({
        domain_id,
        category_ids: categories.map(({ category_id }) => category_id),
        include_uncategorized: has_uncategorized,
      })),
  );
}
