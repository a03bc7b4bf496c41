import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { saveFile } from "../../shell/files.ts";
import { Choice, Switch } from "../../widgets/fields.tsx";
import { formatDuration } from "../../widgets/format.ts";
import { ResizeHandle } from "../../widgets/resize-handle.tsx";
import { Flame, flameParams } from "./flame.tsx";
import { type ProfileState, SHAPES, type Shape } from "./state.ts";
import { CallTree, Statistics } from "./tables.tsx";

const USUAL_HEIGHT = 280;

type Props = { profile: ProfileState };

export function Extent({ profile }: Props): JSX.Element {
  const span = profile.span.value;
  const what = profile.chart.span.value ? "selected" : "in sight";
  const length =
    span && !profile.isOfWhole.value ? ` (${formatDuration(span.end - span.first)})` : "";
  return (
    <Choice
      label="Time"
      value={profile.isOfWhole.value ? "whole" : "part"}
      choices={{ part: `${what}${length}`, whole: "whole trace" }}
      onEdit={(choice) => {
        profile.isOfWhole.value = choice === "whole";
      }}
    />
  );
}

function FlameControls({ profile }: Props): JSX.Element {
  const { tab, extent } = profile.chart;
  async function save(): Promise<void> {
    const params = { ...flameParams(profile), theme: tab.app.theme.name.value };
    saveFile(`${tab.name}.flame.svg`, new Blob([await tab.bytes("trace.figure", params)]));
  }
  return (
    <>
      {extent.value.has_gpu_time && (
        <Choice
          label="Width by"
          value={profile.flameWeight.value}
          choices={{ total: "by time", gpu: "by GPU time" }}
          onEdit={(weight) => {
            profile.flameWeight.value = weight;
          }}
        />
      )}
      <button type="button" class="quiet" onClick={() => tab.app.attempt(save())}>
        Save as SVG
      </button>
    </>
  );
}

/** Where the time went, under the lanes, so that both are seen at once. */
export function ProfileDock({ profile }: Props): JSX.Element {
  const { chart } = profile;
  const height = chart.tab.app.preferences.get("Profile.height", USUAL_HEIGHT);
  const shape = profile.shape.value;
  useLayoutEffect(() => profile.follow(), [profile]);
  const show = (wanted: Shape) => (): void =>
    batch(() => {
      profile.shape.value = wanted;
      profile.toggled.value = [];
    });
  const close = (): void => {
    chart.tab.dock.value = null;
  };
  return (
    <section class="profile" aria-label="Profile" style={{ height: `${height.value}px` }}>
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
        <Extent profile={profile} />
        <button type="button" aria-label="Close Profile" onClick={close}>
          ×
        </button>
      </header>
      {shape === "statistics" && <Statistics profile={profile} />}
      {shape === "flame" && <Flame profile={profile} />}
      {shape !== "statistics" && shape !== "flame" && (
        <CallTree key={shape} shape={shape} profile={profile} />
      )}
      <ResizeHandle
        label="Height of Profile"
        edge="top"
        size={height}
        smallest={120}
        largest={4000}
      />
    </section>
  );
}
