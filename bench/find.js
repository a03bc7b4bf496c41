// Searches and queries on a trace that is loaded, until their first page and their statistics.
import { withServer } from "../tests/support/server.js";
import { large, medium } from "./lib/inputs.js";
import { compare, millisecondsOf, row } from "./lib/measure.js";

const REPEATS = 9;
const LARGE = "1";
const MEDIUM = "2";
const INTERVALS = 'from=X -> to=Cm; exclude="phase=stl"; exclude_scope=all';

// The engine keeps a finished search, so every turn asks in other words.
let turn = 0;
const literal = (text) => () => ["trace.search", { pattern: `${text} ${++turn}` }];
const regex = (text) => () => ["trace.search", { pattern: `${text}(#${++turn})?`, regex: true }];
const query = (text) => () => ["trace.query", { query: `${text}; label=${++turn}` }];

const WORKS = [
  ["Search for a literal that is not there", 2, literal("no such text")],
  ["Search for a regex that holds a literal", 10, regex("[a-z]+-miss")],
  ["Query `phase=stl & duration>=10`", 4, query("phase=stl & duration>=10")],
  ["Query `phase=X`", 4, query("phase=X")],
  ["Query `phase=*`", 4, query("phase=*")],
  ["Interval query with exclusion over all rows", 15, query(INTERVALS)],
];

function timer(server, makeRequest, trace) {
  async function time() {
    const [method, params] = makeRequest();
    const started = performance.now();
    time.count = (await server.call(method, { ...params, trace })).count;
    return performance.now() - started;
  }
  return time;
}

async function against(baseline, subject) {
  const figures = await compare({ baseline, subject, repeats: REPEATS });
  return { ...figures, detail: `${subject.count.toLocaleString("en")} results; ${figures.detail}` };
}

async function measureWith(server) {
  for (const trace of [LARGE, MEDIUM]) await server.call("trace.summary", { trace });
  const countLines = () => millisecondsOf("wc", "-l", large());
  const rows = [];
  for (const [work, limit, makeRequest] of WORKS) {
    const figures = await against(countLines, timer(server, makeRequest, LARGE));
    rows.push(row(`${work}, over \`wc -l\``, limit, "x", figures));
  }
  const intervalsOf = (trace) => timer(server, query(INTERVALS), trace);
  const growth = await against(intervalsOf(MEDIUM), intervalsOf(LARGE));
  return [...rows, row("That query on 1 GB, over the same on 100 MB", 12, "x", growth)];
}

export default function measure() {
  return withServer([large(), medium()], measureWith);
}
