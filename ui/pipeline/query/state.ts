import { signal } from "@preact/signals";
import { EngineError, type Params } from "../../engine/engine.ts";
import { latestOnly } from "../../engine/latest.ts";
import { Finder } from "../../find/finder.ts";
import type { Tab } from "../../shell/tab.ts";
import { EMPTY_FORM, formFromParts, formToText, type QueryForm, type QueryParts } from "./form.ts";

const RESULTS = { one: "result", many: "results" };

/** A tab's query: the form and its text, which follow each other; the results; the drawings. */
export class QueryState {
  readonly form = signal(EMPTY_FORM);
  readonly text = signal(formToText(EMPTY_FORM));
  readonly listed: Finder;
  /** A set of its own, so that it outlasts later queries. */
  readonly drawn: Finder;
  /** That of the list, when it was drawn. */
  drawnGeneration = 0;
  readonly showsDrawings = signal(true);
  private readonly syntaxProblem = signal<EngineError | undefined>(undefined);
  private readonly inTurn: (task: () => Promise<void>) => void;

  constructor(private readonly tab: Tab) {
    this.listed = new Finder(tab, "trace.query", RESULTS);
    this.drawn = new Finder(tab, "trace.query", RESULTS);
    this.inTurn = latestOnly((error) => tab.app.reportInBackground(error));
  }

  /** Whether the list is that of the text as it stands. */
  get isListed(): boolean {
    return this.listed.sought.value?.query === this.text.value;
  }

  get problem(): EngineError | undefined {
    return this.syntaxProblem.value ?? (this.isListed ? this.listed.problem : undefined);
  }

  get drawnText(): string | undefined {
    return this.drawn.sought.value?.query as string | undefined;
  }

  /** For a scene's parameters. */
  get overlay(): Params {
    if (!this.showsDrawings.value) return {};
    const isListed = this.drawnText === this.listed.sought.value?.query;
    return {
      query: this.drawn.overlay,
      result: isListed ? this.listed.current.value?.number : undefined,
    };
  }

  editForm(change: Partial<QueryForm>): void {
    this.form.value = { ...this.form.value, ...change };
    this.text.value = formToText(this.form.value);
    this.check(this.text.value, () => {});
  }

  editText(text: string): void {
    this.text.value = text;
    this.check(text, (parts) => {
      this.form.value = formFromParts(parts, this.form.value);
    });
  }

  run(): void {
    this.listed.find({ query: this.text.value });
    this.tab.steppedFinder.value = this.listed;
  }

  draw(text: string | undefined): void {
    this.drawnGeneration = this.listed.generation;
    this.drawn.find(text === undefined ? null : { query: text });
    this.showsDrawings.value = true;
  }

  /** From a link. The query is listed too, unless the user has run one of their own. */
  restore(drawn: string): void {
    this.draw(drawn);
    if (this.listed.sought.value) return;
    this.editText(drawn);
    this.run();
  }

  private check(query: string, onValid: (parts: QueryParts) => void): void {
    this.inTurn(async () => {
      try {
        const parts = await this.tab.call<QueryParts>("ui.query", { query });
        if (query === this.text.value) onValid(parts);
        this.syntaxProblem.value = undefined;
      } catch (error) {
        if (!(error instanceof EngineError) || error.code !== "bad-request") throw error;
        this.syntaxProblem.value = error;
      }
    });
  }
}
