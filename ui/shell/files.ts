// Files going into the page and out of it.
import type { GivenFile } from "../engine/engine.ts";

/** One of the files that the viewer comes with, by name. */
export type Assets = (name: string) => Promise<Blob>;

// WebKit collects an input that nothing refers to, even while its dialog is open.
const held: { input?: HTMLInputElement } = {};

export function assetsAt(base: string | URL): Assets {
  return async (name) => {
    const response = base ? await fetch(new URL(name, base)).catch(() => null) : null;
    if (!response?.ok) throw new Error(`${name} cannot be fetched from beside the viewer's script`);
    return response.blob();
  };
}

export function chooseFiles(onChosen: (files: File[]) => void, { ofFolder = false } = {}): void {
  const input = document.createElement("input");
  held.input = input;
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = ofFolder;
  input.addEventListener("change", () => onChosen([...(input.files ?? [])]));
  input.click();
}

/** As in src/native/folder.h: hidden files and notes are not part of a folder. */
function isListed(name: string): boolean {
  return !/(^|\/)\.|\.fermata\.json$/.test(name);
}

function inFolder(content: Blob, path: string): GivenFile[] {
  const name = path.slice(path.indexOf("/") + 1);
  return isListed(name) ? [{ content, path, name }] : [];
}

/** Those of a folder that was chosen keep their places in it. */
export function givenFiles(files: File[]): GivenFile[] {
  return files.flatMap((file) =>
    file.webkitRelativePath
      ? inFolder(file, file.webkitRelativePath)
      : [{ content: file, path: file.name, name: file.name }],
  );
}

async function filesBelow(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return inFolder(file, entry.fullPath.slice(1));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const lists = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return lists.flat();
    // A link that leads nowhere is passed over.
    const listed = batch.filter(({ name }) => isListed(name));
    lists.push(...(await Promise.all(listed.map((each) => filesBelow(each).catch(() => [])))));
  }
}

/** Must be called during the drop. */
export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesBelow(entry) : givenFiles(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
