import type { JSX } from "preact";
import { formatValue, grouped } from "../widgets/format.ts";
import type { KindView } from "./kind.ts";
import type { Tab } from "./tab.ts";

function Loading({ tab }: { tab: Tab }): JSX.Element {
  const { bytes, bytes_read } = tab.state.value;
  const isLive = tab.isLive && bytes_read >= (bytes ?? 0);
  const share = bytes && !isLive ? Math.min(bytes_read / bytes, 1) : null;
  const done =
    share === null
      ? `${(bytes_read / 1e6).toFixed(bytes_read < 1e7 ? 2 : 0)} MB`
      : `${Math.floor(share * 100)}%`;
  return (
    <span class="loading">
      {share !== null && <progress aria-label="Loading" value={share} />}
      {tab.state.value.following && isLive ? "following" : "loading"} {done}
      <button type="button" onClick={() => tab.app.attempt(tab.app.request(tab, "trace.cancel"))}>
        Cancel
      </button>
    </span>
  );
}

function Followed({ tab }: { tab: Tab }): JSX.Element | null {
  const { following, reloads } = tab.state.value;
  if (!following) return null;
  return (
    <span class="muted" title="It is read again whenever its file changes">
      following{reloads > 0 && `; reloads: ${grouped(reloads)}`}
    </span>
  );
}

function Headline({ tab }: { tab: Tab }): JSX.Element {
  const fields = tab.summary.value?.fields.filter(
    ({ name, title }) => title !== null && tab.kind?.headline.includes(name),
  );
  return (
    <>
      {fields?.map((field) => (
        <span key={field.name}>
          <span class="muted">{field.title}</span>{" "}
          {formatValue(field.type, field.value, field.unit)}
        </span>
      ))}
    </>
  );
}

/** On its own, since it changes with every move of the pointer. */
function Position({ view }: { view: KindView }): JSX.Element {
  return <span class="position">{view.position()}</span>;
}

function Stepping({ tab }: { tab: Tab }): JSX.Element | null {
  const finder = tab.steppedFinder.value;
  const [current, findings] = [finder?.current.value, finder?.findings];
  if (tab.notes.isPlacingComment.value)
    return <span class="alert">click where the comment goes; Esc cancels</span>;
  const isThere = JSON.stringify(current?.anchor) === JSON.stringify(tab.selection.value);
  if (!finder || !current || !findings || !isThere) return null;
  const isRenumbered = current.number !== current.position + 1;
  return (
    <span>
      {finder.noun.one} {isRenumbered && `#${current.number}, listed `}
      {grouped(current.position + 1)} of {grouped(findings.count)}
    </span>
  );
}

export function StatusBar({ tab }: { tab: Tab }): JSX.Element {
  const view = tab.view.value;
  const limitation = tab.app.engine.limitation?.value;
  return (
    <footer class="bar status-bar">
      {view ? <Position view={view} /> : <span class="spacer" />}
      <Stepping tab={tab} />
      {tab.isLoading && <Loading tab={tab} />}
      {!tab.isLoading && <Followed tab={tab} />}
      {tab.state.value.state === "cancelled" && <span class="alert">loading was cancelled</span>}
      {limitation && (
        <span class="muted" title={limitation}>
          in memory
        </span>
      )}
      <Headline tab={tab} />
      {view?.controls()}
    </footer>
  );
}
