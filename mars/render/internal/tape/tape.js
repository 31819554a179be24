// Reads a recorded battle; tape.go and recipe.go describe the format. It knows
// no Redcode: it only applies the changes that the engine wrote down.

/**
 * @typedef {{topic: string, use: "unused" | "number" | "cell", field: "" | "A" | "B"}} Operand
 * @typedef {{topic: string, text: string, brief: string, write: number, unchanged?: Sentence}} Sentence
 * @typedef {{operands: Operand[], sentences: Sentence[]}} Wording
 * @typedef {{at: number, dialect: number, labels: string[], source: string[]}} Program
 * @typedef {{coreSize: number, programs: Program[], dialect: number, forms: string[][][], wordings: Wording[]}
 * } Glossary
 * @typedef {{author: number, offset: number}} Origin either is -1 where there is none
 * @typedef {{form: number, a: number, b: number, origin: number}} Cell
 * @typedef {{pointer: number, cell: number}} Way
 * @typedef {{address: number, before: Cell, after: Cell}} Write
 */

/**
 * @typedef {object} Step What one instruction did.
 * @property {number} cycle
 * @property {number} warrior
 * @property {number} pc
 * @property {Cell} instruction
 * @property {Wording} wording
 * @property {Way[]} ways
 * @property {number[]} queued
 * @property {Write[]} writes
 * @property {{index: number, value: number}} store
 */

/**
 * @typedef {object} State The round at one moment.
 * @property {number} step how many of its stretch have been applied
 * @property {number} cycle
 * @property {number} turn
 * @property {{head: number, items: number[]}[]} queues
 * @property {Record<"form" | "a" | "b" | "origin" | "owner" | "written" | "from", Int32Array>} core
 * @property {Int32Array} latest for each form and warrior, the recipe last used
 * @property {Step[]} deaths the last step of each warrior that is out
 */

/**
 * @typedef {object} Stretch
 * @property {number} first its position on the tape
 * @property {number} stepsBefore in the round
 * @property {Int32Array[]} recipes
 * @property {Int32Array} codes
 * @property {State[]} checkpoints
 */

class Tape {
  static LOG = 200;

  /**
   * @param {Glossary} glossary
   * @param {Uint8Array[]} data of each stretch, inflated
   */
  constructor(glossary, data) {
    this.glossary = glossary;
    this.coreSize = glossary.coreSize;
    this.warriors = glossary.programs.length;
    this.spacing = Math.max(8192, this.coreSize);
    /** @type {Origin[]} */
    this.origins = [{author: -1, offset: -1}];
    glossary.programs.forEach(({source}, author) => {
      for (let offset = -1; offset < source.length; offset++) this.origins.push({author, offset});
    });

    // Positions number the moments on the tape, through all its stretches.
    this.length = 0;
    this.stretches = data.map(bytes => {
      const stretch = this.readStretch(Tape.varints(bytes), this.length);
      this.length += stretch.codes.length + 1;
      return stretch;
    });
    this.stretch = this.stretches[0];
    this.state = Tape.copy(this.stretch.checkpoints[0]);
    /** @type {Step[]} the steps that led here */
    this.log = [];
  }

  /** @param {Uint8Array} bytes */
  static varints(bytes) {
    const numbers = new Int32Array(bytes.length);
    let count = 0;
    for (let i = 0; i < bytes.length; count++) {
      let zigzag = 0;
      for (let shift = 1, more = true; more; shift *= 128) {
        zigzag += (bytes[i] & 127) * shift;
        more = bytes[i++] > 127;
      }
      numbers[count] = zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
    return numbers.subarray(0, count);
  }

  /**
   * @param {Int32Array} numbers
   * @param {number} first
   * @returns {Stretch}
   */
  readStretch(numbers, first) {
    let at = 0;
    const take = (/** @type {number} */ count) => numbers.subarray(at, at += count);
    const list = () => take(numbers[at++]);
    const column = () => take(this.coreSize);
    const sums = (/** @type {Int32Array} */ differences) => {
      let sum = 0;
      return differences.map(difference => sum += difference);
    };

    const [cycle, stepsBefore, turn] = take(3);
    const queues = this.glossary.programs.map(() => ({head: 0, items: Array.from(sums(list()))}));
    const [form, a, b, origin, owner, written, from] = Array.from({length: 7}, column);
    const core = {form, a, b, origin, owner, written: sums(written), from: sums(from)};
    const latest = new Int32Array(this.glossary.forms.length * this.warriors);

    const recipes = [], codes = new Int32Array(numbers.length - at);
    let steps = 0;
    while (at < numbers.length) {
      for (let count = numbers[at++]; count > 0; count--) recipes.push(list());
      const chunk = list();
      codes.set(chunk, steps);
      steps += chunk.length;
    }
    const start = {step: 0, cycle, turn, queues, core, latest, deaths: []};
    return {first, stepsBefore, recipes, codes: codes.subarray(0, steps), checkpoints: [start]};
  }

  get position() { return this.stretch.first + this.state.step; }

  /** How many instructions of the round have run. */
  get steps() { return this.stretch.stepsBefore + this.state.step; }

  /**
   * A warrior's processes, the next first.
   * @param {number} warrior
   */
  processes(warrior) {
    const {items, head} = this.state.queues[warrior];
    return items.slice(head);
  }

  /**
   * @param {number} warrior
   * @returns {Step | undefined}
   */
  lastStepOf(warrior) { return this.state.deaths[warrior] ?? this.log.findLast(step => step.warrior === warrior); }

  /**
   * @param {number} address
   * @returns {Cell}
   */
  cell(address) {
    const {form, a, b, origin} = this.state.core;
    return {form: form[address], a: a[address], b: b[address], origin: origin[address]};
  }

  /** @param {number} n */
  wrap(n) { return (n % this.coreSize + this.coreSize) % this.coreSize; }

  /** @param {number} n */
  signed(n) { return this.wrap(n) > this.coreSize / 2 ? this.wrap(n) - this.coreSize : this.wrap(n); }

  /**
   * How a cell is written, with %a and %b for its fields.
   * @param {Cell} cell
   * @param {number} reader the warrior whose dialect is used if the cell is nobody's code, or -1
   */
  pattern({form, a, b, origin}, reader) {
    const {programs, forms, dialect} = this.glossary;
    const program = programs[this.origins[origin].author] ?? programs[reader];
    return forms[form][program?.dialect ?? dialect][(a ? 1 : 0) + (b ? 2 : 0)];
  }

  /**
   * @param {Cell} cell
   * @param {number} reader
   */
  format(cell, reader) {
    const [a, b] = [cell.a, cell.b].map(field => String(this.signed(field)));
    return this.pattern(cell, reader).replace("%a", a).replace("%b", b);
  }

  /** @param {number} address */
  text(address) { return this.format(this.cell(address), this.state.core.owner[address]); }

  /**
   * The line that a cell is a copy of, or "".
   * @param {Cell} cell
   */
  source(cell) {
    const {author, offset} = this.origins[cell.origin];
    return this.glossary.programs[author]?.source[offset] ?? "";
  }

  /**
   * The sentences of a step, with the blanks filled in that replay.Sentence lists.
   * @param {Step} step
   */
  tell(step) {
    /** @type {Record<string, string | number>} */
    const blanks = {index: step.store.index, value: this.signed(step.store.value)};
    step.ways.forEach(({pointer, cell}, i) => {
      const name = i === 0 ? "a" : "b";
      blanks[name + "Number"] = this.signed(step.instruction[name]);
      blanks[name + "Pointer"] = pointer;
      blanks[name + "Distance"] = this.signed(cell - pointer);
      blanks[name + "Cell"] = cell;
    });
    [blanks.first, blanks.second] = step.queued;
    const fill = (/** @type {string} */ words) => words.replace(/%(\w+)/g, (_, name) => String(blanks[name]));
    return step.wording.sentences.map(sentence => {
      if (sentence.unchanged) {
        const {address, before, after} = step.writes[sentence.write];
        blanks.cell = address;
        blanks.before = this.format(before, step.warrior);
        blanks.after = this.format(after, step.warrior);
        if (before.form === after.form && before.a === after.a && before.b === after.b) sentence = sentence.unchanged;
      }
      return {topic: sentence.topic, text: fill(sentence.text), brief: fill(sentence.brief)};
    });
  }

  /**
   * Goes to a position, and leaves the steps that led there in log.
   * @param {number} position
   */
  seek(position) {
    position = Math.max(0, Math.min(position, this.length - 1));
    const stretch = this.stretches.findLast(s => s.first <= position) ?? this.stretches[0];
    const step = position - stretch.first, logFrom = Math.max(0, step - Tape.LOG);
    const checkpoint = stretch.checkpoints.findLast(c => c.step <= logFrom) ?? stretch.checkpoints[0];
    const logIsWhole = this.log.length >= Math.min(Tape.LOG, this.state.step);
    if (stretch !== this.stretch || step < this.state.step || checkpoint.step > this.state.step || !logIsWhole) {
      this.restore(stretch, checkpoint);
    }
    while (this.state.step < step) this.advance(this.state.step >= logFrom);
    this.log = this.log.slice(-Tape.LOG);
  }

  /**
   * Goes to where a cycle is complete, or to the next recorded moment.
   * @param {number} cycle
   */
  seekCycle(cycle) {
    const stretch = this.stretches.findLast(s => s.checkpoints[0].cycle <= cycle) ?? this.stretches[0];
    this.restore(stretch, stretch.checkpoints.findLast(c => c.cycle < cycle) ?? stretch.checkpoints[0]);
    while (this.state.cycle < cycle && this.state.step < stretch.codes.length) this.advance(false);
    this.seek(this.position + (this.state.cycle < cycle ? 1 : 0));
  }

  /**
   * @param {Stretch} stretch
   * @param {State} checkpoint
   */
  restore(stretch, checkpoint) {
    this.stretch = stretch;
    this.state = Tape.copy(checkpoint);
    this.log = [];
  }

  /**
   * @param {State} state
   * @returns {State}
   */
  static copy(state) {
    const columns = Object.entries(state.core).map(([name, column]) => [name, column.slice()]);
    const queues = state.queues.map(({head, items}) => ({head: 0, items: items.slice(head)}));
    const core = Object.fromEntries(columns);
    return {...state, queues, core, latest: state.latest.slice(), deaths: state.deaths.slice()};
  }

  /** Takes the address of the next process off its queue. */
  dequeue() {
    const queue = this.state.queues[this.state.turn], pc = queue.items[queue.head++];
    if (queue.head > 1024 && queue.head * 2 > queue.items.length) {
      queue.items = queue.items.slice(queue.head);
      queue.head = 0;
    }
    return pc;
  }

  /**
   * Applies the next recipe.
   * @param {boolean} logged
   */
  advance(logged) {
    const {state, stretch} = this, warrior = state.turn, pc = this.dequeue();
    const context = state.core.form[pc] * this.warriors + warrior, code = stretch.codes[state.step++];
    if (code) state.latest[context] = code - 1;
    const recipe = stretch.recipes[state.latest[context]];
    const step = this.apply(recipe, pc), queue = state.queues[warrior];
    queue.items.push(...step.queued);
    if (queue.head === queue.items.length) state.deaths[warrior] = step;
    state.turn = recipe[0];
    state.cycle += recipe[1];

    if (logged) this.log.push(step);
    if (state.step === stretch.checkpoints.length * this.spacing) stretch.checkpoints.push(Tape.copy(state));
  }

  /**
   * Reads a recipe, and makes its changes to the core.
   * @param {Int32Array} recipe
   * @param {number} pc
   * @returns {Step}
   */
  apply(recipe, pc) {
    const {coreSize: size, state: {core, turn: warrior}} = this, {a, b} = core;
    const cycle = this.state.cycle + 1, instruction = this.cell(pc);
    let at = 7;
    const id = (/** @type {number[]} */ known) => known[recipe[at++]] + recipe[at++];
    const number = (/** @type {number[]} */ known) => (id(known) + size) % size;

    const viaA = (pc + a[pc]) % size, viaB = (pc + b[pc]) % size;
    const places = [pc, viaA, viaB, viaA + a[viaA], viaA + b[viaA], viaB + a[viaB], viaB + b[viaB]];
    const way = () => ({pointer: number(places), cell: number(places)});
    const ways = [way(), way()], queued = [], writes = [];
    for (let i = 0; i < recipe[3]; i++) queued.push(number(places));
    for (let i = 0; i < recipe[4]; i++) {
      const address = number(places), before = this.cell(address), source = this.cell(ways[0].cell);
      core.form[address] = id([before.form, source.form, 0]);
      core.origin[address] = id([before.origin, source.origin, 0]);
      a[address] = number([before.a, source.a, source.b, 0]);
      b[address] = number([before.b, source.b, source.a, 0]);
      core.owner[address] = warrior;
      core.written[address] = cycle;
      core.from[address] = pc;
      writes.push({address, before, after: this.cell(address)});
    }
    const wording = this.glossary.wordings[recipe[2]], store = {index: recipe[5], value: recipe[6]};
    return {cycle, warrior, pc, instruction, wording, ways, queued, writes, store};
  }
}
