// What is said or asked at the foot of the window.
import type { JSX } from "preact";
import type { App } from "./app.ts";

export function Prompt({ app }: { app: App }): JSX.Element | null {
  const question = app.question.value;
  const close = (): void => {
    app.question.value = null;
  };
  if (!question) return null;
  return (
    <div class="notice question" role="alert">
      {question.message}
      <button
        type="button"
        class="primary"
        onClick={() => {
          close();
          app.attempt(question.accept());
        }}
      >
        {question.answer}
      </button>
      <button type="button" onClick={close}>
        Stay
      </button>
    </div>
  );
}

export function Notice({ app }: { app: App }): JSX.Element | null {
  const message = app.outage.value ?? app.notice.value;
  const dismiss = (): void => {
    app.notice.value = null;
  };
  if (!message) return null;
  return (
    <div class="notice" role="alert">
      {message}
      {!app.outage.value && (
        <button type="button" aria-label="Dismiss" onClick={dismiss}>
          ×
        </button>
      )}
    </div>
  );
}
