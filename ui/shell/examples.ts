// The examples that come with the viewer, for the start page and the palette.

import type { App } from "./app.ts";
import type { Command } from "./command.ts";
import type { Assets } from "./files.ts";
import { givenFiles } from "./files.ts";
import type { Source } from "./kind.ts";

async function openExample(app: App, examples: Assets, names: string[]): Promise<void> {
  const files = names.map(async (name) => new File([await examples(name)], name));
  await app.open(givenFiles(await Promise.all(files)));
}

export function exampleCommand(app: App, { title, example }: Source): Command | undefined {
  const { examples } = app;
  if (!examples || !example) return undefined;
  return {
    group: "Traces",
    title: `Open an example of ${title}`,
    run: () => app.attempt(openExample(app, examples, [example].flat())),
  };
}

export function exampleCommands(app: App): Command[] {
  return app.kinds
    .flatMap(({ sources }) => sources)
    .flatMap((source) => exampleCommand(app, source) ?? []);
}
