// What text in the palette can mean in a compiler graph.

import type { Params } from "../engine/engine.ts";
import type { Jump } from "../shell/kind.ts";
import type { Board } from "./board.ts";
import { goToFunction, goToPhase } from "./moves.ts";

const JUMP_LIMIT = 8;

/** "17" or "node 17", "B3", "line 4", "0x5a", or some of a phase's or a function's name. */
export function graphJumps(board: Board, text: string): Jump[] {
  const { tab, outline, program } = board.state;
  const to = (title: string, where: Params): Jump[] => [
    { title: `Go to ${title}`, go: () => tab.jump(where, { inspects: false }) },
  ];
  const [, word = "", number] = /^(node|block|b|line|)\s*#?(\d+)$/i.exec(text) ?? [];
  const noun = { "": "node", b: "block" }[word.toLowerCase()] ?? word.toLowerCase();
  if (number) return to(`${noun} ${number}`, { [noun]: number });
  if (/^0x[\da-f]+$/i.test(text)) return to(`the code at ${text}`, { offset: text });
  const isMeant = ({ name }: { name: string }): boolean =>
    text.length > 1 && name.toLowerCase().includes(text.toLowerCase());
  const phases = outline.value?.phases.filter(isMeant).map(({ number, name }) => ({
    title: `Go to phase ${number}, ${name}`,
    go: async () => goToPhase(board, number),
  }));
  const functions = program.value?.functions.filter(isMeant).map(({ name }) => ({
    title: `Go to the function ${name}`,
    go: async () => goToFunction(board, name),
  }));
  return [...(phases ?? []), ...(functions ?? [])].slice(0, JUMP_LIMIT);
}
