// chrome-writer.js SHAPE RANGES: writes Chrome trace JSON with at least so many ranges to stdout.
//
//   torch   as PyTorch writes: indented, 19-digit times, arguments, launches, kernels and arrows
//   whole   compact X events on four threads, four deep, children before their parents
//   edges   the same as B and E events, all on one thread
import fs from "node:fs";

const OPERATORS = ["conv2d", "addmm", "relu_", "batch_norm", "copy_", "empty", "mul", "sum"];
const DEPTH = 4;

const [shape, wanted] = process.argv.slice(2);
let pending = [];
let ranges = 0;
let seed = 1;
let now = 0;

function below(end) {
  seed = (seed * 48271) % 0x7fffffff;
  return seed % end;
}

function flush() {
  fs.writeFileSync(1, pending.join(""));
  pending = [];
}

function micros(nanoseconds, epoch = 0) {
  return `${epoch + Math.floor(nanoseconds / 1000)}.${`${1000 + (nanoseconds % 1000)}`.slice(1)}`;
}

function torchEvent(head, [pid, tid], time, rest) {
  const ts = micros(time, 1712195495000000);
  pending.push(`\n  {\n    ${head}, "pid": ${pid}, "tid": ${tid},\n    "ts": ${ts}, ${rest}\n  },`);
}

function torchRange(category, name, thread, time, length, args) {
  const rest = `"dur": ${micros(length)},\n    "args": {\n      ${args}\n    }`;
  torchEvent(`"ph": "X", "cat": "${category}", "name": "${name}"`, thread, time, rest);
  ranges++;
}

function torchStep() {
  const [cpu, gpu, id] = [[1102, 1102], [0, 7], ranges];
  const name = OPERATORS[below(OPERATORS.length)];
  const length = 20000 + below(30000);
  const external = `"External id": ${id}`;
  const inputs = `${external}, "Ev Idx": ${id}, "Input Dims": [[64, ${below(512)}, 56, 56], []]`;
  torchRange("cpu_op", `aten::${name}`, cpu, now, length, inputs);
  torchRange("cpu_op", `aten::_${name}`, cpu, now + 900, length - 2000, inputs);
  const kernel = `void at::native::${name}_kernel<4, at::detail::Array<char*, 2> >(int, float)`;
  const launched = `${external}, "device": 0, "stream": 7, "correlation": ${id}, "registers per thread": ${below(64)}, "grid": [${below(999)}, 1, 1], "block": [128, 1, 1]`;
  torchRange("kernel", kernel, gpu, now + 15000, 9000 + below(9000), launched);
  torchEvent(
    `"ph": "f", "id": ${id}`,
    gpu,
    now + 15000,
    '"cat": "ac2g", "name": "ac2g", "bp": "e"',
  );
  const call = `${external}, "cbid": 211, "correlation": ${id}`;
  torchRange("cuda_runtime", "cudaLaunchKernel", cpu, now + 5000, 4000 + below(900), call);
  torchEvent(`"ph": "s", "id": ${id}`, cpu, now + 5000, '"cat": "ac2g", "name": "ac2g"');
  now += length + below(5000);
}

function nest(tid, depth) {
  const [start, name] = [now, `"cat":"c${below(3)}","name":"level ${depth} f${below(20)}"`];
  if (shape === "edges") pending.push(`{"ph":"B",${name},"pid":1,"tid":1,"ts":${micros(now)}},\n`);
  now += 50 + below(900);
  for (let children = depth < DEPTH ? 1 + below(3) : 0; children > 0; children--)
    nest(tid, depth + 1);
  now += 1 + below(200);
  pending.push(
    shape === "edges"
      ? `{"ph":"E","pid":1,"tid":1,"ts":${micros(now)}},\n`
      : `{"ph":"X",${name},"pid":1,"tid":${tid},"ts":${micros(start)},"dur":${micros(now - start)}},\n`,
  );
  ranges++;
}

pending.push('{"traceEvents":[\n');
while (ranges < Number(wanted)) {
  if (shape === "torch") torchStep();
  else nest(1 + below(4), 1);
  if (pending.length > 4000) flush();
}
pending.push('{"ph":"M","name":"process_name","pid":1,"args":{"name":"bench"}}]}\n');
flush();
