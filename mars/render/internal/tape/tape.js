// Reads a recorded battle; tape.go and recipe.go describe the format. It knows
// no Redcode: it only applies the changes that the engine wrote down.
class Tape {
  static LOG = 200;

  // bytes is the inflated data.
  constructor({coreSize, warriors, forms}, bytes) {
    Object.assign(this, {coreSize, warriors, forms});
    const numbers = new Int32Array(bytes.length);
    for (let i = 0, n = 0; i < bytes.length; n++) {
      let zigzag = 0;
      for (let shift = 1, more = true; more; shift *= 128) {
        zigzag += (bytes[i] & 127) * shift;
        more = bytes[i++] > 127;
      }
      numbers[n] = zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
    let at = 0;
    const take = count => numbers.subarray(at, at += count);
    const list = () => take(numbers[at++]);
    const many = (length, read) => Array.from({length}, read);

    this.recipes = many(numbers[at++], list);
    // Positions number the moments on the tape, through all its stretches.
    this.length = 0;
    this.stretches = many(numbers[at++], () => {
      const [cycle, turn] = take(2);
      const queues = many(warriors, () => {
        let address = 0;
        return {head: 0, items: Array.from(list(), difference => address += difference)};
      });
      const [form, a, b, owner, written, from] = many(6, () => take(coreSize));
      const latest = new Int32Array(forms.length * warriors);
      const first = this.length, codes = list();
      this.length += codes.length + 1;
      return {first, codes, checkpoints: [{step: 0, cycle, turn, queues, form, a, b, owner, written, from, latest}]};
    });
    this.spacing = Math.max(8192, coreSize);
    this.seek(0);
  }

  get position() { return this.stretch.first + this.state.step; }

  // A warrior's processes, the next first.
  processes(warrior) {
    const {items, head} = this.state.queues[warrior];
    return items.slice(head);
  }

  text(address) {
    const {form, a, b} = this.state;
    const signed = n => n > this.coreSize / 2 ? n - this.coreSize : n;
    const pattern = this.forms[form[address]].at(b[address] ? 0 : -1);
    return pattern.replace("%a", signed(a[address])).replace("%b", signed(b[address]));
  }

  // Goes to a position, and leaves the actions that led there in log.
  seek(position) {
    position = Math.max(0, Math.min(position, this.length - 1));
    const stretch = this.stretches.findLast(s => s.first <= position);
    const step = position - stretch.first, logFrom = Math.max(0, step - Tape.LOG);
    const checkpoint = stretch.checkpoints.findLast(c => c.step <= logFrom);
    if (stretch !== this.stretch || step < this.state.step || checkpoint.step > this.state.step) {
      this.restore(stretch, checkpoint);
    }
    while (this.state.step < step) this.advance(this.state.step >= logFrom);
    this.log = this.log.slice(-Tape.LOG);
  }

  // Goes to where a cycle is complete, or to the next recorded moment.
  seekCycle(cycle) {
    const i = Math.max(0, this.stretches.findLastIndex(s => s.checkpoints[0].cycle <= cycle));
    const stretch = this.stretches[i];
    this.restore(stretch, stretch.checkpoints.findLast(c => c.cycle < cycle) ?? stretch.checkpoints[0]);
    while (this.state.cycle < cycle && this.state.step < stretch.codes.length) this.advance(false);
    const position = this.position + (this.state.cycle < cycle);
    this.stretch = null;
    this.seek(position);
  }

  restore(stretch, checkpoint) {
    Object.assign(this, {stretch, state: Tape.copy(checkpoint), log: []});
  }

  static copy(state) {
    const copy = {...state, queues: state.queues.map(q => ({head: 0, items: q.items.slice(q.head)}))};
    for (const column of ["form", "a", "b", "owner", "written", "from", "latest"]) copy[column] = state[column].slice();
    return copy;
  }

  advance(logged) {
    const {state, coreSize: size} = this, {form, a, b, turn: warrior} = state;
    const queue = state.queues[warrior], pc = queue.items[queue.head++];
    if (queue.head > 1024 && queue.head * 2 > queue.items.length) {
      queue.items = queue.items.slice(queue.head);
      queue.head = 0;
    }
    const context = form[pc] * this.warriors + warrior, code = this.stretch.codes[state.step++];
    if (code) state.latest[context] = code - 1;
    const recipe = this.recipes[state.latest[context]];
    const action = logged &&
      {cycle: state.cycle + 1, warrior, pc, text: this.text(pc), death: recipe[2], queued: [], wrote: []};

    let at = 5;
    const number = known => (known[recipe[at++]] + recipe[at++] + size) % size;
    const viaA = (pc + a[pc]) % size, viaB = (pc + b[pc]) % size;
    const places = [pc, viaA, viaB, viaA + a[viaA], viaA + b[viaA], viaB + a[viaB], viaB + b[viaB]];
    for (let i = 0; i < recipe[3]; i++) {
      const address = number(places);
      queue.items.push(address);
      if (logged) action.queued.push(address);
    }
    const source = recipe[4] && number(places);
    for (let i = 0; i < recipe[4]; i++) {
      const address = number(places), sourceA = a[source], sourceB = b[source];
      form[address] = [form[address], form[source], 0][recipe[at++]] + recipe[at++];
      a[address] = number([a[address], sourceA, sourceB, 0]);
      b[address] = number([b[address], sourceB, sourceA, 0]);
      state.owner[address] = warrior;
      state.written[address] = state.cycle + 1;
      state.from[address] = pc;
      if (logged && !action.wrote.includes(address)) action.wrote.push(address);
    }
    state.turn = recipe[0];
    state.cycle += recipe[1];

    if (logged) this.log.push(action);
    const {checkpoints} = this.stretch;
    if (state.step === checkpoints.length * this.spacing) checkpoints.push(Tape.copy(state));
  }
}
