// Random timelines, against the rules written out plainly.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratchFile } from "../support/fermata.js";
import { withServer } from "../support/server.js";
import { chromeTrace } from "../support/timelines.js";

function dice(seed) {
  let state = seed;
  return (end) => {
    state = (state * 48271) % 0x7fffffff;
    return (state >> 4) % end;
  };
}

const lines = (rows) => rows.map((row) => row.join(" ")).sort();
const byStart = (left, right) =>
  left.start - right.start || right.end - left.end || left.order - right.order;

/** The lowest free depth; with `nests`, below every running range that contains it. */
function stack(ranges, nests) {
  const ends = [];
  for (const range of ranges.sort(byStart)) {
    const holds = (end) => nests && end > range.start && end >= range.end;
    range.depth = ends.findLastIndex(holds) + 1;
    while (ends[range.depth] > range.start) range.depth++;
    ends[range.depth] = range.end;
  }
}

/** Enough for several runs in each log, in no order, with many ties. */
function randomCalls(below, count) {
  return Array.from({ length: count }, (_, order) => ({
    order,
    time: below(count / 4),
    call: ["RangePush", "RangePop", "RangePop", "RangePush", "RangeStart", "RangeEnd"][below(6)],
    domain: below(8) ? 0 : 1,
    thread_id: below(8) ? 1 : 2,
    range_id: below(40),
    name: `n${below(5)}`,
    category: below(3),
  }));
}

function pair(calls) {
  const sorted = [...calls].sort(
    (left, right) => left.time - right.time || left.order - right.order,
  );
  const [ranges, stacks, open] = [[], {}, new Map()];
  const anomalies = { orphan_range_pops: 0, orphan_range_ends: 0, reused_range_ids: 0 };
  const close = (range, end, anomaly) =>
    range ? Object.assign(range, { end, incomplete: false }) : anomalies[anomaly]++;
  for (const event of sorted) {
    const lane = `nvtx:${event.domain}:thread:${event.thread_id}`;
    const range = { ...event, start: event.time, end: sorted.at(-1).time, incomplete: true };
    stacks[lane] ??= [];
    if (event.call === "RangePush") {
      ranges.push(Object.assign(range, { lane, depth: stacks[lane].push(range) - 1 }));
    } else if (event.call === "RangePop") {
      close(stacks[lane].pop(), event.time, "orphan_range_pops");
    } else if (event.call === "RangeStart") {
      anomalies.reused_range_ids += open.has(event.range_id);
      open.set(event.range_id, range);
      ranges.push(Object.assign(range, { lane: `nvtx:${event.domain}:process` }));
    } else {
      close(open.get(event.range_id), event.time, "orphan_range_ends");
      open.delete(event.range_id);
    }
  }
  for (const domain of [0, 1])
    stack(
      ranges.filter(({ lane }) => lane === `nvtx:${domain}:process`),
      false,
    );
  return { ranges, anomalies };
}

function quentFile(calls) {
  const line = ({ time, call, name, category, ...fields }) => {
    const data = { [call]: { ...fields, attributes: { category, message: { String: name } } } };
    return `${JSON.stringify({ id: "x", timestamp: time, data })}\n`;
  };
  return scratchFile("events.ndjson", calls.map(line).join(""));
}

function plainViewport(ranges, low, high, isChosen) {
  const within = ranges.filter(
    (range) => range.start <= high && range.end >= low && isChosen(range),
  );
  const statistics = {};
  for (const { domain, category, name, start, end, incomplete } of within) {
    const key = `${domain} ${category} ${name}`;
    const [count, total] = statistics[key] ?? [0, 0];
    statistics[key] = [
      count + 1,
      total + (incomplete ? 0 : Math.min(end, high) - Math.max(start, low)),
    ];
  }
  return {
    ranges: lines(
      within.map((each) => [
        each.lane,
        each.depth,
        each.name,
        each.start,
        each.incomplete ? null : each.end,
      ]),
    ),
    statistics: lines(Object.entries(statistics).map((entry) => entry.flat())),
  };
}

function comparable({ domains, statistics }) {
  const ns = (seconds) => (seconds === null ? null : Math.round(seconds * 1e9));
  const rows = domains.flatMap(({ lanes }) =>
    lanes.flatMap(({ id, identity, ranges }) =>
      ranges.map((each) => [
        id.replace(/:depth:\d+$/, ""),
        identity.depth,
        each.message,
        ns(each.observed_start),
        ns(each.observed_end),
      ]),
    ),
  );
  const figures = statistics.map((each) => [
    each.domain_id,
    each.category_id ?? 0,
    each.message,
    each.count,
    ns(each.total_duration),
  ]);
  return { ranges: lines(rows), statistics: lines(figures) };
}

test("NVTX calls in any order: pairing, depths, windows and statistics", () => {
  const below = dice(7);
  const calls = randomCalls(below, 40000);
  const { ranges, anomalies } = pair(calls);
  return withServer([quentFile(calls)], async (server) => {
    const catalog = await server.call("nvtx.catalog");
    for (const [name, count] of Object.entries(anomalies))
      assert.equal(catalog.anomalies[name], `${count}`);
    for (const width of [0, 1, 20, 500, 10000]) {
      const [low, category] = [below(10001 - width), 1 + below(2)];
      const selections = ["0", "1"].map((domain_id) => ({
        domain_id,
        category_ids: [category],
        include_uncategorized: domain_id === "0",
      }));
      const viewport = { start: low / 1e9, end: (low + width) / 1e9 };
      const isChosen = (range) => range.category === category || (!range.category && !range.domain);
      assert.deepEqual(
        comparable(await server.call("nvtx.viewport", { origin: "0", viewport, selections })),
        plainViewport(ranges, low, low + width, isChosen),
      );
    }
  });
});

test("whole intervals that overlap: depths, and self time in a span", () => {
  const below = dice(11);
  const ranges = Array.from({ length: 20000 }, (_, order) => {
    const start = below(30000);
    return { order, start, end: start + below(below(20) ? 8 : 400), name: `n${below(4)}` };
  });
  const events = ranges.map(({ name, start, end }) => ({
    ph: "X",
    name,
    ts: start,
    dur: end - start,
  }));
  stack(ranges, true);
  return withServer([chromeTrace(events)], async (server) => {
    const { results } = await server.call("trace.table", { limit: ranges.length });
    assert.deepEqual(
      lines(results.map(({ name, start, end, depth }) => [name, start / 1000, end / 1000, depth])),
      lines(ranges.map(({ name, start, end, depth }) => [name, start, end, depth])),
    );

    const [low, high] = [9000, 9600];
    const within = ranges.filter(({ start, end }) => start < high && (end > low || start === low));
    const clipped = ({ start, end }) => [Math.max(start, low), Math.min(end, high)];
    const parentOf = (child, index) =>
      within.slice(0, index).findLast(({ depth, end }) => depth < child.depth && end >= child.end);
    const covered = new Map(within.map((range) => [range, new Set()]));
    for (const [index, child] of within.entries()) {
      const [start, end] = clipped(child);
      for (let time = start; time < end; time++) covered.get(parentOf(child, index))?.add(time);
    }
    const expected = {};
    for (const range of within) {
      const [start, end] = clipped(range);
      expected[range.name] =
        (expected[range.name] ?? 0) + 1000 * (end - start - covered.get(range).size);
    }
    const top = await server.call("trace.top", { by: "self", span: `${low}000:${high}000` });
    assert.deepEqual(
      Object.fromEntries(top.results.map(({ name, cost }) => [name, cost])),
      expected,
    );
  });
});
