import { type Engine, EngineError, type Params } from "./engine.ts";

// The first slice is small, so that the first picture comes at once.
const FIRST_SLICE_SIZE = 256 << 10;
const SLICE_SIZE = 8 << 20;

async function readSlice(file: File, start: number, end: number): Promise<ArrayBuffer> {
  try {
    return await file.slice(start, end).arrayBuffer();
  } catch {
    throw new EngineError("unreadable", `${file.name}: cannot be read; is it a file of yours?`);
  }
}

/** The engine inside the `fermata` that served this page. */
export class HttpEngine implements Engine {
  constructor(private readonly token: string) {}

  async call<Reply>(method: string, params: Params = {}): Promise<Reply> {
    return (await this.post(method, JSON.stringify(params))).json();
  }

  async bytes(method: string, params: Params): Promise<ArrayBuffer> {
    return (await this.post(method, JSON.stringify(params))).arrayBuffer();
  }

  async open(file: File, onOpened: (trace: string) => void): Promise<void> {
    const source = `name=${encodeURIComponent(file.name)}&size=${file.size}`;
    let reply = await this.upload(source, await readSlice(file, 0, FIRST_SLICE_SIZE));
    onOpened(reply.trace);
    for (let sent = FIRST_SLICE_SIZE; reply.more && sent < file.size; sent += SLICE_SIZE) {
      const slice = await readSlice(file, sent, sent + SLICE_SIZE);
      reply = await this.upload(`trace=${reply.trace}`, slice);
    }
  }

  private async upload(
    query: string,
    slice: ArrayBuffer,
  ): Promise<{ trace: string; more: boolean }> {
    return (await this.post(`ui.upload?${query}`, slice)).json();
  }

  private async post(path: string, body: BodyInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(`api/v1/${path}`, { method: "POST", headers, body }).catch(() => {
      throw new EngineError("unreachable", "fermata does not answer; is it still running?");
    });
    if (response.ok) return response;
    const failure = await response.json();
    throw new EngineError(failure.error, failure.message, failure.position);
  }
}
