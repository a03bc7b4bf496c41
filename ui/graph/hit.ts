// Reads the hits of src/graph/draw/draw.h.

export const HitType = { node: 1, block: 2, input: 3, uses: 4, fold: 5, range: 6 } as const;

export interface GraphHit {
  hit: string;
  type: number;
  index: number;
}

/** Undefined for a marker or a comment. */
export function readHit(id: bigint | undefined): GraphHit | undefined {
  const type = Number((id ?? 0n) >> 32n);
  if (!id || type > HitType.range) return undefined;
  return { hit: `${id}`, type, index: Number(id & 0xffffffffn) };
}
