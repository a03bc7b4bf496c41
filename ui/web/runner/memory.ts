const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encode(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

export function decode(bytes: Uint8Array | ArrayBuffer): string {
  return decoder.decode(bytes);
}

/** The module's memory. It may grow, and move, in any call, so no view of it is kept. */
export class Memory {
  constructor(private readonly buffer: () => ArrayBuffer) {}

  /** Addresses come as signed numbers. */
  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer(), address >>> 0, size);
  }

  text(address: number, size: number): string {
    return decode(this.bytes(address, size));
  }

  /** As much as fits, and a NUL. */
  putText(text: string, address: number, size: number): void {
    const room = this.bytes(address, size);
    room[encoder.encodeInto(text, room.subarray(0, -1)).written] = 0;
  }

  putWords(words: number[], address: number): void {
    new Uint32Array(this.buffer(), address >>> 0, words.length).set(words);
  }
}
