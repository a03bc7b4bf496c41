import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

const SHOWN_MILLISECONDS = 1500;

export async function copyText(text: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("the browser lets only https pages copy");
  await navigator.clipboard.writeText(text);
}

export function CopyButton({
  what,
  text,
}: {
  what: string;
  text(): string | Promise<string>;
}): JSX.Element {
  const label = useSignal("Copy");
  async function copy(): Promise<void> {
    try {
      await copyText(await text());
      label.value = "Copied";
    } catch {
      label.value = "Not copied";
    }
    setTimeout(() => {
      label.value = "Copy";
    }, SHOWN_MILLISECONDS);
  }
  return (
    <button type="button" class="quiet" aria-label={`Copy ${what}`} onClick={copy}>
      {label.value}
    </button>
  );
}
