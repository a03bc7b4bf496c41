import type { JSX } from "preact";
import type { EngineError } from "../../engine/engine.ts";
import { Problem } from "../../find/problem.tsx";
import { Choice, TextField } from "../../widgets/fields.tsx";
import { FormulaField } from "./formula-field.tsx";
import type { RankState } from "./state.ts";

/** The note's limit, in src/engine/notes.h. */
const NAME_LIMIT = 200;

interface Known {
  name: string;
  text: string;
  /** Of its note, if it is one that was typed. */
  id?: string;
}

/** The trace's own formulas, then those in the notes, then each counter alone. */
function knownFormulas({ chart }: RankState): Known[] {
  const { formulas, variables } = chart.extent.value;
  return [
    ...formulas,
    ...chart.tab.notes
      .ofType("formula")
      .map(({ id, name = "", text = "" }) => ({ id, name, text })),
    ...variables.filter(({ is_counter }) => is_counter).map(({ name }) => ({ name, text: name })),
  ];
}

/** An empty choice is the usual formula. A field that was emptied holds a space. */
export function typedFormula(ranks: RankState): string {
  const { formulas, variables } = ranks.chart.extent.value;
  return ranks.choices.value.formula || (formulas[0]?.text ?? variables[0]?.name ?? "");
}

/** Empty for a side that is not a number yet, or if they are out of order. */
export function axisRange(ranks: RankState): string {
  const { low, high } = ranks.choices.value;
  const sides = [low, high].map((text) =>
    text.trim() && Number.isFinite(Number(text)) ? `${Number(text)}` : "",
  );
  return sides.every(Boolean) && Number(low) >= Number(high) ? ":" : sides.join(":");
}

export function FormulaBar(props: {
  ranks: RankState;
  problem?: EngineError;
  onSaveFigure(): void;
}): JSX.Element {
  const { ranks, problem } = props;
  const { tab, extent } = ranks.chart;
  const { title, low, high } = ranks.choices.value;
  const text = typedFormula(ranks);
  const known = knownFormulas(ranks);
  const place = known.findIndex((each) => each.text === text.trim());
  const id = known[place]?.id;
  const name = (title.trim() || text.trim()).slice(0, NAME_LIMIT);
  const isNew =
    !problem && name !== "" && (place < 0 || (id !== undefined && known[place]?.name !== name));

  function keep(): void {
    if (isNew)
      tab.app.attempt(
        tab.notes.change({ put: [{ id, type: "formula", name, text: text.trim() }] }),
      );
  }
  function pick(chosen: string): void {
    const formula = known[Number(chosen)];
    if (formula)
      ranks.choose({
        formula: formula.text,
        title: formula.id ? formula.name : "",
        low: "",
        high: "",
      });
  }
  const isRangeWrong =
    axisRange(ranks).split(":").filter(Boolean).length <
    [low, high].filter((each) => each.trim()).length;

  return (
    <header class="row">
      <Choice
        label="Known formulas"
        value={`${place}`}
        choices={{
          ...Object.fromEntries(known.map((each, index) => [index, each.name])),
          ...(place < 0 && { "-1": "typed" }),
        }}
        onEdit={pick}
      />
      <FormulaField
        extent={extent.value}
        value={text.trim() ? text : ""}
        isWrong={problem !== undefined}
        onEdit={(formula) => ranks.choose({ formula: formula || " " })}
        onKeep={keep}
      />
      {isNew && (
        <button
          type="button"
          class="outlined"
          title="Keep it with the notes (Enter)"
          onClick={keep}
        >
          Save
        </button>
      )}
      {id && (
        <button type="button" onClick={() => tab.app.attempt(tab.notes.change({ remove: [id] }))}>
          Forget
        </button>
      )}
      <TextField
        label="Axis title"
        placeholder="axis title"
        value={title}
        onEdit={(title) => ranks.choose({ title })}
      />
      <span class="row axis-range">
        <TextField
          label="Axis from"
          placeholder="from"
          value={low}
          onEdit={(low) => ranks.choose({ low })}
        />
        <TextField
          label="Axis to"
          placeholder="to"
          value={high}
          onEdit={(high) => ranks.choose({ high })}
        />
      </span>
      <button type="button" class="quiet" title="Save as SVG" onClick={props.onSaveFigure}>
        SVG
      </button>
      <div class="formula-problem">
        <Problem error={problem} text={text} />
        {isRangeWrong && (
          <div class="problem" role="alert">
            the axis needs numbers, with the first below the second
          </div>
        )}
      </div>
    </header>
  );
}
