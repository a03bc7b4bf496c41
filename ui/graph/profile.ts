// Hands a dropped profile to the trace that is open. The engine reads it; this only cuts it up.
import type { GivenFile } from "../engine/engine.ts";
import type { Tab } from "../shell/tab.ts";

/** In characters. Even with every one escaped, a request stays below its limit. */
const PIECE_SIZE = 1 << 20;

async function textOf(content: Blob): Promise<ReadableStream<string>> {
  const [first, second] = new Uint8Array(await content.slice(0, 2).arrayBuffer());
  if (first === 0x28 && second === 0xb5)
    throw new Error("drop a zstd profile together with its traces, or unpack it first");
  const isGzip = first === 0x1f && second === 0x8b;
  const bytes = isGzip
    ? content.stream().pipeThrough(new DecompressionStream("gzip"))
    : content.stream();
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[first ?? 0];
  return bytes.pipeThrough(new TextDecoderStream(encoding));
}

/** False unless the files are one text of perf script. */
export async function mergeProfile(tab: Tab, files: GivenFile[]): Promise<boolean> {
  const [file, ...others] = files;
  if (!file || others.length > 0 || tab.isLoading) return false;
  const [verdict] = await tab.app.engine.probe(files);
  if (verdict?.format !== "perf-script") return false;
  const reader = (await textOf(file.content)).getReader();
  let [held, append] = ["", false];
  for (let more = true; more; ) {
    const { done, value = "" } = await reader.read();
    held += value;
    more = !done;
    while (held.length > PIECE_SIZE) {
      const end = held.lastIndexOf("\n", PIECE_SIZE) + 1 || PIECE_SIZE;
      await tab.call("trace.configure", { perf: held.slice(0, end), append, more: true });
      [held, append] = [held.slice(end), true];
    }
  }
  await tab.call("trace.configure", { perf: held, append });
  await tab.app.watchTraces();
  return true;
}
