// The controls of one battle, which move its tape and have its views drawn.
class Player {
  static SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000]; // cycles a second

  /**
   * @param {ShadowRoot} root
   * @param {Battle} battle
   * @param {Tape} tape
   */
  constructor(root, battle, tape) {
    this.root = root;
    this.battle = battle;
    this.tape = tape;
    /** @type {number | null} */
    this.hovered = null;
    /** @type {number | null} */
    this.held = null;
    this.playing = false;
    this.revealed = false; // The reader has asked for the result.
    this.request = 0; // for the next frame

    this.frame = this.part("frame");
    this.scrub = part(root, "scrub", HTMLInputElement);
    this.cycle = part(root, "cycle", HTMLInputElement);
    this.speed = part(root, "speed", HTMLSelectElement);
    const listing = new Listing(tape);
    this.view = new CoreView(part(root, "core", HTMLCanvasElement), tape, battle);
    this.sidebar = new Sidebar(root, battle, listing);
    this.panels = battle.names.map((_, warrior) => new Panel(warrior, battle, listing));

    this.fillIn();
    this.listenToControls();
    this.listenToKeys();
    this.listenToPointer();
    this.listenToPage();
    this.go(battle.position);
  }

  /** @param {string} id */
  part(id) { return part(this.root, id, HTMLElement); }

  fillIn() {
    const {battle, tape} = this;
    this.part("title").textContent = battle.title;
    this.part("conditions").textContent = battle.conditions;
    this.part("remark").textContent = battle.remark;
    this.part("note").textContent = battle.note;
    this.part("panels").append(...this.panels.map(panel => panel.node));
    this.part("full").hidden = !document.fullscreenEnabled;
    const last = tape.stretches[tape.stretches.length - 1];
    this.part("steps").style.setProperty("--widest", `${count(last.stepsBefore + last.codes.length).length + 4}ch`);
    this.scrub.max = String(tape.length - 1);
    for (const speed of Player.SPEEDS) this.speed.add(new Option(`${count(speed)}/s`, String(speed)));
    const inHalfAMinute = Player.SPEEDS.findIndex(speed => speed * tape.warriors * 30 >= tape.length);
    this.speed.selectedIndex = inHalfAMinute < 0 ? Player.SPEEDS.length - 1 : inHalfAMinute;
  }

  listenToControls() {
    const {tape, cycle} = this;
    /** @type {Record<string, (event: MouseEvent) => void>} */
    const buttons = {
      start: () => this.go(0),
      end: () => this.go(Infinity),
      back: event => this.step(-1, event),
      step: event => this.step(1, event),
      play: () => this.play(!this.playing),
      closer: () => this.zoom(2),
      further: () => this.zoom(1 / 2),
      full: () => this.fillScreen(),
      release: () => this.hold(null),
      reveal: () => this.reveal(),
    };
    for (const [id, action] of Object.entries(buttons)) {
      this.part(id).onclick = event => {
        if (event.detail) this.focus(); // A click leaves the keys with the player, not with the button.
        action(event);
      };
    }
    this.scrub.oninput = () => this.go(this.scrub.valueAsNumber);
    this.speed.onchange = () => this.focus();
    cycle.onfocus = () => this.play(false);
    cycle.onchange = () => {
      tape.seekCycle(cycle.valueAsNumber || 0);
      this.draw();
    };
    for (const {node} of this.panels) node.ontoggle = () => this.drawPanels();
  }

  // Only the keys that the player uses are kept from the notebook.
  listenToKeys() {
    const {speed} = this;
    /** @type {Record<string, (event: KeyboardEvent) => void>} */
    const keys = {
      " ": () => this.play(!this.playing),
      "Home": () => this.go(0),
      "End": () => this.go(Infinity),
      "ArrowLeft": event => this.step(-1, event),
      "ArrowRight": event => this.step(1, event),
      "ArrowUp": () => speed.selectedIndex = Math.min(speed.selectedIndex + 1, speed.length - 1),
      "ArrowDown": () => speed.selectedIndex = Math.max(speed.selectedIndex - 1, 0),
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      "-": () => this.zoom(1 / 2),
      "f": () => this.fillScreen(),
      "Escape": () => this.hold(null),
    };
    this.frame.onkeydown = event => {
      const {key, target} = event;
      if (event.ctrlKey || event.metaKey || event.altKey || key === "Enter" && event.shiftKey) return;
      const onButton = target instanceof Element && target.matches("button, summary");
      if (target === this.cycle || onButton && (key === "Enter" || key === " ")) {
        event.stopPropagation();
        if (target === this.cycle && ["Enter", "Escape", " "].includes(key)) this.focus();
      } else if (Object.hasOwn(keys, key) && (key !== "Escape" || this.held !== null)) {
        event.stopPropagation();
        event.preventDefault();
        keys[key](event);
      }
    };
  }

  listenToPointer() {
    const {view} = this, {canvas} = view;
    let dragged = 0; // how far, since the button went down
    let last = {x: 0, y: 0};
    canvas.onpointerdown = event => {
      [dragged, last] = [0, event];
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = event => {
      if (event.buttons && view.zoom > 1) {
        dragged += Math.hypot(event.x - last.x, event.y - last.y);
        view.drag(event.x - last.x, event.y - last.y);
        last = event;
      }
      this.hovered = event.buttons ? null : view.addressAt(event);
      this.drawChoice();
    };
    canvas.onpointerleave = () => {
      this.hovered = null;
      this.drawChoice();
    };
    // A click's place is rounded to whole pixels, which may be in another cell than the one pointed at.
    canvas.onpointerup = event => {
      const address = view.addressAt(event);
      if (event.button === 0 && dragged < 5) this.hold(address === this.held ? null : address);
    };
    // Rows are replaced while a battle plays, so one may not last until the button comes up.
    this.frame.onpointerdown = ({target}) => {
      const row = target instanceof Element && target.closest("[data-address]");
      if (!(row instanceof HTMLElement)) return;
      view.lookAt(Number(row.dataset.address));
      this.hold(Number(row.dataset.address));
    };
  }

  listenToPage() {
    let layout = "";
    new ResizeObserver(() => requestAnimationFrame(() => {
      const now = `${this.frame.clientWidth} ${getComputedStyle(this.frame).fontSize}`;
      if (now !== layout) this.panels.forEach(panel => panel.relax());
      layout = now;
      this.drawCore();
    })).observe(this.frame);
    this.view.canvas.ontransitionend = () => this.drawCore();
  }

  focus() { this.frame.focus({preventScroll: true}); }

  /** @param {number} position */
  go(position) {
    this.stop();
    this.tape.seek(position);
    this.draw();
  }

  /**
   * @param {number} direction
   * @param {{shiftKey: boolean}} event
   */
  step(direction, {shiftKey}) { this.go(this.tape.position + direction * (shiftKey ? 100 : 1)); }

  /** @param {number | null} address */
  hold(address) {
    this.held = address;
    this.drawChoice();
  }

  reveal() {
    this.revealed = true;
    this.draw();
  }

  /**
   * Zooming in from the whole core goes to the cell that is held, or else to where the action is.
   * @param {number} factor
   */
  zoom(factor) {
    const {view, tape} = this;
    if (factor > 1 && !view.canZoomIn) return;
    if (this.held !== null || view.zoom === 1) {
      view.lookAt(this.held ?? tape.log.at(-1)?.pc ?? tape.processes(Math.max(0, tape.state.turn))[0] ?? 0);
    }
    view.zoom = Math.max(1, view.zoom * factor);
    this.drawCore();
  }

  fillScreen() {
    if (this.root.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) this.frame.requestFullscreen();
  }

  stop() {
    this.playing = false;
    cancelAnimationFrame(this.request);
  }

  /** @param {boolean} on */
  play(on) {
    const {tape} = this;
    this.stop();
    this.playing = on;
    if (on && tape.position === tape.length - 1) tape.seek(0);
    this.draw();
    let then = performance.now(), owed = 0;
    const advance = (/** @type {number} */ now) => {
      const living = tape.state.queues.filter(queue => queue.items.length > queue.head).length;
      owed += clamp(now - then, 0, 250) / 1000 * Number(this.speed.value) * living;
      then = now;
      if (owed >= 1) {
        tape.seek(tape.position + Math.floor(owed));
        owed %= 1;
        this.draw();
      }
      if (tape.position === tape.length - 1 || !this.frame.isConnected) this.play(false);
      else this.request = requestAnimationFrame(advance);
    };
    if (on) this.request = requestAnimationFrame(advance);
  }

  draw() {
    const {tape, battle, playing} = this, told = this.revealed || tape.state.turn < 0;
    this.part("outcome").textContent = told ? battle.outcome : "";
    this.part("reveal").hidden = told || !battle.outcome;
    this.part("play").ariaLabel = playing ? "Pause" : "Play";
    this.frame.classList.toggle("playing", playing);
    this.scrub.valueAsNumber = tape.position;
    this.cycle.valueAsNumber = tape.log.at(-1)?.cycle ?? tape.state.cycle;
    this.part("steps").textContent = `step ${count(tape.steps)}`;
    this.sidebar.drawLog(playing ? 20 : Tape.LOG); // Nobody scrolls while it plays.
    this.drawChoice();
    this.drawPanels();
  }

  drawChoice() {
    const chosen = this.hovered ?? this.held;
    this.sidebar.drawCell(chosen, chosen === this.held);
    this.drawCore();
  }

  drawCore() {
    const {view} = this, speed = Number(this.speed.value);
    const followable = !this.playing || speed <= 10; // Faster than that, marks only flicker.
    view.draw(Math.max(20, speed / 3), this.hovered ?? this.held, followable ? this.tape.log.at(-1) : undefined);
    view.canvas.classList.toggle("zoomed", view.zoom > 1);
    this.part("closer").toggleAttribute("disabled", !view.canZoomIn);
    this.part("further").toggleAttribute("disabled", view.zoom === 1);
  }

  drawPanels() {
    const territory = new Int32Array(this.tape.warriors);
    for (const owner of this.tape.state.core.owner) if (owner >= 0) territory[owner]++;
    this.panels.forEach((panel, warrior) => panel.draw(territory[warrior]));
  }
}
