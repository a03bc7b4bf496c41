// A model of an MPI program, written as Vftrace would record it: a heat solver on a ring of ranks.
// In the middle third of the run one rank's data falls out of its cache, and its neighbours wait.
import fs from "node:fs";
import path from "node:path";
import { VfdWriter } from "./writer.js";

const MILLISECOND = 1e6;
const LATENCY = 0.15 * MILLISECOND;
const STEPS_PER_CHECK = 6;
/** A check writes a pair of records for every rank, so in a large run it would be all there is. */
const CHECKED_RANK_LIMIT = 16;

const counters = [
  { name: "PAPI_DP_OPS", symbol: "flops" },
  { name: "PAPI_L3_TCM", symbol: "misses" },
];
const formulas = [
  { name: "Arithmetic", formula: "flops/T*1e-9", unit: "GFLOP/s" },
  { name: "Cache misses", formula: "misses/T*1e-6", unit: "M/s" },
];

/** When each rank starts and ends each step's computing, by one clock: [step][rank]. */
function schedule(ranks, steps, slowRank) {
  let ready = new Float64Array(ranks).fill(12 * MILLISECOND);
  return Array.from({ length: steps }, (_, step) => {
    const isSlow = (rank) => rank === slowRank && step >= steps / 3 && step < (2 * steps) / 3;
    const starts = ready;
    const ends = starts.map(
      (start, rank) => start + (isSlow(rank) ? 5 : 2) * MILLISECOND + ((rank * 7 + step * 13) % 11) * 2e4,
    );
    const exchanged = ends.map(
      (end, rank) => Math.max(end, ends.at(rank - 1), ends[(rank + 1) % ranks]) + LATENCY,
    );
    const isChecked = ranks <= CHECKED_RANK_LIMIT && step % STEPS_PER_CHECK === STEPS_PER_CHECK - 1;
    const checked = isChecked ? Math.max(...exchanged) + LATENCY : undefined;
    ready = exchanged.map((time) => (checked ?? time) + 2e4);
    return { starts, ends, exchanged, checked, isSlow };
  });
}

function recordRank(rank, ranks, plan) {
  const writer = new VfdWriter({ rank, ranks, counters, formulas });
  const [main, init, relax, exchange, reduce] = ["", ";MPI_Init*", ";relax*", ";MPI_Sendrecv*", ";MPI_Allreduce*"].map(
    (callee) => writer.stack(`main${callee}`),
  );
  const lateness = ((rank * 5) % 7) * MILLISECOND;
  const totals = [0, 0];
  function call(stack, start, end, flops = 0, misses = 0) {
    writer.enter(stack, start - lateness, totals);
    totals[0] += flops;
    totals[1] += misses;
    writer.exit(stack, end - lateness, totals);
  }
  function trade(stack, start, end, peer, count, tags) {
    const message = { stack, peer, count, tag: tags[0], start: start - lateness, end: end - lateness };
    writer.send(message);
    message.tag = tags[1];
    writer.receive(message);
  }

  writer.enter(main, 1000, totals);
  call(init, lateness + 2000, 11.9 * MILLISECOND, 0, 900);
  for (const { starts, ends, exchanged, checked, isSlow } of plan) {
    call(relax, starts[rank], ends[rank], 9e6, isSlow(rank) ? 160e3 : 8e3);
    call(exchange, ends[rank] + 2e4, exchanged[rank], 0, 200);
    trade(exchange, ends[rank] + 2e4, exchanged[rank], (rank + 1) % ranks, 4096, [1, 2]);
    trade(exchange, ends[rank] + 2e4, exchanged[rank], (rank + ranks - 1) % ranks, 2048, [2, 1]);
    if (!checked) continue;
    call(reduce, exchanged[rank] + 2e4, checked);
    for (let peer = 0; peer < ranks; peer++) trade(reduce, exchanged[rank] + 2e4, checked, peer, 1, [-1, -1]);
  }
  const last = plan.at(-1);
  const end = (last.checked ?? last.exchanged[rank]) + MILLISECOND - lateness;
  return writer.exit(main, end, totals).finish(end + 1000, totals);
}

/** Writes heat_0.vfd and the rest. A step takes about 340 bytes in each. */
export function writeHeatRun(folder, { ranks = 6, steps = 24, slowRank = 3 } = {}) {
  const plan = schedule(ranks, steps, slowRank);
  fs.mkdirSync(folder, { recursive: true });
  for (let rank = 0; rank < ranks; rank++) {
    const name = `heat_${`${rank}`.padStart(`${ranks - 1}`.length, "0")}.vfd`;
    fs.writeFileSync(path.join(folder, name), recordRank(rank, ranks, plan));
  }
}
