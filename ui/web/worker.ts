// The script of both workers. Its first message says which one it is.
import { Reader } from "./reader/reader.ts";
import { connect, serve } from "./rpc.ts";
import { Databases } from "./runner/databases.ts";
import { NoteStore, openNotesDatabase } from "./runner/note-store.ts";
import type { Re2 } from "./runner/regexes.ts";
import { Runner } from "./runner/runner.ts";
import { SpillSpace } from "./runner/spill-space.ts";
import { openSpillFile, sweepSpillFiles } from "./spill-files.ts";
import type { EngineListener } from "./worker-engine.ts";

export interface RunnerSetup {
  module: WebAssembly.Module;
  spillFileName: string;
  /** Of re2.js, unless that is a part of this script. */
  re2Address?: string;
  /** Where it serves a Runner; and the other ends of the Reader and of the EngineListener. */
  port: MessagePort;
  reader: MessagePort;
  listener: MessagePort;
}

/** A timer would be held back for milliseconds, and for far longer in a tab that is not in sight. */
function pausing(): () => Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return () =>
    new Promise((resolve) => {
      port1.onmessage = () => resolve();
      port2.postMessage(null);
    });
}

declare function importScripts(address?: string): void;

/** The core cannot wait, and a classic worker can fetch a script without. */
function loadRe2(address?: string): Re2 {
  if (!Reflect.has(self, "re2")) importScripts(address);
  return Reflect.get(self, "re2");
}

const roles = {
  read(module: WebAssembly.Module, port: MessagePort): void {
    serve(port, new Reader(module));
  },

  /** Resolves to whether there is a file to spill to. */
  async run(setup: RunnerSetup): Promise<boolean> {
    const { module, spillFileName, re2Address, port, reader, listener } = setup;
    const page = connect<EngineListener>(listener);
    const [file, database] = await Promise.all([openSpillFile(spillFileName), openNotesDatabase()]);
    sweepSpillFiles();
    const runner = new Runner({
      module,
      spills: new SpillSpace(file, () => page.hearStorageIsFull()),
      notes: new NoteStore(database),
      databases: new Databases(() => page.fetchSqlite()),
      loadRe2: () => loadRe2(re2Address),
      reader: connect(reader),
      pause: pausing(),
      tell: (news) => page.hear(news),
    });
    serve(port, runner);
    return file !== null;
  },
};

export type Roles = typeof roles;

serve(self as unknown as MessagePort, roles);
