/** Runs tasks in order, `width` at a time, however fast they come and whether or not they fail. */
export function inTurns(width = 1): <Result>(task: () => Promise<Result>) => Promise<Result> {
  const waiting: (() => void)[] = [];
  let free = width;
  return async (task) => {
    await (free-- > 0 ? null : new Promise<void>((resolve) => waiting.push(resolve)));
    try {
      return await task();
    } finally {
      free++;
      waiting.shift()?.();
    }
  };
}
