import type { Signal } from "@preact/signals";

/** One row of the table that drives the keys, the menus, the palette and the guide. */
export interface Command {
  /** Its heading in the guide; "View" also puts it in that menu. */
  group: string;
  title: string;
  /**
   * As KeyboardEvent.key, after any "Ctrl+", "Alt+" and "Shift+". "KeyW" and the like name a place on the
   * keyboard instead, whatever its layout.
   */
  keys?: string[];
  /** How the mouse does it. */
  gesture?: string;
  /** For a setting that is on or off. */
  checked?: boolean;
  /** Absent from a row that only explains a gesture. */
  run?: () => void;
  /** In the place of `run`, where each key does something else, as digits do. */
  runKey?: (typed: string) => void;
}

export function switchFor(title: string, setting: Signal<boolean>, keys?: string[]): Command {
  const run = (): void => {
    setting.value = !setting.value;
  };
  return { group: "View", title, keys, checked: setting.value, run };
}

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  PageUp: "Page Up",
  PageDown: "Page Down",
  Escape: "Esc",
};

export function keyLabel(key: string): string {
  return key.replace(/\w+$/, (name) => KEY_NAMES[name] ?? name.replace(/^Key/, ""));
}
