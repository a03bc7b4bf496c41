import type { App } from "./app.ts";
import type { Command } from "./command.ts";

/** The names that a command may know this key by: first what it types, then where it is. */
function namesOf(event: KeyboardEvent): string[] {
  const isLetter = /^[a-z]$/i.test(event.key);
  const control = event.ctrlKey || event.metaKey ? "Ctrl+" : "";
  const alt = event.altKey ? "Alt+" : "";
  const shift = event.shiftKey && (isLetter || event.key.length > 1) ? "Shift+" : "";
  const typed = isLetter ? event.key.toUpperCase() : event.key;
  return [`${control}${alt}${shift}${typed}`, `${control}${alt}${shift}${event.code}`];
}

function isTyping(target: EventTarget | null): boolean {
  const fields = "textarea, select, input:not([type=checkbox], [type=radio])";
  return target instanceof Element && target.matches(fields);
}

/** Whether the key may be taken from a field that is being typed in. */
function worksWhileTyping(name: string): boolean {
  return ["Escape", "Ctrl+K", "Ctrl+O", "Ctrl+F"].includes(name);
}

/** A box that has the focus itself, and more in it than is seen. */
function canScroll(box: Element): boolean {
  return box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY === "auto";
}

function scrollsPanel({ target, key, ctrlKey, shiftKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || ctrlKey || shiftKey) return false;
  if (target.closest(".panel > .body")) return /^(Arrow|Page|Home|End)/.test(key);
  return /^(ArrowUp|ArrowDown|Page|Home|End)/.test(key) && canScroll(target);
}

function commandFor(app: App, event: KeyboardEvent): Command | undefined {
  const commands = app.commands();
  return namesOf(event)
    .filter((name) => !isTyping(event.target) || worksWhileTyping(name))
    .map((name) => commands.find((command) => command.keys?.includes(name)))
    .find(Boolean);
}

export function listenForKeys(app: App, target: Document | HTMLElement): void {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.defaultPrevented || event.isComposing) return;
    if ((app.dialog.value && event.key !== "Escape") || scrollsPanel(event)) return;
    const command = commandFor(app, event);
    if (!command?.run && !command?.runKey) return;
    event.preventDefault();
    command.run?.();
    command.runKey?.(event.key);
  });
}
