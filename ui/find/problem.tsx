import type { JSX } from "preact";
import type { EngineError } from "../engine/engine.ts";

const CONTEXT_CHARACTERS = 28;

/** What is wrong with some typed text, and where. */
export function Problem({
  error,
  text,
}: {
  error: EngineError | undefined;
  text: string;
}): JSX.Element | null {
  if (!error) return null;
  const bytes = new TextEncoder().encode(text).subarray(0, (error.position ?? 1) - 1);
  const before = new TextDecoder().decode(bytes);
  const [culprit = " ", ...after] = text.slice(before.length);
  return (
    <div class="problem" role="alert">
      {error.message}
      {error.position && (
        <div class="excerpt">
          {before.slice(-CONTEXT_CHARACTERS)}
          <mark>{culprit}</mark>
          {after.slice(0, CONTEXT_CHARACTERS)}
        </div>
      )}
    </div>
  );
}
