// The bytes of a scene, as src/scene/scene.h lays them out.
const HEADER_SIZE = 16;
const ITEM_SIZE = 32;
const HIT_OFFSET = 24;

/** Whether anything is drawn that stands for an op: an empty chart still has its ruler. */
export function sceneHasRows(bytes) {
  const end = HEADER_SIZE + bytes.readUInt32LE(0) * ITEM_SIZE;
  for (let item = HEADER_SIZE; item < end; item += ITEM_SIZE) {
    if (bytes.readBigUInt64LE(item + HIT_OFFSET) !== 0n) return true;
  }
  return false;
}
