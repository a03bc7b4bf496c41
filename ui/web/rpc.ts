// Calling an object's methods across a message port.
import { EngineError, messageOf } from "../engine/engine.ts";

export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

export type Remote<Service> = {
  [Name in keyof Service]: Service[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

interface Call {
  id: number;
  name: string;
  values: unknown[];
}

interface Answer {
  id: number;
  result?: unknown;
  failure?: ConstructorParameters<typeof EngineError>;
}

/** Buffers and ports are moved, not copied: those among the values, and among their members. */
function movable(values: unknown[]): Transferable[] {
  return values
    .flatMap((value) => (value?.constructor === Object ? Object.values(value) : [value]))
    .filter((value) => value instanceof ArrayBuffer || value instanceof MessagePort);
}

export function serve(port: Port, service: object): void {
  const methods = service as Record<string, (...values: unknown[]) => unknown>;
  port.onmessage = async ({ data: { id, name, values } }: MessageEvent<Call>) => {
    try {
      const result = await methods[name]?.(...values);
      port.postMessage({ id, result }, movable([result]));
    } catch (error) {
      const known = error instanceof EngineError ? error : undefined;
      const failure = [known?.code ?? "crashed", messageOf(error), known?.position];
      port.postMessage({ id, failure }, []);
    }
  };
}

/** When `ended` is aborted, every call fails with its reason, also those under way. */
export function connect<Service>(port: Port, ended?: AbortSignal): Remote<Service> {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(why: unknown): void }>();
  let lastId = 0;
  port.onmessage = ({ data: { id, result, failure } }: MessageEvent<Answer>) => {
    if (failure) waiting.get(id)?.reject(new EngineError(...failure));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  ended?.addEventListener("abort", () => {
    for (const { reject } of waiting.values()) reject(ended.reason);
  });
  const call = (name: string, values: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      ended?.throwIfAborted();
      port.postMessage({ id: ++lastId, name, values }, movable(values));
      waiting.set(lastId, { resolve, reject });
    });
  const get =
    (_: unknown, name: string) =>
    (...values: unknown[]) =>
      call(name, values);
  return new Proxy({}, { get }) as Remote<Service>;
}
