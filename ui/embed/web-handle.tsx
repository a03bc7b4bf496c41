// The module that other pages import. fermata.d.ts says what it promises.

import { render } from "preact";
import { EngineError, messageOf, type Params } from "../engine/engine.ts";
import type { Anchor, Place } from "../engine/replies.ts";
import { kinds } from "../kinds.ts";
import { type App, startApp } from "../shell/app.ts";
import { type Assets, assetsAt, givenFiles } from "../shell/files.ts";
import { listenForKeys } from "../shell/keys.ts";
import { browserStorage } from "../shell/preferences.ts";
import { Shell } from "../shell/shell.tsx";
import { isPacked, unpack } from "../web/packed.ts";
import { decode } from "../web/runner/memory.ts";
import { WorkerEngine } from "../web/worker-engine.ts";
import { keepTextDirection } from "../widgets/direction.ts";
import { announceTraces, eventsOn } from "./events.ts";
import type * as Declared from "./fermata.d.ts";
import { keepFocus } from "./focus.ts";
import { mountOn } from "./mount.ts";

/** Requests after which the page has to look at the traces again. */
const CHANGING = /^notes\.(change|import)|^trace\.(close|cancel|configure)/;

function wrongCall(message: string): EngineError {
  return new EngineError("bad-request", message);
}

export default async function init(): Promise<void> {}

export class WebHandle implements Declared.WebHandle {
  readonly #options: Declared.Options;
  /** Aborted by `destroy`. Whatever has been set up undoes itself then. */
  #life = new AbortController();
  #engine: WorkerEngine | null = null;
  #starting: Promise<App> | null = null;
  #navigationCount = 0;

  constructor(options: Declared.Options = {}) {
    this.#options = options;
  }

  async start(element: HTMLElement): Promise<void> {
    if (this.#starting) throw wrongCall("this viewer has been started already");
    if (!element?.isConnected || element.ownerDocument !== document)
      throw wrongCall("start needs an element of the document that imported this module");
    const { assets } = this.#options;
    const folder = `${assets}`.replace(/\/?$/, "/");
    const fetched = assetsAt(assets ? new URL(folder, document.baseURI) : import.meta.url);
    const engine = new WorkerEngine((name) => (isPacked(name) ? unpack(name) : fetched(name)));
    this.#engine = engine;
    this.#starting = this.#mount(element, engine, fetched);
    await this.#starting.catch(async (error: unknown) => {
      if (this.#engine === engine) await this.destroy();
      throw error;
    });
  }

  async open_file(file: File): Promise<number> {
    if (!(file instanceof Blob)) throw wrongCall("open_file needs a File");
    const name = file.name ?? "trace";
    const [id] = await (await this.#app()).open([{ content: file, path: name, name }]);
    return Number(id);
  }

  async open_files(files: Iterable<File>): Promise<number[]> {
    const list = Array.from(files ?? []);
    if (list.length === 0 || !list.every((file) => file instanceof File))
      throw wrongCall("open_files needs some Files");
    return (await (await this.#app()).open(givenFiles(list))).map(Number);
  }

  async navigate(traceId: number | string, place: string | Anchor): Promise<void> {
    const navigation = ++this.#navigationCount;
    const app = await this.#app();
    const trace = `${traceId}`;
    try {
      // This waits for the load, after which the kind is known.
      await app.engine.call("trace.warnings", { trace });
      await app.watchTraces();
      const tab = app.tabs.value.find(({ id }) => id === trace);
      const where =
        typeof place === "object" ? { anchor: place } : tab?.kind?.placeFrom(`${place}`);
      const { anchor } = await app.engine.call<Place>("trace.locate", { trace, ...where });
      if (navigation !== this.#navigationCount) return;
      app.panes.activate(trace);
      await tab?.jump({ anchor });
    } catch (error) {
      app.announce?.("error", { trace: Number(traceId), message: messageOf(error) });
      throw error;
    }
  }

  async call<Reply>(method: string, params: Params = {}): Promise<Reply> {
    const app = await this.#app();
    const { media, body } = await (app.engine as WorkerEngine).request(method, params);
    if (CHANGING.test(method)) await app.watchTraces();
    if (media === "bytes") return body as Reply;
    return media === "json" ? JSON.parse(decode(body)) : (decode(body) as Reply);
  }

  async destroy(): Promise<void> {
    const [life, engine] = [this.#life, this.#engine];
    this.#life = new AbortController();
    this.#engine = null;
    this.#starting = null;
    life.abort(new EngineError("unreachable", "the viewer has been destroyed"));
    await engine?.stop();
  }

  async #app(): Promise<App> {
    if (!this.#starting) throw new EngineError("unreachable", "the viewer has not been started");
    return this.#starting;
  }

  async #mount(element: HTMLElement, engine: WorkerEngine, examples: Assets): Promise<App> {
    const { signal } = this.#life;
    const root = await mountOn(element, signal);
    const announce = eventsOn(element, this.#options.eventPrefix ?? "fermata:", signal);
    const { theme } = this.#options;
    const app = await startApp({
      engine,
      kinds,
      storage: browserStorage,
      examples,
      announce,
      theme,
    });
    if (signal.aborted) app.dispose();
    signal.throwIfAborted();
    const stopAnnouncing = announceTraces(app);
    listenForKeys(app, root);
    keepFocus(root, element, signal);
    keepTextDirection();
    render(<Shell app={app} />, root);
    signal.addEventListener("abort", () => {
      stopAnnouncing();
      render(null, root);
      app.dispose();
    });
    return app;
  }
}
