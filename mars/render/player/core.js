// Draws the core on a canvas, whole or zoomed in, with the latest step marked on it.
class CoreView {
  static LARGEST_CELL = 3.6; // in em

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Tape} tape
   * @param {Battle} battle
   */
  constructor(canvas, tape, {colors, columns}) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.tape = tape;
    this.colors = colors;
    this.rgb = colors.map(hex => [1, 3, 5].map(i => parseInt(hex.slice(i, i + 2), 16)));
    this.columns = columns;
    this.rows = Math.ceil(tape.coreSize / columns);
    this.pixels = new ImageData(columns, this.rows);
    this.sheet = new OffscreenCanvas(columns, this.rows);
    this.zoom = 1;
    this.aim = {column: 0, row: 0}; // what is to be in the middle

    // The rest is set by fit, with lengths in device pixels.
    this.middle = this.aim; // or as near to it as the edges of the core allow
    this.em = 1;
    this.size = 1; // of a cell
    this.area = {left: 0, top: 0, width: 0, height: 0}; // that the cells may fill
    this.left = 0; // where cell 0 is, in view or not
    this.top = 0;
  }

  get canZoomIn() { return this.size < CoreView.LARGEST_CELL * this.em - 1; }

  /** Whether the cells have room for their opcodes. */
  get isLabelled() { return this.size >= 2.2 * this.em; }

  /** @param {number} address */
  lookAt(address) {
    this.aim = {column: address % this.columns + 0.5, row: Math.floor(address / this.columns) + 0.5};
  }

  /**
   * Drags the core by so many CSS pixels.
   * @param {number} x
   * @param {number} y
   */
  drag(x, y) {
    const {column, row} = this.middle, cells = devicePixelRatio / this.size;
    this.aim = {column: column - x * cells, row: row - y * cells};
  }

  /** @param {number} fontSize in CSS pixels */
  fit(fontSize) {
    const {canvas, columns, rows, aim} = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(n => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    const em = this.em = fontSize * devicePixelRatio;
    const left = Math.round((0.55 * String(this.tape.coreSize - 1).length + 0.7) * em), top = Math.round(1.3 * em);
    const area = this.area = {left, top, width: width - left - 0.5 * em, height: height - top - 0.5 * em};

    // Cells are a whole number of device pixels wide where there is room, to stay sharp.
    const room = Math.min(area.width / columns, area.height / rows) * this.zoom;
    const size = this.size = room >= 6 ? Math.floor(Math.min(room, CoreView.LARGEST_CELL * em)) : Math.max(room, 0.1);
    const [across, down] = [area.width / size / 2, area.height / size / 2];
    this.middle = {column: clamp(aim.column, across, columns - across), row: clamp(aim.row, down, rows - down)};
    this.left = left - Math.round((this.middle.column - across) * size);
    this.top = top - Math.round((this.middle.row - down) * size);
  }

  /** @param {MouseEvent} event */
  addressAt({offsetX, offsetY}) {
    const [x, y] = [offsetX * devicePixelRatio, offsetY * devicePixelRatio];
    const column = Math.floor((x - this.left) / this.size);
    const address = Math.floor((y - this.top) / this.size) * this.columns + column;
    const inside = x >= this.area.left && y >= this.area.top && column < this.columns;
    return inside && address < this.tape.coreSize ? address : null;
  }

  /**
   * @param {number} address
   * @returns {[number, number]}
   */
  centre(address) {
    const [column, row] = [address % this.columns, Math.floor(address / this.columns)];
    return [this.left + (column + 0.5) * this.size, this.top + (row + 0.5) * this.size];
  }

  /**
   * @param {number} fade the cycles over which a write fades
   * @param {number | null} chosen an address to frame
   * @param {Step | undefined} step to mark
   */
  draw(fade, chosen, step) {
    const {canvas, pen} = this;
    if (!canvas.clientWidth) return; // It is hidden, or its notebook has been closed.
    const {color: ink, fontSize} = getComputedStyle(canvas);
    const paper = Number(ink.match(/[\d.]+/g)?.[1]) > 128 ? "#000" : "#fff";
    this.fit(parseFloat(fontSize));
    pen.clearRect(0, 0, canvas.width, canvas.height);
    this.drawAddresses(ink);

    this.within(0, () => {
      this.drawCells(fade);
      if (this.isLabelled) this.drawOpcodes();
      this.drawProcesses(paper === "#000");
    });
    this.within(0.5 * this.em, () => {
      this.drawRings(ink, paper);
      if (step) this.drawStep(step, ink, paper);
      if (chosen !== null) this.frame(chosen, 0, paper, ink);
    });
  }

  /**
   * Draws with all that lies outside the cells' area, and a margin, cut off.
   * @param {number} margin
   * @param {() => void} draw
   */
  within(margin, draw) {
    const {pen, area} = this;
    pen.save();
    pen.beginPath();
    pen.rect(area.left - margin, area.top - margin, area.width + 2 * margin, area.height + 2 * margin);
    pen.clip();
    draw();
    pen.restore();
  }

  /** @param {string} ink */
  drawAddresses(ink) {
    const {pen, area, em, columns} = this;
    const round = [1, 2, 5, 10, 20, 50, 100, 200];
    const every = (/** @type {number} */ room) => round.find(n => n * this.size >= room) ?? 500;
    pen.font = `${0.85 * em}px system-ui, sans-serif`;
    Object.assign(pen, {fillStyle: ink, globalAlpha: 0.75, textBaseline: "middle", textAlign: "right"});
    for (let row = 0; row < this.rows; row += every(1.4 * em)) {
      const [, y] = this.centre(row * columns);
      if (y >= area.top && y <= area.top + area.height) pen.fillText(String(row * columns), area.left - 0.6 * em, y);
    }
    pen.textAlign = "center";
    for (let column = 0; column < columns; column += every(2.6 * em)) {
      const [x] = this.centre(column);
      if (x >= area.left && x <= area.left + area.width) pen.fillText("+" + column, x, 0.5 * em);
    }
    pen.globalAlpha = 1;
  }

  /** @param {number} fade */
  drawCells(fade) {
    const {pen, tape, size, columns, rows, left, top} = this, {core: {owner, written}, cycle} = tape.state;
    const {data} = this.pixels;
    for (let address = 0, at = 0; address < tape.coreSize; address++) {
      const rgb = this.rgb[owner[address]], fresh = clamp(1 - (cycle - written[address]) / fade, 0, 1);
      for (let i = 0; i < 3; i++) data[at++] = rgb ? rgb[i] : 128;
      data[at++] = rgb ? 170 + 85 * fresh : 36;
    }
    this.sheet.getContext("2d")?.putImageData(this.pixels, 0, 0);
    pen.imageSmoothingEnabled = size < 2;
    pen.drawImage(this.sheet, left, top, columns * size, rows * size);
    if (size < 6) return;
    for (let i = 1; i <= columns; i++) pen.clearRect(left + i * size - 1, top, 1, rows * size);
    for (let i = 1; i <= rows; i++) pen.clearRect(left, top + i * size - 1, columns * size, 1);
  }

  drawOpcodes() {
    const {pen, tape, canvas, size} = this;
    pen.font = `${Math.min(0.33 * size, this.em)}px system-ui, sans-serif`;
    Object.assign(pen, {fillStyle: "#fff", strokeStyle: "#000a", lineWidth: 0.2 * this.em, lineJoin: "round"});
    tape.state.core.owner.forEach((owner, address) => {
      const [x, y] = this.centre(address);
      if (owner < 0 || x < 0 || y < 0 || x > canvas.width + size || y > canvas.height + size) return;
      const opcode = tape.text(address).slice(0, 3);
      pen.strokeText(opcode, x, y);
      pen.fillText(opcode, x, y);
    });
  }

  /** @param {boolean} darkTheme */
  drawProcesses(darkTheme) {
    const {pen, size, isLabelled} = this;
    // Where cells are labelled, the dot moves down out of the way.
    const side = Math.max(1, size * (isLabelled ? 0.16 : 0.4)), drop = isLabelled ? 0.3 * size : 0;
    this.rgb.forEach((rgb, warrior) => {
      pen.fillStyle = `rgb(${rgb.map(value => value * 0.35 + (darkTheme ? 165 : 0))})`;
      for (const address of new Set(this.tape.processes(warrior))) {
        const [x, y] = this.centre(address);
        pen.fillRect(x - side / 2, y + drop - side / 2, side, side);
      }
    });
  }

  /**
   * Strokes the path in each colour, each narrower than the last, so that it shows on any ground.
   * @param {...string} colors
   */
  stroke(...colors) {
    colors.forEach((color, i) => {
      this.pen.strokeStyle = color;
      this.pen.lineWidth = 0.13 * this.em * (colors.length - i);
      this.pen.stroke();
    });
  }

  /**
   * @param {string} ink
   * @param {string} paper
   */
  drawRings(ink, paper) {
    this.tape.state.queues.forEach(({items, head}, warrior) => {
      if (head === items.length) return;
      this.pen.beginPath();
      this.pen.arc(...this.centre(items[head]), Math.max(this.size * 0.48, 0.4 * this.em), 0, 2 * Math.PI);
      this.stroke(paper, ink, this.colors[warrior]);
    });
  }

  /**
   * @param {number} address
   * @param {number} least how wide, in device pixels
   * @param {...string} colors
   */
  frame(address, least, ...colors) {
    const [x, y] = this.centre(address), side = Math.max(this.size + 0.15 * this.em, least);
    this.pen.beginPath();
    this.pen.rect(x - side / 2, y - side / 2, side, side);
    this.stroke(...colors);
  }

  /**
   * @param {Step} step
   * @param {string} ink
   * @param {string} paper
   */
  drawStep(step, ink, paper) {
    for (const {address} of step.writes) this.frame(address, 0.9 * this.em, paper, ink, "#f5c400");
    for (const {topic, from, to} of hopsOf(step)) {
      const color = getComputedStyle(this.canvas).getPropertyValue("--" + topic);
      this.arrow(this.centre(from), this.centre(to), paper, color);
    }
  }

  /**
   * Draws a bent arrow, if there is room for one.
   * @param {[number, number]} from
   * @param {[number, number]} to
   * @param {...string} colors
   */
  arrow([x0, y0], [x1, y1], ...colors) {
    const {pen, em} = this, length = Math.hypot(x1 - x0, y1 - y0);
    if (length === 0 || length < 2.5 * em && this.size < em) return;
    const bend = Math.min(0.45, 2.5 * em / length);
    const [x, y] = [(x0 + x1) / 2 - (y1 - y0) * bend, (y0 + y1) / 2 + (x1 - x0) * bend];
    const [leaving, arriving] = [Math.atan2(y - y0, x - x0), Math.atan2(y - y1, x - x1)];
    const clear = 0.3 * this.size; // of what is written in the cells
    const [tipX, tipY] = [x1 + clear * Math.cos(arriving), y1 + clear * Math.sin(arriving)];
    pen.beginPath();
    pen.moveTo(x0 + clear * Math.cos(leaving), y0 + clear * Math.sin(leaving));
    pen.quadraticCurveTo(x, y, tipX, tipY);
    for (const barb of [arriving - 0.45, arriving + 0.45]) {
      pen.moveTo(tipX, tipY);
      pen.lineTo(tipX + 0.6 * em * Math.cos(barb), tipY + 0.6 * em * Math.sin(barb));
    }
    this.stroke(...colors);
  }
}
