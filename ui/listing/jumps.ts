// What text in the palette can mean in a listing.

import type { Params } from "../engine/engine.ts";
import type { Jump } from "../shell/kind.ts";
import type { Desk } from "./desk.ts";

/** An offset is looked for in the active routine first. */
export function listingJumps(desk: Desk, text: string): Jump[] {
  const { tab } = desk.lens;
  const go = (where: Params) => tab.jump(where, { inspects: false });
  const noun = desk.lens.whole.value?.routine_title.toLowerCase();
  const [, named] = /^(?:shader|function|@)\s*(\S.*)$/i.exec(text) ?? [];
  if (named) return [{ title: `Go to the ${noun} ${named}`, go: () => go({ shader: named }) }];
  if (!/^(0x[\da-f]+|[\da-f]*\d[\da-f]*)$/i.test(text)) return [];
  const inActive = { shader: desk.active.value?.name, offset: text };
  return [
    { title: `Go to offset ${text}`, go: () => go(inActive).catch(() => go({ offset: text })) },
  ];
}
