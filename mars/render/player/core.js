// Draws the core on a canvas.
class CoreView {
  static LEFT = 44;
  static TOP = 16;
  static EDGE = 10; // room for a ring

  constructor(canvas, tape, {colors, columns, ticks}) {
    Object.assign(this, {canvas, tape, colors, columns, ticks, rows: Math.ceil(tape.coreSize / columns)});
    this.rgb = colors.map(hex => [1, 3, 5].map(i => parseInt(hex.slice(i, i + 2), 16)));
    this.pixels = new ImageData(columns, this.rows);
    this.sheet = new OffscreenCanvas(columns, this.rows);
  }

  // Cells are a whole number of device pixels wide where there is room, to stay sharp.
  fit() {
    const {LEFT, TOP, EDGE} = CoreView, ratio = this.ratio = devicePixelRatio;
    const width = Math.round(this.canvas.clientWidth * ratio);
    const room = Math.min((width - (LEFT + EDGE) * ratio) / this.columns, 48 * ratio);
    this.size = room >= 4 ? Math.floor(room) : Math.max(room, 0.1);
    [this.left, this.top] = [Math.round(LEFT * ratio), Math.round(TOP * ratio)];
    const height = Math.ceil(this.top + this.rows * this.size + EDGE * ratio);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, {width, height});
  }

  addressAt({offsetX, offsetY}) {
    const column = Math.floor((offsetX * this.ratio - this.left) / this.size);
    const address = Math.floor((offsetY * this.ratio - this.top) / this.size) * this.columns + column;
    return column >= 0 && column < this.columns && address >= 0 && address < this.tape.coreSize ? address : null;
  }

  // A write fades over so many cycles. chosen is an address to frame, or null.
  draw(fade, chosen) {
    this.fit();
    const {tape, size, ratio, columns, rows, left, top} = this, {owner, written, cycle} = tape.state;
    const pen = this.canvas.getContext("2d"), ink = getComputedStyle(this.canvas).color, data = this.pixels.data;
    for (let address = 0, at = 0; address < tape.coreSize; address++) {
      const rgb = this.rgb[owner[address]], fresh = Math.min(1, Math.max(0, 1 - (cycle - written[address]) / fade));
      for (let i = 0; i < 3; i++) data[at++] = rgb ? rgb[i] : 128;
      data[at++] = rgb ? 170 + 85 * fresh : 36;
    }
    this.sheet.getContext("2d").putImageData(this.pixels, 0, 0);
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.imageSmoothingEnabled = size < 2;
    pen.drawImage(this.sheet, left, top, columns * size, rows * size);
    const gap = size >= 5 ? 1 : 0;
    for (let i = 1; gap && i <= columns; i++) pen.clearRect(left + i * size - 1, top, 1, rows * size);
    for (let i = 1; gap && i <= rows; i++) pen.clearRect(left, top + i * size - 1, columns * size, 1);

    const centre = address => [
      left + (address % columns + 0.5) * size - gap / 2,
      top + (Math.floor(address / columns) + 0.5) * size - gap / 2,
    ];
    pen.font = `${10.5 * ratio}px system-ui, sans-serif`;
    Object.assign(pen, {fillStyle: ink, globalAlpha: 0.75, textBaseline: "middle", textAlign: "right"});
    for (let row = 0; row < rows; row += this.ticks) {
      pen.fillText(row * columns, left - 9 * ratio, centre(row * columns)[1]);
    }
    pen.textAlign = "center";
    for (let column = 0; column < columns; column += this.ticks) {
      pen.fillText("+" + column, centre(column)[0], 6 * ratio);
    }
    pen.globalAlpha = 1;

    const queues = this.colors.map((_, warrior) => tape.processes(warrior)), dot = Math.max(1, size * 0.4);
    const darkTheme = ink.match(/[\d.]+/g)[1] > 128;
    queues.forEach((queue, warrior) => {
      pen.fillStyle = `rgb(${this.rgb[warrior].map(value => value * 0.35 + (darkTheme ? 165 : 0))})`;
      for (const address of new Set(queue)) {
        const [x, y] = centre(address);
        pen.fillRect(x - dot / 2, y - dot / 2, dot, dot);
      }
    });
    queues.forEach(([next], warrior) => {
      if (next === undefined) return;
      pen.beginPath();
      pen.arc(...centre(next), Math.max(size * 0.42, 6 * ratio), 0, 2 * Math.PI);
      Object.assign(pen, {strokeStyle: darkTheme ? "#000" : "#fff", lineWidth: 6 * ratio}).stroke();
      Object.assign(pen, {strokeStyle: ink, lineWidth: 4 * ratio}).stroke();
      Object.assign(pen, {strokeStyle: this.colors[warrior], lineWidth: 2 * ratio}).stroke();
    });
    if (chosen !== null) {
      const [x, y] = centre(chosen), side = size + 2 * ratio;
      Object.assign(pen, {strokeStyle: ink, lineWidth: 1.5 * ratio}).strokeRect(x - side / 2, y - side / 2, side, side);
    }
  }
}
