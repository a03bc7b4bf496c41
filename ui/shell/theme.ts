import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Palettes } from "../engine/replies.ts";

/** The engine's palette for the theme in force. Panels and canvases both take their colours here. */
export class Theme {
  readonly name: ReadonlySignal<"light" | "dark">;
  readonly dispose: () => void;

  /** `choice` is "light", "dark", or anything else to follow the system. */
  constructor(
    private readonly palettes: Palettes,
    readonly choice: Signal<string>,
  ) {
    const query = matchMedia("(prefers-color-scheme: dark)");
    const isSystemDark = signal(query.matches);
    query.onchange = () => {
      isSystemDark.value = query.matches;
    };
    this.dispose = () => {
      query.onchange = null;
    };
    this.name = computed(() => {
      if (choice.value === "light" || choice.value === "dark") return choice.value;
      return isSystemDark.value ? "dark" : "light";
    });
  }

  /** By slot. */
  get colors(): string[] {
    return this.palettes[this.name.value];
  }

  get style(): Record<string, string> {
    const variables = this.palettes.names.map((name, slot) => [`--${name}`, this.colors[slot]]);
    return { ...Object.fromEntries(variables), colorScheme: this.name.value };
  }
}
