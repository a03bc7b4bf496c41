// Writes one rank's .vfd file, in any of Vftrace's three layouts. Times are given in nanoseconds.

const DATE = "Thu Jan  1 12:00:00 2026";
const MPI_DOUBLE = 13;
const V3_HEADER_SIZES = { "v3-short": 140, "v3-long": 156 };

class Bytes {
  buffer = Buffer.alloc(1 << 12);
  size = 0;
  #view = new DataView(this.buffer.buffer, this.buffer.byteOffset);

  #take(count) {
    while (this.size + count > this.buffer.length) {
      this.buffer = Buffer.concat([this.buffer], 2 * this.buffer.length);
      this.#view = new DataView(this.buffer.buffer, this.buffer.byteOffset);
    }
    this.size += count;
    return this.size - count;
  }

  i32(...values) {
    const at = this.#take(4 * values.length);
    for (let i = 0; i < values.length; i++) this.#view.setInt32(at + 4 * i, values[i], true);
    return this;
  }

  i64(...values) {
    const at = this.#take(8 * values.length);
    for (let i = 0; i < values.length; i++) {
      this.#view.setInt32(at + 8 * i, values[i], true);
      this.#view.setInt32(at + 8 * i + 4, Math.floor(values[i] / 2 ** 32), true);
    }
    return this;
  }

  f64(value) {
    const at = this.#take(8);
    this.buffer.writeDoubleLE(value, at);
    return this;
  }

  raw(text) {
    const at = this.#take(Buffer.byteLength(text));
    this.buffer.write(text, at);
    return this;
  }

  /** Its length counts a final NUL. */
  text(text) {
    return text ? this.i32(Buffer.byteLength(text) + 1).raw(`${text}\0`) : this.i32(0);
  }

  get bytes() {
    return this.buffer.subarray(0, this.size);
  }
}

export class VfdWriter {
  #samples = new Bytes();
  #stacks = [{ caller: -1, name: "init" }];
  #edgeCount = 0;
  #messageCount = 0;

  /**
   * `counters` are { name, symbol }, and `formulas` { name, formula, unit }.
   * `layout` is "v2", "v3-short" or "v3-long".
   */
  constructor({ rank = 0, ranks = 1, layout = "v3-long", interval = 5e6, date = DATE, counters = [], formulas = [] } = {}) {
    Object.assign(this, { rank, ranks, layout, interval, date, counters, formulas });
  }

  /** The id of a call path such as "main;solve*", where a star marks a precise function. */
  stack(path) {
    return path.split(";").reduce((caller, name) => {
      const id = this.#stacks.findIndex((each) => each.caller === caller && each.name === name);
      return id < 0 ? this.#stacks.push({ caller, name }) - 1 : id;
    }, 0);
  }

  /** `values` has one for each counter, and in version 2 one more, for cycles. */
  enter(stack, time, values = []) {
    return this.#edge(0, stack, time, values);
  }

  exit(stack, time, values = []) {
    return this.#edge(1, stack, time, values);
  }

  send(message) {
    return this.#message(0, message);
  }

  receive(message) {
    return this.#message(1, message);
  }

  /** The whole file, with the root's exit at `end`. */
  finish(end, values = []) {
    this.exit(0, end, values);
    const [stacks, tables] = [this.#stackTable(), this.#counterTables()];
    const samples = this.#samples.bytes;
    const header = this.layout === "v2" ? this.#v2Header(end, tables) : this.#v3Header(end, stacks);
    const rest = this.layout === "v2" ? [] : [new Bytes().i32(-1).bytes];
    if (this.layout === "v3-long") rest.push(tables);
    return Buffer.concat([header, samples, stacks, ...rest]);
  }

  /** What a run leaves that is killed now. */
  kill() {
    const isV2 = this.layout === "v2";
    const header = isV2 ? this.#v2Header(0, this.#counterTables()) : this.#v3Header(0, []);
    return Buffer.concat([isV2 ? header.fill(0, 60, 104) : header.fill(0, 76), this.#samples.bytes]);
  }

  #ticks(time) {
    return Math.round(this.layout === "v2" ? time / 1000 : time);
  }

  #edge(kind, stack, time, values) {
    this.#edgeCount++;
    this.#samples.i32(kind, stack).i64(this.#ticks(time), ...values);
    return this;
  }

  #message(direction, { stack, peer, count, size = 8, tag = 0, start, end }) {
    this.#messageCount++;
    this.#samples.i32(2, direction, peer, MPI_DOUBLE, count, size, tag);
    this.#samples.i64(this.#ticks(start), this.#ticks(end)).i32(stack);
    if (this.layout !== "v2") this.#samples.i32(0);
    return this;
  }

  #stackTable() {
    const table = new Bytes();
    const depths = [];
    for (const [id, { caller, name }] of this.#stacks.entries()) {
      depths.push((depths[caller] ?? 0) + 1);
      if (this.layout !== "v2") table.i32(caller).text(name);
      else table.i32(id, depths[id], Math.max(caller, 0), Buffer.byteLength(name)).raw(name);
    }
    return table.bytes;
  }

  #counterTables() {
    const tables = new Bytes();
    for (const { name, symbol } of this.counters) tables.text(name).text(symbol);
    for (const { name, formula, unit = "" } of this.formulas) {
      tables.text(name).text(formula);
      if (this.layout === "v2") tables.raw("\x01");
      else tables.text(unit);
    }
    return tables.bytes;
  }

  #counts(header, end) {
    return header.f64(end / 1e9).i32(this.#edgeCount, this.#messageCount, this.#stacks.length);
  }

  #v2Header(end, tables) {
    const samplesAt = 112 + tables.length;
    const header = new Bytes().i32(2).raw("VFTRACE 0010400\0").raw(this.date);
    header.i64(this.#ticks(this.interval)).i32(1, 0, this.ranks, this.rank);
    this.#counts(header, end).i64(samplesAt + this.#samples.size, samplesAt);
    return Buffer.concat([header.i32(this.formulas.length, this.counters.length).bytes, tables]);
  }

  #v3Header(end, stacks) {
    const samplesAt = V3_HEADER_SIZES[this.layout];
    const stacksAt = samplesAt + this.#samples.size;
    const threadsAt = stacksAt + stacks.length;
    const header = new Bytes().i32(3).text("Vftrace 2.0.0").text(this.date).raw(`${this.date}\0`);
    this.#counts(header.i64(this.interval).i32(this.ranks, this.rank, 1), end);
    if (this.layout === "v3-short") return header.i64(samplesAt, stacksAt, threadsAt).bytes;
    header.i32(this.counters.length, this.formulas.length);
    return header.i64(samplesAt, stacksAt, threadsAt, threadsAt + 4).bytes;
  }
}
