import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";

/**
 * Runs one task at a time, and of those that come meanwhile only the last. So a gesture can ask
 * at every movement, and a slow engine is never left with a queue.
 */
export function latestOnly(onError: (error: unknown) => void): (task: () => Promise<void>) => void {
  let isRunning = false;
  let next: (() => Promise<void>) | null = null;
  async function drain(): Promise<void> {
    isRunning = true;
    while (next) {
      const task = next;
      next = null;
      await task().catch(onError);
    }
    isRunning = false;
  }
  return (task) => {
    next = task;
    if (!isRunning) untracked(drain);
  };
}

export interface Followed<Answer> {
  readonly answer: ReadonlySignal<Answer | null>;
  stop(): void;
}

/**
 * Keeps an answer up to date. `plan` reads the signals that the answer depends on, and returns how
 * to get it, or null when there is nothing to ask. The old answer stays until the new has come.
 */
export function follow<Answer>(
  plan: () => (() => Promise<Answer>) | null,
  onError: (error: unknown) => void,
): Followed<Answer> {
  const answer = signal<Answer | null>(null);
  const run = latestOnly(onError);
  const stop = effect(() => {
    const ask = plan();
    run(async () => {
      answer.value = ask && (await ask());
    });
  });
  return { answer, stop };
}
