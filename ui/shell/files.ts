// Files going into the page and out of it.

// WebKit collects an input that nothing refers to, even while its dialog is open.
const held: { input?: HTMLInputElement } = {};

export function chooseFiles(onChosen: (files: File[]) => void): void {
  const input = document.createElement("input");
  held.input = input;
  input.type = "file";
  input.multiple = true;
  input.addEventListener("change", () => onChosen([...(input.files ?? [])]));
  input.click();
}

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
