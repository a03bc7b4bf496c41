export type Params = Record<string, unknown>;

/** The C core, wherever it runs. The page knows nothing else about traces. */
export interface Engine {
  call<Reply>(method: string, params?: Params): Promise<Reply>;
  /** For replies that are not JSON: scenes, SVG and CSV. */
  bytes(method: string, params: Params): Promise<ArrayBuffer>;
  /** Resolves when the file has been sent; `onOpened` gets the trace's id long before. */
  open(file: File, onOpened: (trace: string) => void): Promise<void>;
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
