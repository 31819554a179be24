// Rows of cells, as the panels and the inspector show them.

/**
 * @typedef {object} Hop One arrow of an operand's way.
 * @property {string} topic the operand, "A" or "B"
 * @property {number} from
 * @property {number} to
 * @property {string} field of the cell that it starts from, which says how far it goes
 * @property {boolean} onward whether it starts from a pointer
 */

/**
 * @param {Step} step
 * @returns {Hop[]}
 */
function hopsOf({pc, ways, wording}) {
  return wording.operands.flatMap(({topic, use, field}, i) => {
    if (use !== "cell") return [];
    const {pointer, cell} = ways[i], first = {topic, from: pc, to: pointer, field: topic, onward: false};
    return field ? [first, {topic, from: pointer, to: cell, field, onward: true}] : [first];
  });
}

class Listing {
  /** @param {Tape} tape */
  constructor(tape) {
    this.tape = tape;
    /** @type {Map<number, string>} where the warriors' labels were loaded */
    this.labels = new Map();
    for (const {at, labels} of tape.glossary.programs) {
      labels.forEach((label, offset) => label && this.labels.set(tape.wrap(at + offset), label));
    }
  }

  /**
   * The label of an address. Within the copy of a warrior that is running, it is that of the line copied.
   * @param {number} address
   * @param {number} running the address that runs
   */
  label(address, running) {
    const {tape} = this, [line, runs] = [address, running].map(at => tape.origins[tape.state.core.origin[at]]);
    const sameCopy = line.author === runs.author && tape.wrap(running + line.offset - runs.offset) === address;
    return sameCopy && tape.glossary.programs[line.author]?.labels[line.offset] || (this.labels.get(address) ?? "");
  }

  /**
   * @param {number} address
   * @param {string} label
   * @param {number} reader the warrior whose dialect is used if the cell is nobody's code
   * @param {Step} [step] whose operands, pointers and changes are to stand out
   */
  row(address, label, reader, step) {
    const {tape} = this, cell = tape.cell(address);
    const writes = step?.writes.filter(write => write.address === address) ?? [];
    const changed = (/** @type {keyof Cell} */ key) => writes.some(({before, after}) => before[key] !== after[key]);
    const hops = step ? hopsOf(step).filter(hop => hop.from === address) : [];

    const code = element("span", changed("form") ? "changed" : "");
    for (const piece of tape.pattern(cell, reader).split(/(\S*%[ab])/)) {
      if (!piece.includes("%")) {
        code.append(piece);
        continue;
      }
      const key = piece.endsWith("a") ? "a" : "b";
      const field = element("span", "", piece.slice(0, -2) + tape.signed(cell[key]));
      const hop = hops.find(({field}) => field === key.toUpperCase());
      if (hop) field.classList.add(hop.topic);
      if (hop?.onward) field.classList.add("pointer");
      field.classList.toggle("changed", changed(key) && !changed("form"));
      code.append(field);
    }
    const number = String(address).padStart(String(tape.coreSize - 1).length);
    const row = element("div", "row", element("span", "address", number), element("span", "label", label), code);
    row.dataset.address = String(address);
    return row;
  }

  /**
   * How wide a column some labels need, in CSS.
   * @param {string[]} labels
   */
  static width(labels) {
    const longest = Math.min(8, labels.reduce((most, label) => Math.max(most, label.length), 0));
    return `${longest && longest + 1}ch`;
  }
}
