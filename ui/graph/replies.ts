// What src/graph/describe.c and its parts answer.
import type { Box } from "../canvas/scene.ts";
import type { Anchor, LegendEntry } from "../engine/replies.ts";

export interface FunctionEntry {
  name: string;
  file: string;
  phases: number;
  code_size: number;
  samples: number;
}

export interface Program {
  usual: string;
  events: string[];
  /** Absent unless there are several. */
  usual_event?: string;
  functions: FunctionEntry[];
}

export interface Phase {
  number: string;
  name: string;
  form: "graph" | "turboshaft_graph" | "schedule" | "sequence";
  nodes: number;
  has_ranges: boolean;
  /** These three are absent where there is nothing to compare with. */
  added?: number;
  changed?: number;
  removed?: number;
  custom: string[];
}

/** The function itself, or one place where another was inlined. */
export interface Copy {
  inlining: string;
  function: string;
  script: string;
  caller?: string;
  caller_inlining?: string;
  line?: number;
}

export interface Outline {
  name: string;
  phases: Phase[];
  sources: Copy[];
}

export type SourceSpan = [style: string, text: string, position?: string];

export interface SourceLine {
  spans: SourceSpan[];
  cost?: number;
  share?: number;
  heat?: number;
}

export interface Source {
  lines: SourceLine[];
  bytecode: { offset: string; text: string }[];
  constants: string[];
  feedback: string;
}

export interface Layout {
  shown: number;
  bounds: Box;
  /** The topmost node. */
  top: Box;
  selected?: Box;
  first_selected?: Box;
  around?: Box;
  legend: LegendEntry[];
  legend_has_more: boolean;
}

/** What the selection stands for. */
export interface Marks {
  function: string;
  phase: number;
  linked_by: "position" | "block" | null;
  nodes: { id: string; label: string; guess: boolean }[];
  node_count: number;
  /** The id of the node that speaks for the rest. */
  lead?: string;
  blocks: string[];
  positions: { inlining: string; offset: string; line: number; call: boolean }[];
  bytecodes: { inlining: string; offset: string }[];
  code: { first: number; end: number; row: number; guess: boolean }[];
}

/** Sets of indexes, as src/graph/runs.h has them. */
export interface Edits {
  hidden?: string;
  cut?: string;
  folded?: string;
}

export interface Outcome extends Edits {
  pick?: Anchor;
  indexes?: string;
}

export interface LineFacts {
  address?: string;
  bytes?: string;
  move?: boolean;
  mark?: "sure" | "guess";
}
