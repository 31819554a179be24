// What stands beside the core: the last steps, and the cell that the reader points at or holds.
class Sidebar {
  /**
   * @param {ShadowRoot} root
   * @param {Battle} battle
   * @param {Listing} listing
   */
  constructor(root, battle, listing) {
    this.battle = battle;
    this.listing = listing;
    this.tape = listing.tape;
    this.log = part(root, "log", HTMLElement);
    this.inspector = part(root, "inspector", HTMLElement);
    this.where = part(root, "where", HTMLElement);
    this.release = part(root, "release", HTMLElement);
    this.cells = part(root, "cells", HTMLElement);
    this.writer = part(root, "writer", HTMLElement);
  }

  /** @param {number} most lines */
  drawLog(most) {
    const {tape, battle} = this;
    this.log.replaceChildren(...tape.log.slice(-most).reverse().map(step => {
      const briefs = tape.tell(step).map(({brief}) => brief).filter(brief => brief);
      const ran = element("b", "", `${step.pc} ${tape.format(step.instruction, step.warrior)}`);
      const sequel = element("span", "", briefs.pop() ?? "");
      // A change may break before its arrow, but not within an instruction.
      const changes = briefs.map(change => element("p", "", change.replace(/ (?!→)/g, "\u00a0")));
      const line = element("div", "", swatch(battle.colors[step.warrior]), ran, " ", sequel, ...changes);
      line.title = `${battle.names[step.warrior]}, in cycle ${count(step.cycle)}`;
      line.dataset.address = String(step.pc);
      return line;
    }));
  }

  /**
   * @param {number | null} address
   * @param {boolean} held
   */
  drawCell(address, held) {
    this.inspector.hidden = address === null;
    if (address === null) return;
    const {tape, listing, battle: {names, colors}} = this, {owner, written, from} = tape.state.core;
    this.where.textContent = `Cell ${address}${held ? ", held" : ""}`;
    this.release.hidden = !held;

    const addresses = [-2, -1, 0, 1, 2].map(offset => tape.wrap(address + offset));
    const labels = addresses.map(at => listing.label(at, address));
    const queues = names.map((_, warrior) => tape.processes(warrior));
    this.cells.style.setProperty("--labels", Listing.width(labels));
    this.cells.replaceChildren(...addresses.map((at, i) => {
      const row = listing.row(at, labels[i], owner[at]);
      row.prepend(swatch(colors[owner[at]]));
      row.classList.toggle("ran", at === address);
      queues.forEach((queue, warrior) => {
        const waiting = queue.filter(pc => pc === at).length;
        const sign = element("span", "", queue[0] === at ? " ◀" : " ◁", waiting > 1 ? `×${count(waiting)}` : "");
        sign.style.color = colors[warrior];
        if (waiting) row.append(sign);
      });
      return row;
    }));

    if (owner[address] < 0) {
      this.writer.textContent = "Never written.";
    } else if (!written[address]) {
      this.writer.textContent = `Loaded as part of ${names[owner[address]]}.`;
    } else {
      this.writer.textContent =
        `Last written by ${names[owner[address]]} in cycle ${count(written[address])}, from cell ${from[address]}.`;
    }
  }
}
