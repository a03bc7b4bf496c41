import { batch, type ReadonlySignal, signal } from "@preact/signals";
import { EngineError, hasCode, type Params } from "../engine/engine.ts";
import type { Anchor, Findings, Interval, Row } from "../engine/replies.ts";
import { inTurns } from "../engine/turns.ts";
import type { Tab } from "../shell/tab.ts";
import { PAGE_SIZE } from "../widgets/pager.tsx";
import type { Order } from "../widgets/table-view.tsx";

const POLL_MILLISECONDS = 80;

/** Either the findings or the problem; neither while the trace is still loading. */
interface Outcome {
  sought: Params;
  params?: Params;
  findings?: Findings;
  problem?: EngineError;
}

/** One search or query of a tab: its list as the user has arranged it, and the place in it. */
export class Finder {
  readonly sought = signal<Params | null>(null);
  readonly order = signal<Order | null>(null);
  readonly narrowing = signal<Interval | null>(null);
  readonly page = signal(0);
  /** The result that was gone to last: its place in the list, and its own number. */
  readonly current = signal<{ position: number; number: number; anchor: Anchor | null } | null>(
    null,
  );
  /** How many searches there have been, and how many arrangements of their lists. */
  generation = 0;
  revision = 0;
  private readonly outcome: ReadonlySignal<Outcome | null>;
  private readonly polls = signal(0);
  private readonly inTurn = inTurns();
  /** The engine cancels a running search when its owner starts another. */
  private readonly owner = `${Math.random()}`;

  constructor(
    private readonly tab: Tab,
    private readonly method: string,
    readonly noun: { one: string; many: string },
    /** Adds to each row what only the page knows. */
    private readonly complete = (row: Row): Row => row,
  ) {
    this.outcome = tab.follow(() => {
      const sought = this.sought.value;
      void this.polls.value;
      const params = { ...this.listParams(), offset: this.page.value * PAGE_SIZE };
      return sought && (() => this.ask(sought, params));
    });
  }

  /** Those of an earlier search stay until the new one has answered, so that nothing flickers. */
  get findings(): Findings | undefined {
    return this.sought.value ? this.outcome.value?.findings : undefined;
  }

  /** The findings once they are those of the search as it stands, and what was asked for them. */
  get answer(): Findings | undefined {
    return this.outcome.value?.sought === this.sought.value ? this.findings : undefined;
  }

  get answeredParams(): Params | undefined {
    return this.outcome.value?.params;
  }

  get problem(): EngineError | undefined {
    return this.outcome.value?.sought === this.sought.value
      ? this.outcome.value?.problem
      : undefined;
  }

  /** The search as a scene's parameter, once it is known to be valid. It changes as more is found. */
  get overlay(): Params | undefined {
    const { sought, findings } = this.outcome.value ?? {};
    if (!findings || sought !== this.sought.value) return undefined;
    return { ...sought, owner: this.owner, total: findings.total };
  }

  find(sought: Params | null): void {
    if (JSON.stringify(sought) === JSON.stringify(this.sought.peek())) return;
    this.generation++;
    this.arrange(() => {
      this.sought.value = sought;
      this.order.value = null;
      this.narrowing.value = null;
    });
  }

  /** Makes a change to the list, after which the old place in it means nothing. */
  arrange(change: () => void): void {
    this.revision++;
    batch(() => {
      change();
      this.page.value = 0;
      this.current.value = null;
    });
  }

  /** A result that the scan has yet to find is waited for between turns, so that Esc is heard. */
  async goTo(position: number): Promise<boolean> {
    const list = JSON.stringify(this.listParams());
    while (JSON.stringify(this.listParams()) === list) {
      const { results, done } = await this.tab.inTurn(() => this.goToIfFound(position));
      if (results.length > 0 || done) return results.length > 0;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
    return true;
  }

  private async goToIfFound(position: number): Promise<Findings> {
    const params = { ...this.listParams(), offset: position, limit: 1 };
    const findings = await this.list(params);
    const [result] = findings.results;
    if (!result) return findings;
    if (result.anchor) await this.tab.jump({ anchor: result.anchor }, { inspects: false });
    this.tab.steppedFinder.value = this;
    this.current.value = {
      position,
      number: Number(result.number),
      anchor: this.tab.selection.value,
    };
    this.page.value = Math.floor(position / PAGE_SIZE);
    return findings;
  }

  /** A search that is wrong says so in its own panel. */
  step(by: 1 | -1): void {
    const step = this.inTurn(() => this.stepNow(by));
    this.tab.app.attempt(
      step.catch((error) => hasCode(error, "bad-request") || Promise.reject(error)),
    );
  }

  private async stepNow(by: 1 | -1): Promise<void> {
    const { app } = this.tab;
    const topic = `${this.owner} ${by}`;
    const asked = app.question.value;
    app.question.value = null;
    if (asked?.topic === topic) return asked.accept();

    const position =
      (this.current.value?.position ?? (by > 0 ? -1 : (this.findings?.count ?? 1))) + by;
    if (position >= 0 && (await this.goTo(position))) return;
    if (!this.current.value) {
      app.notice.value = `there are no ${this.noun.many}`;
      return;
    }
    const [reached, other] = by > 0 ? ["last", "first"] : ["first", "last"];
    app.question.value = {
      topic,
      message: `This is the ${reached} ${this.noun.one}. Go on to the ${other}?`,
      answer: `Wrap round (${by > 0 ? "n" : "p"})`,
      accept: async () => {
        await this.goTo(by > 0 ? 0 : (this.findings?.count ?? 1) - 1);
      },
    };
  }

  private async list(params: Params): Promise<Findings> {
    const findings = await this.tab.call<Findings>(this.method, params);
    return { ...findings, results: findings.results.map(this.complete) };
  }

  private listParams(): Params {
    return {
      ...this.sought.value,
      owner: this.owner,
      brief: true,
      limit: PAGE_SIZE,
      sort: this.order.value?.column,
      descending: this.order.value?.descending,
      at_least: this.narrowing.value?.low,
      at_most: this.narrowing.value?.high,
    };
  }

  private async ask(sought: Params, params: Params): Promise<Outcome> {
    try {
      const findings = await this.list(params);
      if (!findings.done) this.pollSoon();
      // The old rows stay while the new order is being made.
      const old = findings.sorting ? this.outcome.peek()?.findings?.results : undefined;
      return { sought, params, findings: old ? { ...findings, results: old } : findings };
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (error.code !== "busy") return { sought, problem: error };
      if (!this.tab.isLoading) this.pollSoon();
      return { sought };
    }
  }

  private pollSoon(): void {
    const poll = this.polls.peek();
    setTimeout(() => {
      if (poll === this.polls.peek()) this.polls.value++;
    }, POLL_MILLISECONDS);
  }
}
