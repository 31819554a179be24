// The controls and panels of one battle. Users' text is only ever set as text.
class Player {
  static SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000]; // cycles a second

  constructor(root, battle, tape) {
    Object.assign(this, {battle, tape, hovered: null, pinned: null, playing: false});
    const ui = this.ui = {frame: root.querySelector(".player")};
    for (const element of root.querySelectorAll("[id]")) ui[element.id] = element;
    this.view = new CoreView(ui.core, tape, battle);
    for (const part of ["title", "outcome", "conditions", "note"]) ui[part].textContent = battle[part];
    ui.scrub.max = tape.length - 1;
    for (const speed of Player.SPEEDS) ui.speed.add(new Option(`${Player.count(speed)}/s`, speed));
    ui.speed.value = Player.SPEEDS.find(speed => speed * tape.warriors * 30 >= tape.length) ?? Player.SPEEDS.at(-1);
    this.listen();
    new ResizeObserver(() => requestAnimationFrame(() => this.drawCore())).observe(ui.frame);
    // JupyterLab says on the body that its theme has changed.
    const themes = new MutationObserver(() => root.host.isConnected ? this.drawCore() : themes.disconnect());
    themes.observe(document.body, {attributes: true});
    this.draw();
  }

  static count(n) { return n.toLocaleString("en-US"); }

  listen() {
    const {ui, tape} = this;
    const go = position => { this.play(false); tape.seek(position); this.draw(); };
    const faster = by => {
      ui.speed.selectedIndex = Math.max(0, Math.min(ui.speed.selectedIndex + by, ui.speed.length - 1));
    };
    const actions = {
      start: () => go(0),
      end: () => go(Infinity),
      back: event => go(tape.position - (event.shiftKey ? 100 : 1)),
      step: event => go(tape.position + (event.shiftKey ? 100 : 1)),
      play: () => this.play(!this.playing),
    };
    for (const [id, action] of Object.entries(actions)) ui[id].onclick = action;
    const keys = {
      " ": actions.play, Home: actions.start, End: actions.end, ArrowLeft: actions.back, ArrowRight: actions.step,
      ArrowUp: () => faster(1), ArrowDown: () => faster(-1), Escape: () => this.choose("pinned", null),
    };
    ui.frame.onkeydown = event => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // Plain keys must not reach the notebook, where they would edit cells.
      if (event.key !== "Enter" || !event.shiftKey) event.stopPropagation();
      if (event.target === ui.cycle || event.target === ui.speed || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key](event);
    };
    ui.scrub.oninput = () => go(ui.scrub.valueAsNumber);
    ui.cycle.onfocus = () => this.play(false);
    ui.cycle.onchange = () => { tape.seekCycle(ui.cycle.valueAsNumber || 0); this.draw(); };
    ui.core.onpointermove = event => this.choose("hovered", this.view.addressAt(event));
    ui.core.onpointerleave = () => this.choose("hovered", null);
    ui.core.onclick = event => {
      const address = this.view.addressAt(event);
      this.choose("pinned", address === this.pinned ? null : address);
    };
    const pin = event => this.choose("pinned", event.target.closest("div").address ?? this.pinned);
    ui.log.onpointerdown = ui.cells.onpointerdown = pin;
  }

  choose(how, address) {
    if (this[how] === address) return;
    this[how] = address;
    this.drawCore();
    this.drawCell();
  }

  play(on) {
    const {ui, tape} = this;
    this.playing = on;
    ui.frame.classList.toggle("playing", on);
    ui.play.ariaLabel = on ? "Pause" : "Play";
    cancelAnimationFrame(this.request);
    if (!on) return;
    if (tape.position === tape.length - 1) tape.seek(0);
    let then, owed = 0;
    const frame = now => {
      const living = tape.state.queues.filter(queue => queue.items.length > queue.head).length;
      owed += Math.min(now - (then ?? now), 250) / 1000 * ui.speed.value * living;
      then = now;
      if (owed >= 1) {
        tape.seek(tape.position + Math.floor(owed));
        owed %= 1;
        this.draw();
      }
      if (tape.position === tape.length - 1 || !ui.frame.isConnected) this.play(false);
      else this.request = requestAnimationFrame(frame);
    };
    this.request = requestAnimationFrame(frame);
  }

  draw() {
    const {ui, tape} = this;
    ui.scrub.value = tape.position;
    ui.cycle.value = tape.state.cycle;
    this.drawCore();
    this.drawWarriors();
    this.drawCell();
    this.drawLog();
  }

  drawCore() { this.view.draw(Math.max(20, this.ui.speed.value / 3), this.hovered ?? this.pinned); }

  swatch(warrior) {
    const swatch = element("i", "");
    swatch.style.background = this.battle.colors[warrior] ?? "#8883";
    return swatch;
  }

  line(warrior, address, text) {
    const line = Object.assign(document.createElement("div"), {address});
    line.append(this.swatch(warrior), text);
    return line;
  }

  pad(address) { return String(address).padStart(String(this.tape.coreSize - 1).length); }

  drawWarriors() {
    const {tape} = this, body = this.ui.warriors.tBodies[0], territory = new Int32Array(tape.warriors);
    for (const owner of tape.state.owner) if (owner >= 0) territory[owner]++;
    body.replaceChildren();
    this.battle.names.forEach((name, warrior) => {
      const queue = tape.processes(warrior), row = body.insertRow();
      row.className = !queue.length ? "dead" : warrior === tape.state.turn ? "turn" : "";
      Object.assign(row.insertCell(), {title: name}).append(this.swatch(warrior), name);
      const next = queue.length ? `${this.pad(queue[0])} ${tape.text(queue[0])}` : "dead";
      const texts = [Player.count(queue.length), Player.count(territory[warrior]), next];
      for (const text of texts) row.insertCell().append(text);
      row.lastChild.title = next;
    });
  }

  // Shows the cell under the pointer, else the one clicked, else the next to run.
  drawCell() {
    const {ui, tape, battle: {names}} = this, {owner, written, from, turn} = tape.state;
    const chosen = this.hovered ?? this.pinned;
    const address = chosen ?? (turn < 0 ? tape.log.at(-1)?.pc ?? 0 : tape.processes(turn)[0]);
    const queues = names.map((_, warrior) => tape.processes(warrior));
    ui.where.textContent = chosen === null
      ? `Cell ${address}, ${turn < 0 ? "the last" : "next"} to run. Point at or click any other.`
      : `Cell ${address}${address === this.pinned ? ", held. Esc lets it go." : ""}`;
    ui.cells.replaceChildren(...[-3, -2, -1, 0, 1, 2, 3].map(offset => {
      const at = (address + offset + 2 * tape.coreSize) % tape.coreSize;
      const line = this.line(owner[at], at, `${this.pad(at)}  ${tape.text(at).padEnd(20)}`);
      queues.forEach((queue, warrior) => {
        const waiting = queue.filter(pc => pc === at).length;
        const arrow = queue[0] === at ? "◂ next" : "◂";
        if (waiting) line.append(" ", this.swatch(warrior), arrow, waiting > 1 ? ` ×${waiting}` : "");
      });
      line.className = offset ? "" : "chosen";
      return line;
    }));
    ui.writer.textContent = owner[address] < 0 ? "Never written."
      : !written[address] ? `Loaded as part of ${names[owner[address]]}.`
      : `Last written by ${names[owner[address]]} in cycle ${Player.count(written[address])}, ` +
        `from cell ${from[address]}.`;
  }

  drawLog() {
    const width = String(this.battle.cycles).length;
    const latestFirst = this.tape.log.toReversed();
    this.ui.log.replaceChildren(...latestFirst.map(({cycle, warrior, pc, text, death, queued, wrote}) => {
      const effects = wrote.length ? [`wrote ${wrote.join(" ")}`] : [];
      if (death) effects.push("died");
      else if (queued.length > 1) effects.push(`split ${queued.join(" ")}`);
      else if (queued[0] !== (pc + 1) % this.tape.coreSize) effects.push(`to ${queued[0]}`);
      const place = `${String(cycle).padStart(width)}  ${this.pad(pc)}`;
      const line = this.line(warrior, pc, `${place} ${text.padEnd(16)} ${effects.join(", ")}`);
      line.title = `Cycle ${cycle}: ${this.battle.names[warrior]} ran ${text} at ${pc}. ${effects.join(", ")}`;
      return line;
    }));
  }
}

// An output cannot know where it stands in the page, so each looks for all that wait.
function mountAll(markup) {
  for (const host of document.querySelectorAll(".corebook-player")) {
    const json = host.querySelector('script[type="application/json"]');
    if (json && !host.player) host.player = mount(host, JSON.parse(json.textContent), markup);
  }
}

async function mount(host, battle, markup) {
  const deflated = new Blob([Uint8Array.from(atob(battle.tape.data), c => c.charCodeAt(0))]);
  const bytes = await new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate-raw"))).arrayBuffer();
  const tape = new Tape(battle.tape, new Uint8Array(bytes));
  const root = host.attachShadow({mode: "open"});
  root.innerHTML = markup;
  host.dataset.lmSuppressShortcuts = "true"; // JupyterLab leaves the keys to us
  return new Player(root, battle, tape);
}
