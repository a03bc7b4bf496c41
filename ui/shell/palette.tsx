import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { messageOf } from "../engine/engine.ts";
import { Dialog } from "../widgets/dialog.tsx";
import { Keys } from "../widgets/keys.tsx";
import { scrollIntoSight } from "../widgets/scroll.ts";
import type { App } from "./app.ts";
import type { Command } from "./command.ts";
import type { Jump } from "./kind.ts";

type Choice = Partial<Command & Jump>;

function choicesFor(app: App, text: string): Choice[] {
  const tab = app.active.value;
  const words = text.toLowerCase().split(/\s+/);
  const jumps = tab?.view.value?.jumps(text.trim()) ?? [];
  return [
    ...jumps,
    ...app
      .commands()
      .filter(({ title, run }) => run && words.every((word) => title.toLowerCase().includes(word))),
  ];
}

export function Palette({ app }: { app: App }): JSX.Element {
  const text = useSignal("");
  const chosen = useSignal(0);
  const problem = useSignal("");
  const choices = choicesFor(app, text.value);
  const jumpHint = app.active.value?.kind?.jumpHint;
  const close = (): void => {
    app.dialog.value = null;
  };

  async function choose(choice: Choice | undefined): Promise<void> {
    if (!choice) return;
    try {
      await choice.go?.();
      close();
      choice.run?.();
    } catch (error) {
      problem.value = messageOf(error);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    if (step === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (step === undefined) choose(choicesFor(app, text.value)[chosen.value]);
    else chosen.value = (chosen.value + step) % Math.max(choices.length, 1);
  }

  return (
    <Dialog name="Command palette" class="palette" onClose={close}>
      <input
        aria-label="Jump or command"
        placeholder={jumpHint ? `${jumpHint}, or a command` : "a command"}
        spellcheck={false}
        value={text.value}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          text.value = event.currentTarget.value;
          chosen.value = 0;
          problem.value = "";
        }}
      />
      <p class="problem" role="alert">
        {problem.value || (choices.length === 0 && "No command has those words.")}
      </p>
      <div class="choices">
        {choices.map((choice, index) => (
          <button
            key={choice.title}
            type="button"
            class="choice"
            aria-current={index === chosen.value}
            ref={(button) => {
              if (index === chosen.value) scrollIntoSight(button);
            }}
            onClick={() => choose(choice)}
          >
            {choice.title}
            <Keys keys={choice.keys} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}
