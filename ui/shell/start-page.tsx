import type { JSX } from "preact";
import type { App } from "./app.ts";
import { openFiles } from "./commands.ts";

async function openExample(app: App, name: string): Promise<void> {
  const response = await fetch(name);
  await app.open([new File([await response.blob()], name)]);
}

/** Shown when no trace is, with the reason if there is one. */
export function StartPage({ app, failure }: { app: App; failure?: string | null }): JSX.Element {
  return (
    <div class="start-page">
      {failure && (
        <p class="failure" role="alert">
          {failure}
        </p>
      )}
      <h2>See where the time went</h2>
      <p>Drop a trace anywhere on this page. It may be plain, gzip or zstd, and of any size.</p>
      <button type="button" class="primary" onClick={() => openFiles(app)}>
        Open a trace…
      </button>
      <h3>What can be opened</h3>
      <dl>
        {app.kinds
          .flatMap(({ sources }) => sources)
          .map(({ title, recipe, example }) => (
            <div key={title}>
              <dt>
                {title}{" "}
                <button
                  type="button"
                  class="link"
                  aria-label={`Open an example of ${title}`}
                  onClick={() => app.attempt(openExample(app, example))}
                >
                  open an example
                </button>
              </dt>
              <dd>{recipe}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}
