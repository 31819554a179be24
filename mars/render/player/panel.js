// One warrior's panel: its latest step, as cells with arrows between them and in words.
// It changes only when that warrior moves or its cells are hit, so the eye can stay on it.
class Panel {
  static ROW_HEIGHT = 13.5; // in the units of the arrows, tenths of an em
  static MARGIN = 20; // in which the arrows run

  /**
   * @param {number} warrior
   * @param {Battle} battle
   * @param {Listing} listing
   */
  constructor(warrior, {names, colors}, listing) {
    this.warrior = warrior;
    this.names = names;
    this.listing = listing;
    this.tape = listing.tape;
    /** @type {number | null} the first address listed */
    this.top = null;
    const {labels} = this.tape.glossary.programs[warrior];
    this.rowCount = names.length > 1 ? 7 : clamp(labels.length + 2, 7, 15); // Alone, it has room for more.

    const viewBox = `0 0 ${Panel.MARGIN} ${this.rowCount * Panel.ROW_HEIGHT}`;
    /** @type {Record<string, SVGElement>} */
    this.margins = {A: shape("svg", {class: "A", viewBox}), B: shape("svg", {class: "B", viewBox})};
    this.standing = element("span", "standing");
    this.headline = element("div", "headline");
    this.rows = element("div", "");
    this.account = element("div", "account");
    const diagram = element("div", "diagram", this.margins.A, this.rows, this.margins.B);
    this.body = element("div", "", this.headline, element("div", "told", diagram, this.account));
    const name = element("b", "", swatch(colors[warrior]), names[warrior]);
    this.node = element("details", "", element("summary", "", name, this.standing), this.body);
    this.node.style.setProperty("--own", colors[warrior]);
    this.node.style.setProperty("--labels", Listing.width(labels));
    this.node.style.setProperty("--rows", String(this.rowCount));
    this.node.open = names.length <= 4 || warrior < 2; // More would fill several screens.
  }

  /** @param {number} territory */
  draw(territory) {
    const {tape, warrior} = this, queue = tape.processes(warrior), step = tape.lastStepOf(warrior);
    const processes = queue.length ? plural(queue.length, "process", "processes") : "dead";
    this.standing.textContent = `${processes}, ${plural(territory, "cell", "cells")}`;
    this.node.classList.toggle("moved", tape.log.at(-1)?.warrior === warrior);
    if (!this.node.open) return;

    this.drawWords(step, queue);
    this.drawDiagram(step, queue);
    // The panel grows for a long account but never shrinks, so what is below it keeps still.
    this.body.style.minHeight = this.body.offsetHeight + "px";
  }

  /** Lets the panel shrink again, since its text now wraps in another way. */
  relax() { this.body.style.minHeight = ""; }

  /**
   * @param {Step | undefined} step
   * @param {number[]} queue
   */
  drawWords(step, queue) {
    const {tape} = this;
    if (!step) {
      this.headline.textContent = queue.length ? `It will run cell ${queue[0]}, marked ▶.` : "It has died before this.";
      const hint = tape.state.turn === this.warrior ? "Press → to take one step." : "";
      this.account.replaceChildren(element("p", "", hint));
      return;
    }
    const line = tape.source(step.instruction) || tape.format(step.instruction, step.warrior);
    const {author} = tape.origins[step.instruction.origin];
    const from = author < 0 || author === this.warrior ? "" : `, from ${this.names[author]}`;
    this.headline.replaceChildren(`Ran cell ${step.pc}${from}: `, element("code", "", line));
    this.account.replaceChildren(...tape.tell(step).map(({topic, text}) => {
      const pieces = text.split("`").map((piece, i) => i % 2 ? element("code", "", piece) : piece);
      if (topic in this.margins) return element("p", topic, element("b", "", topic), ...pieces);
      return topic === "change" ? element("p", topic, element("mark", "", ...pieces)) : element("p", topic, ...pieces);
    }));
  }

  /**
   * @param {Step | undefined} step
   * @param {number[]} queue
   */
  drawDiagram(step, queue) {
    const running = step?.pc ?? queue[0] ?? this.tape.glossary.programs[this.warrior].at;
    const hops = step ? hopsOf(step) : [];
    const involved = [running, ...hops.map(hop => hop.to), ...step?.writes.map(write => write.address) ?? []];
    const wanted = [...new Set([...involved, ...queue.slice(0, 1)])].slice(0, this.rowCount);
    const addresses = this.addresses(running, wanted);

    this.rows.replaceChildren(...addresses.map((address, i) => {
      const row = this.listing.row(address, this.listing.label(address, running), this.warrior, step);
      row.prepend(element("span", "next", address === queue[0] ? "▶" : queue.includes(address) ? "▷" : ""));
      row.classList.toggle("ran", address === step?.pc);
      row.classList.toggle("gap", i > 0 && address !== this.tape.wrap(addresses[i - 1] + 1));
      return row;
    }));
    for (const [topic, margin] of Object.entries(this.margins)) {
      const own = hops.filter(hop => hop.topic === topic);
      const arrows = own.map(hop => Panel.arrow(hop, addresses.indexOf(hop.from), addresses.indexOf(hop.to)));
      margin.replaceChildren(...arrows);
    }
  }

  /**
   * Chooses the cells to list: those near the running one, which stay in place for as
   * long as they can, and the others that are wanted.
   * @param {number} running
   * @param {number[]} wanted
   */
  addresses(running, wanted) {
    const {tape} = this, rows = Math.min(this.rowCount, tape.coreSize);
    if (this.top === null || tape.wrap(running - this.top) >= rows - 1) {
      const {offset} = tape.origins[tape.state.core.origin[running]];
      this.top = tape.wrap(running - (offset >= 0 && offset < rows - 2 ? offset : 1));
    }
    // A cell just above is brought in above, so that a negative number is seen to count upwards.
    for (const address of wanted) {
      if (tape.signed(address - this.top) < 0 && tape.wrap(running - address) < rows - 2) this.top = address;
    }
    const {top} = this, near = Array.from({length: rows}, (_, i) => tape.wrap(top + i));
    const far = wanted.filter(address => !near.includes(address));
    const spare = near.filter(address => !wanted.includes(address)).reverse().slice(0, far.length);
    // All that is far off goes below, whichever way it lies, or the rows would shift with each bomb.
    const nearby = Math.min(100, Math.floor(tape.coreSize / 8));
    const order = (/** @type {number} */ address) => tape.wrap(address - top + nearby);
    return [...near.filter(address => !spare.includes(address)), ...far].sort((a, b) => order(a) - order(b));
  }

  /**
   * An arrow from one row to another. Those of A run down the left, and those of B down the right.
   * @param {Hop} hop
   * @param {number} from
   * @param {number} to
   */
  static arrow({topic, onward}, from, to) {
    const x = (/** @type {number} */ out) => topic === "A" ? Panel.MARGIN - out : out;
    // It leaves a row a little on the side that it goes to, and so keeps clear of one that arrives there.
    const shift = to >= from ? 2.5 : -2.5, out = onward ? 15 : 11;
    const y0 = (from + 0.5) * Panel.ROW_HEIGHT + shift, y1 = (to + 0.5) * Panel.ROW_HEIGHT - (onward ? 0 : shift);
    const curve = `M${x(1)} ${y0} C${x(out)} ${y0} ${x(out)} ${y1} ${x(1.5)} ${y1}`;
    const head = `M${x(5)} ${y1 - 3} L${x(1.5)} ${y1} L${x(5)} ${y1 + 3}`;
    const letter = onward ? [] : [shape("text", {x: x(15.5), y: (y0 + y1) / 2}, topic)];
    return shape("g", {}, shape("path", {d: curve + head}), ...letter);
  }
}
