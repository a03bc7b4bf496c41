// The files that engines spill to, in the origin-private file system.
//
// A file cannot be removed while an engine has it open, and a tab that dies lets go of it. So
// trying to remove every file removes exactly those that were left behind.

const FOLDER = "fermata-pages";
const REMOVAL_TRIES = 50;
const REMOVAL_PAUSE_MILLISECONDS = 100;

/** A FileSystemSyncAccessHandle, which only workers have. */
export interface SpillFile {
  read(bytes: Uint8Array, options: { at: number }): number;
  write(bytes: Uint8Array, options: { at: number }): number;
  getSize(): number;
  truncate(size: number): void;
}

type Folder = FileSystemDirectoryHandle & { keys(): AsyncIterable<string> };
type WorkerFileHandle = FileSystemFileHandle & { createSyncAccessHandle(): Promise<SpillFile> };

/** The lock keeps a sweep from finding a file that has been made but not yet opened. */
async function inFolder<Result>(use: (folder: Folder) => Promise<Result>): Promise<Result | null> {
  try {
    const root = await navigator.storage.getDirectory();
    const folder = (await root.getDirectoryHandle(FOLDER, { create: true })) as Folder;
    return await navigator.locks.request(FOLDER, () => use(folder));
  } catch {
    return null; // There is no such storage: on a file: or plain http: page, or in WebKitGTK.
  }
}

async function namesIn(folder: Folder): Promise<string[]> {
  const names = [];
  for await (const name of folder.keys()) names.push(name);
  return names;
}

export function newSpillFileName(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

export function openSpillFile(name: string): Promise<SpillFile | null> {
  return inFolder(async (folder) => {
    const handle = (await folder.getFileHandle(name, { create: true })) as WorkerFileHandle;
    return handle.createSyncAccessHandle();
  });
}

/** Resolves to the names of those that are still in use. */
export async function sweepSpillFiles(): Promise<string[]> {
  const left = await inFolder(async (folder) => {
    await Promise.allSettled((await namesIn(folder)).map((name) => folder.removeEntry(name)));
    return namesIn(folder);
  });
  return left ?? [];
}

/** For a worker that has been ended, and takes a moment to let go. */
export async function removeSpillFile(name: string): Promise<void> {
  for (let tries = 1; (await sweepSpillFiles()).includes(name) && tries < REMOVAL_TRIES; tries++)
    await new Promise((resolve) => setTimeout(resolve, REMOVAL_PAUSE_MILLISECONDS));
}
