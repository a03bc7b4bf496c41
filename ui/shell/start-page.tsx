import type { JSX } from "preact";
import type { App } from "./app.ts";
import { openFiles } from "./commands.ts";
import { exampleCommand } from "./examples.ts";
import type { Source } from "./kind.ts";

function SourceEntry({ app, source }: { app: App; source: Source }): JSX.Element {
  const example = exampleCommand(app, source);
  return (
    <div>
      <dt>
        {source.title}{" "}
        {example && (
          <button type="button" class="link" aria-label={example.title} onClick={example.run}>
            open an example
          </button>
        )}
      </dt>
      <dd>{source.recipe}</dd>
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
        Drop a trace or a folder here. It may be plain, gzip or zstd.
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
      <div class="kinds">
        {app.kinds.map(({ name, title, purpose, sources }) => (
          <section key={name}>
            <h3>
              {title} <span class="muted">{purpose}</span>
            </h3>
            <dl>
              {sources.map((source) => (
                <SourceEntry key={source.title} app={app} source={source} />
              ))}
            </dl>
          </section>
        ))}
      </div>
    </div>
  );
}
