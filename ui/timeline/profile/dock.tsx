import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { saveFigure } from "../../shell/save-view.ts";
import { closeDock } from "../../shell/tools.tsx";
import { CloseButton } from "../../widgets/close-button.tsx";
import { Dock } from "../../widgets/dock.tsx";
import { boundTo, Choice, Switch } from "../../widgets/fields.tsx";
import { Flame, flameParams } from "./flame.tsx";
import { type ProfileState, SHAPES, type Shape } from "./state.ts";
import { CallTree, Statistics } from "./tables.tsx";
import { TimeChoice } from "./time-choice.tsx";

const USUAL_HEIGHT = 280;

type Props = { profile: ProfileState };

function FlameControls({ profile }: Props): JSX.Element {
  const { tab, extent } = profile.chart;
  const save = (): void => saveFigure(tab, "flame", flameParams(profile));
  return (
    <>
      {extent.value.has_gpu_time && (
        <Choice
          label="Width by"
          {...boundTo(profile.flameWeight)}
          choices={{ total: "by time", gpu: "by GPU time" }}
        />
      )}
      <button type="button" class="quiet" onClick={save}>
        Save as SVG
      </button>
    </>
  );
}

/** Where the time went, under the lanes, so that both are seen at once. */
export function ProfileDock({ profile }: Props): JSX.Element {
  const { chart } = profile;
  const { tab } = chart;
  const shape = profile.shape.value;
  useLayoutEffect(() => profile.follow(), [profile]);
  const show = (wanted: Shape) => (): void =>
    batch(() => {
      profile.shape.value = wanted;
      profile.toggled.value = [];
    });

  return (
    <Dock name="Profile" class="profile" height={USUAL_HEIGHT} preferences={tab.app.preferences}>
      <header class="row">
        {Object.entries(SHAPES).map(([name, title]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === shape}
            onClick={show(name as Shape)}
          >
            {title}
          </button>
        ))}
        <span class="spacer" />
        {shape === "flame" && <FlameControls profile={profile} />}
        {!chart.extent.value.job && (
          <Switch
            label="Fold numeric suffixes"
            checked={chart.look.value.fold_names}
            onEdit={(fold_names) => chart.change({ fold_names })}
          />
        )}
        <TimeChoice profile={profile} />
        <CloseButton what="Profile" onClose={() => closeDock(tab)} />
      </header>
      {shape === "statistics" && <Statistics profile={profile} />}
      {shape === "flame" && <Flame profile={profile} />}
      {shape !== "statistics" && shape !== "flame" && (
        <CallTree key={shape} shape={shape} profile={profile} />
      )}
    </Dock>
  );
}
