/** Fermata, a viewer for performance traces, as a part of your own page. */

export interface Options {
  /** What every event's name starts with. Default: "fermata:". A missing colon is added. */
  eventPrefix?: string;
  /** Default: the user's choice, and else the system's. */
  theme?: "light" | "dark";
  /** The folder that has this package's other files. Default: the module's own. */
  assets?: string | URL;
}

/** How `call`, `open_file` and `navigate` fail. */
export interface EngineError extends Error {
  /** Such as "not-found" or "bad-request". */
  readonly code: string;
  /** The byte of a bad regex or query at which it went wrong, from 1. */
  readonly position?: number;
}

export declare class WebHandle {
  constructor(options?: Options);

  /** Fills a container, or lies over a canvas. Events fire on that element. */
  start(element: HTMLElement): Promise<void>;

  /** Resolves to the trace's id, from 1, as soon as loading has begun. */
  open_file(file: File): Promise<number>;

  /** For a trace of several files, or several traces. A folder's files keep their places in it. */
  open_files(files: Iterable<File>): Promise<number[]>;

  /**
   * Selects a place and shows it, once the trace has loaded: an anchor, or by the trace's kind an op
   * id, a time, an address or a node's id.
   */
  navigate(traceId: number | string, place: string | Record<string, string>): Promise<void>;

  /** Any request of the engine. JSON is parsed; text, CSV and SVG come as a string. */
  call<Reply = unknown>(method: string, params?: Record<string, unknown>): Promise<Reply>;

  /** Removes the viewer and ends its workers at once. Resolves when its storage is free. */
  destroy(): Promise<void>;
}

/** Does nothing, for pages that were written for Xonata and call it first. */
export default function init(): Promise<void>;

/** One end of a query's result. */
export interface PhaseEnd {
  op: string;
  row: string;
  thread: string;
  stage: number;
  lane_index: number;
  lane_count: number;
  cycle: string;
  start: string;
  end: string;
  open: boolean;
  phase: string;
  lane: string;
  instruction: string;
  metadata: string;
}

export interface Hit {
  index: string;
  elapsed: string;
  source: PhaseEnd;
  target: PhaseEnd | null;
}

export interface DrawOptions {
  label: string;
  span: "both" | "source" | "target" | "all";
  row_pad: string;
}

/** What only a pipeline has is null for other kinds. */
export interface TraceInfo {
  id: number;
  name: string;
  kind: string | null;
  count: number | null;
  flushed: number | null;
  first_cycle: number | null;
  last_cycle: number | null;
  complete: boolean;
  /** Then it will never be complete. */
  cancelled: boolean;
  warning_count: number;
  warnings: string[];
  symbols: string[];
  bytes: number;
}

interface OfSearch {
  trace: number;
  generation: number;
}

/** Each event's `detail` is JSON text, of this shape and with a `type`. */
export interface EventDetails {
  trace: { info: TraceInfo };
  selection: { trace: number; op_id: string | null; anchor: Record<string, string> };
  progress: OfSearch & { total: number; progress: number; done: boolean };
  /** The trace is 0 when the failure concerns none. */
  error: { trace: number; message: string };
  filter_progress: OfSearch & {
    total: string;
    skipped: string;
    progress: number;
    done: boolean;
    options: DrawOptions;
  };
  filter_results: OfSearch & { start: string; hits: Hit[] };
  filter_sort_progress: OfSearch & {
    revision: number;
    total: string;
    progress: number;
    done: boolean;
  };
  filter_sorted_results: OfSearch & { revision: number; start: string; hits: Hit[] };
  filter_suggestions: OfSearch & { field: string; values: string[]; done: boolean };
  filter_drawn: OfSearch & { options: DrawOptions };
  filter_drawing: OfSearch & { request: number; visible: string; hits: Hit[] };
  filter_error: OfSearch & { message: string };
}

declare global {
  interface HTMLElementEventMap
    extends Record<`fermata:${keyof EventDetails}`, CustomEvent<string>> {}
}
