import {
  type Engine,
  EngineError,
  errorFrom,
  type GivenFile,
  type MemberFile,
  type Opened,
  type Params,
  sizeOf,
  type TraceFiles,
  UNREADABLE_FILE,
  type Verdict,
} from "./engine.ts";
import { inTurns } from "./turns.ts";

// The first slice is small, so that the first picture comes at once.
const FIRST_SLICE_SIZE = 256 << 10;
const SLICE_SIZE = 8 << 20;
const FIRST_PROBE_SIZE = 16 << 10;
const FILES_AT_ONCE = 2;
const PROBES_AT_ONCE = 4;

/** As src/server/uploads.h has them. */
type Query = Record<string, string | number>;
interface UploadReply extends Verdict {
  trace: string;
  more: boolean;
}

/** Null when the file cannot be read. */
function readSlice(
  { content }: GivenFile,
  start: number,
  end: number,
): Promise<ArrayBuffer | null> {
  return content
    .slice(start, end)
    .arrayBuffer()
    .catch(() => null);
}

/** The engine inside the `fermata` that served this page. */
export class HttpEngine implements Engine {
  private readonly sendInTurn = inTurns(FILES_AT_ONCE);

  constructor(private readonly token: string) {}

  async call<Reply>(method: string, params: Params = {}): Promise<Reply> {
    return (await this.post(method, JSON.stringify(params))).json();
  }

  async bytes(method: string, params: Params): Promise<ArrayBuffer> {
    return (await this.post(method, JSON.stringify(params))).arrayBuffer();
  }

  probe(files: GivenFile[]): Promise<Verdict[]> {
    const inTurn = inTurns(PROBES_AT_ONCE);
    return Promise.all(files.map((file) => inTurn(() => this.probeFile(file))));
  }

  async open(files: TraceFiles): Promise<Opened> {
    const { name, set, rivals = 0, members } = files;
    const { trace } = await this.upload({ name, size: sizeOf(members), ...(set && { rivals }) });
    return { trace, sent: this.sendInTurn(() => this.send(trace, files)) };
  }

  private async probeFile(file: GivenFile): Promise<Verdict> {
    const query = { probe: 1, name: file.name, size: file.content.size };
    for (let size = FIRST_PROBE_SIZE; ; size *= 16) {
      const start = await readSlice(file, 0, size);
      if (!start) return { format: null, unknown: false };
      const { more, format, unknown } = await this.upload(query, start);
      if (!more || size >= file.content.size) return { format, unknown };
    }
  }

  private async send(trace: string, { set, members }: TraceFiles): Promise<void> {
    for (const member of members) await this.sendFile(trace, member);
    if (set) await this.upload({ trace, end: 1 });
  }

  private async sendFile(trace: string, file: MemberFile): Promise<void> {
    const { path, name, lead, content } = file;
    let query: Query = { trace, path, name, size: content.size, ...(lead && { lead: 1 }) };
    for (let start = 0, end = FIRST_SLICE_SIZE; ; start = end, end += SLICE_SIZE) {
      const slice = await readSlice(file, start, end);
      const { more } = await this.upload(
        slice ? query : { ...query, failure: UNREADABLE_FILE },
        slice,
      );
      if (!more || end >= content.size) return;
      query = { trace };
    }
  }

  private async upload(query: Query, slice: ArrayBuffer | null = null): Promise<UploadReply> {
    const pairs = Object.entries(query).map(([name, value]) => [name, `${value}`]);
    return (await this.post(`ui.upload?${new URLSearchParams(pairs)}`, slice)).json();
  }

  private async post(path: string, body: BodyInit | null): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(`api/v1/${path}`, { method: "POST", headers, body }).catch(() => {
      throw new EngineError("unreachable", "fermata does not answer; is it still running?");
    });
    if (response.ok) return response;
    throw errorFrom(await response.json());
  }
}
