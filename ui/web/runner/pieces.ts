import type { GivenFile, MemberFile } from "../../engine/engine.ts";
import type { Piece, Reader } from "../reader/reader.ts";
import type { Remote } from "../rpc.ts";
import type { Core } from "./core.ts";

/** The engine takes a few milliseconds for each, and answers requests in between. */
const PIECE_SIZE = 1 << 20;
const PIECES_AHEAD = 6;

/** What becomes of a piece's file, and of those after it. */
export type Appetite = "more" | "next file" | "no more";

/** Hands `take` each piece of the files, which is valid during the call. */
export async function readPieces(
  reader: Remote<Reader>,
  files: GivenFile[],
  take: (piece: Piece) => Appetite,
): Promise<void> {
  const input = await reader.open(files.map(({ content }) => content));
  const ask = (buffer: ArrayBuffer): Promise<Piece | null> => reader.next(input, buffer);
  const coming = Array.from({ length: PIECES_AHEAD }, () => ask(new ArrayBuffer(PIECE_SIZE)));
  try {
    for (let piece = await coming.shift(); piece; piece = await coming.shift()) {
      const appetite = take(piece);
      if (appetite === "no more") return;
      if (appetite === "next file") reader.skip(input, piece.file);
      coming.push(ask(piece.buffer));
    }
  } finally {
    await reader.close(input);
  }
}

export function feedPiece(core: Core, id: number, member: MemberFile, piece: Piece): Appetite {
  if (piece.isFirst) core.beginFile(id, member);
  const isWanted = core.feed(id, new Uint8Array(piece.buffer, 0, piece.size), piece.consumed);
  if (!piece.isLast) return isWanted ? "more" : "next file";
  const damage = piece.damage ?? member.damage;
  const ending = piece.failure ? "unreadable file" : damage ? "damaged file" : "file";
  return core.end(id, ending, piece.failure ?? damage) ? "more" : "no more";
}
