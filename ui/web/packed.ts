// The files that a viewer carries inside its one script, where it cannot count on fetching them.
import packed from "fermata:packed";
import { FONT_FAMILY } from "../canvas/paint.ts";

const FONT_WEIGHTS = ["400", "700"];

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

export function isPacked(name: string): boolean {
  return name in packed;
}

export async function unpack(name: string): Promise<Blob> {
  if (!isPacked(name)) throw new Error(`${name} is not a part of it`);
  const stream = new Blob([fromBase64(packed[name] ?? "")]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).blob();
}

export async function packedStyles(name: string): Promise<CSSStyleSheet> {
  return new CSSStyleSheet().replace(await (await unpack(name)).text());
}

/** For the document: a shadow root cannot have fonts of its own. */
export function packedFonts(): Promise<FontFace[]> {
  return Promise.all(
    FONT_WEIGHTS.map(async (weight) => {
      const bytes = await (await unpack(`font-${weight}.woff2`)).arrayBuffer();
      return new FontFace(FONT_FAMILY, bytes, { weight }).load();
    }),
  );
}
