import type { ReadonlySignal } from "@preact/signals";

export type Params = Record<string, unknown>;

/** A file that the user has given. */
export interface GivenFile {
  content: Blob;
  path: string;
  /** The end of `path`, below the folder that was given; else all of it. */
  name: string;
}

export interface MemberFile extends GivenFile {
  lead?: boolean;
  /** How the file that this is a copy of was found to be damaged. */
  damage?: string;
}

/** The files of one trace, as src/engine/grouping.h has them. */
export interface TraceFiles {
  name: string;
  set?: boolean;
  rivals?: number;
  members: MemberFile[];
  /** As trace.configure takes them. */
  settings?: Params;
  /** For an exported page: what its notes are kept under, and the document to start with. */
  notes?: { key: string; document: string };
}

/** What a file's start has shown. */
export interface Verdict {
  format: string | null;
  unknown: boolean;
}

export interface Opened {
  trace: string;
  /** Where the page has to send the bytes: fails if that does. */
  sent?: Promise<void>;
}

/** What an engine says without being asked. */
export interface News {
  message: string;
  /** It has started afresh, and is reading its traces again. */
  hasRestarted: boolean;
}

/** The C core, wherever it runs. The page knows nothing else about traces. */
export interface Engine {
  call<Reply>(method: string, params?: Params): Promise<Reply>;
  /** For replies that are not JSON: scenes, SVG and CSV. */
  bytes(method: string, params: Params): Promise<ArrayBuffer>;
  probe(files: GivenFile[]): Promise<Verdict[]>;
  open(files: TraceFiles): Promise<Opened>;
  onNews?: (news: News) => void;
  /** What holds it back, for as long as anything does. */
  readonly limitation?: ReadonlySignal<string | null>;
}

export const UNREADABLE_FILE = "cannot be read; if it is still being written, open a copy of it";

export function sizeOf(files: GivenFile[]): number {
  return files.reduce((size, { content }) => size + content.size, 0);
}

export class EngineError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** The byte of the typed text at which it went wrong, from 1. */
    readonly position?: number,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof EngineError && codes.includes(error.code);
}

/** The body of a request that has failed. */
export interface Failure {
  error: string;
  message: string;
  position?: number;
}

export function errorFrom({ error, message, position }: Failure): EngineError {
  return new EngineError(error, message, position);
}
