// Reads the bytes that src/scene/scene.h describes, where they lie.

const HEADER_SIZE = 16;
const ITEM_SIZE = 32;

export const Shape = { rectangle: 0, line: 1, text: 2, guide: 3 } as const;
export const Style = { centered: 1, ending: 2, pinX: 4, pinY: 8 } as const;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** From a scene's pixels to the screen's, after the view has moved on from it. */
export interface Shift {
  scaleX: number;
  scaleY: number;
  x: number;
  y: number;
}

export const NO_SHIFT: Shift = { scaleX: 1, scaleY: 1, x: 0, y: 0 };

export interface Item extends Box {
  index: number;
  shape: number;
  slot: number;
  opacity: number;
  style: number;
}

const decoder = new TextDecoder();

export class Scene {
  readonly size: Size;
  private readonly count: number;
  private readonly view: DataView;
  private readonly texts = new Map<number, string>();

  constructor(private readonly bytes: ArrayBuffer) {
    this.view = new DataView(bytes);
    this.count = this.view.getUint32(0, true);
    this.size = { width: this.view.getFloat32(8, true), height: this.view.getFloat32(12, true) };
  }

  /** In the order of painting. The one `item` is filled again for each: copy what you keep. */
  forEach(shift: Shift, visit: (item: Item) => void): void {
    const { view } = this;
    const item = {
      index: 0,
      shape: 0,
      slot: 0,
      opacity: 0,
      style: 0,
      x: 0,
      y: 0,
      width: 0,
      height: 0,
    };
    for (; item.index < this.count; item.index++) {
      const at = HEADER_SIZE + item.index * ITEM_SIZE;
      item.shape = view.getUint8(at);
      item.slot = view.getUint8(at + 1);
      item.opacity = view.getUint8(at + 2) / 255;
      item.style = view.getUint8(at + 3);
      const across = item.style & Style.pinX ? NO_SHIFT : shift;
      const down = item.style & Style.pinY ? NO_SHIFT : shift;
      item.x = view.getFloat32(at + 8, true) * across.scaleX + across.x;
      item.y = view.getFloat32(at + 12, true) * down.scaleY + down.y;
      item.width = view.getFloat32(at + 16, true) * across.scaleX;
      item.height = view.getFloat32(at + 20, true) * (item.shape === Shape.text ? 1 : down.scaleY);
      visit(item);
    }
  }

  /** 0 for an item that stands for nothing. */
  hit(item: Item): bigint {
    return this.view.getBigUint64(HEADER_SIZE + item.index * ITEM_SIZE + 24, true);
  }

  text(item: Item): string {
    let text = this.texts.get(item.index);
    if (text === undefined) {
      const offset = this.view.getUint32(HEADER_SIZE + item.index * ITEM_SIZE + 4, true);
      const rest = new Uint8Array(this.bytes, HEADER_SIZE + this.count * ITEM_SIZE + offset);
      text = decoder.decode(rest.subarray(0, rest.indexOf(0)));
      this.texts.set(item.index, text);
    }
    return text;
  }

  /** Where each row has its ink, from the top down. */
  guides(shift: Shift): Box[] {
    const guides: Box[] = [];
    this.forEach(shift, (item) => {
      if (item.shape === Shape.guide) guides.push({ ...item });
    });
    return guides;
  }
}
