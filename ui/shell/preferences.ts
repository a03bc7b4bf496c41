import { type Signal, signal } from "@preact/signals";

export interface TextStorage {
  read(): string | undefined;
  write(text: string): void;
}

const YEAR_SECONDS = 365 * 24 * 3600;

/** The server's port differs from run to run. Cookies ignore the port; localStorage does not. */
export const cookieStorage: TextStorage = {
  read: () => /(?:^|; )fermata=([^;]*)/.exec(document.cookie)?.[1],
  write(text) {
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is not in every browser we serve
    document.cookie = `fermata=${text}; max-age=${YEAR_SECONDS}; SameSite=Strict`;
  },
};

/** Where the address stays the same. A cookie would go to the site's server. */
export const browserStorage: TextStorage = {
  read: () => localStorage.getItem("fermata") ?? undefined,
  write: (text) => localStorage.setItem("fermata", text),
};

/** Sizes and choices that outlast the page. */
export class Preferences {
  private readonly signals = new Map<string, Signal<unknown>>();

  constructor(private readonly storage: TextStorage) {}

  /** The same signal for the same name, every time. */
  get(name: string, fallback: number): Signal<number>;
  get(name: string, fallback: boolean): Signal<boolean>;
  get(name: string, fallback: string): Signal<string>;
  get(name: string, fallback: unknown): Signal<unknown> {
    let preference = this.signals.get(name);
    if (!preference) {
      const stored = this.readAll()[name];
      preference = signal(typeof stored === typeof fallback ? stored : fallback);
      preference.subscribe((value) => this.store(name, value === fallback ? undefined : value));
      this.signals.set(name, preference);
    }
    return preference;
  }

  private readAll(): Record<string, unknown> {
    try {
      return { ...JSON.parse(decodeURIComponent(this.storage.read() ?? "{}")) };
    } catch {
      return {};
    }
  }

  private store(name: string, value: unknown): void {
    const all = this.readAll();
    if (all[name] === value) return;
    try {
      this.storage.write(encodeURIComponent(JSON.stringify({ ...all, [name]: value })));
    } catch {
      // Where the browser refuses, a choice lasts as long as the page.
    }
  }
}
