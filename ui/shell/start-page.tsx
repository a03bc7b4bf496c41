import type { JSX } from "preact";
import type { App } from "./app.ts";
import { openFiles } from "./commands.ts";
import { type Assets, givenFiles } from "./files.ts";
import type { KindModule } from "./kind.ts";

async function openExample(app: App, examples: Assets, names: string | string[]): Promise<void> {
  const files = [names].flat().map(async (name) => new File([await examples(name)], name));
  await app.open(givenFiles(await Promise.all(files)));
}

function Source({ app, source }: { app: App; source: KindModule["sources"][0] }): JSX.Element {
  const { examples } = app;
  const { title, recipe, example } = source;
  return (
    <div>
      <dt>
        {title}{" "}
        {examples && example && (
          <button
            type="button"
            class="link"
            aria-label={`Open an example of ${title}`}
            onClick={() => app.attempt(openExample(app, examples, example))}
          >
            open an example
          </button>
        )}
      </dt>
      <dd>{recipe}</dd>
    </div>
  );
}

/** Shown when no trace is, with the reason if there is one. */
export function StartPage({ app, failure }: { app: App; failure?: string | null }): JSX.Element {
  const { limitation } = app.engine;
  return (
    <div class="start-page">
      {failure && (
        <p class="failure" role="alert">
          {failure}
        </p>
      )}
      <h2>See where the time went</h2>
      <p>
        Drop a trace or a folder here. It may be plain, gzip or zstd, and of any size.
        {limitation && " It is read in your browser, and sent nowhere."}
      </p>
      {limitation?.value && <p class="hint">Note: {limitation.value}.</p>}
      <div class="openers">
        <button type="button" class="primary" onClick={() => openFiles(app)}>
          Open a trace…
        </button>
        <button type="button" class="outlined" onClick={() => openFiles(app, { ofFolder: true })}>
          Open a folder…
        </button>
      </div>
      <h3>What can be opened</h3>
      <dl>
        {app.kinds
          .flatMap(({ sources }) => sources)
          .map((source) => (
            <Source key={source.title} app={app} source={source} />
          ))}
      </dl>
    </div>
  );
}
