// What src/listing/describe.c answers.
import type { Anchor } from "../engine/replies.ts";

export interface Cause {
  name: string;
  meaning: string | null;
  remedy: string | null;
  slot: number;
  total: number;
}

export interface Whole {
  routine_title: string;
  cause_title: string;
  unit: string;
  /** The cause that blame moves. */
  wait_cause: string | null;
  total: number;
  unmatched: number;
  hottest?: string;
  causes: Cause[];
}

/** All but `cost` are absent where that is 0. */
export interface Cost {
  cost?: number;
  share?: number;
  /** From 0 to 1. */
  bar?: number;
  /** A slot of the palette. */
  heat?: number;
  counts?: number[];
}

export interface Routine extends Cost {
  name: string;
  detail: string;
  instructions: number;
}

export interface Ranked {
  count: number;
  first: number;
  routines: Routine[];
}

export interface Outline extends Routine {
  line_count: number;
  hottest_line: number;
  lanes: number;
  highest_offset: string;
  /** A slot for each band from top to bottom, or 0. */
  strip: number[];
}

export type Span = [style: string, text: string, link?: Anchor];

export interface Line extends Cost {
  type: "instruction" | "continuation" | "label" | "source" | "text";
  offset?: string;
  /** The total of the basic block that starts here. */
  block?: number;
  blame?: number;
  matches?: boolean;
  spans: Span[];
}

/** All the jumps to one line. */
export interface Arrow {
  lane: number;
  top: number;
  bottom: number;
  to: number;
  from: number[];
}

export interface Lines {
  first: number;
  lines: Line[];
  arrows: Arrow[];
}

/** The other end of a wait. */
export interface Partner {
  offset: string;
  wait: string;
  label: string;
  line: number;
  anchor: Anchor;
}

export interface Inspection {
  shader: string;
  offset: string;
  source: string | null;
  samples: number;
  producers: Partner[];
  waiters: Partner[];
  reasons: { reason: string; share: number; meaning: string | null; remedy: string | null }[];
}
