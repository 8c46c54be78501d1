// Draws the map on a canvas, at any pan and zoom.
import { walkedBy } from "./data.js";

export const COLOURS = {
  floor: "#f8f7f3",
  dearest: "#60807a",
  wall: "#3a3d46",
  blocked: "#a8a8b0",
  offLimits: "#d8c4de",
  reach: "#56b4e9",
  route: "#0072b2",
  start: "#009e73",
  goal: "#1e2026",
  breach: "#cc79a7",
  source: "#961e00",
  stranded: "#c8143c",
};
export const BANDS = ["#e0641e", "#f08630", "#faa84c", "#fec772", "#fede9c", "#fff0c8"];

// How far full shadow moves a colour towards ink, and full light towards white.
const [SHADOW, LIGHT] = [0.28, 0.22];
const [INK, WHITE] = [COLOURS.goal, "#ffffff"].map(pixel);

/** A colour as the four bytes of a pixel. */
function pixel(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

function blend(from, to, share) {
  const channel = (shift) => (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return 0xff000000 | channel(16) | channel(8) | channel(0);
}

/**
 * @param {number} colour a pixel
 * @param {number} shade from -1, in full shadow, to 1, in full light
 * @returns {number}
 */
function shaded(colour, shade) {
  return shade < 0 ? blend(colour, INK, -shade * SHADOW) : blend(colour, WHITE, shade * LIGHT);
}

function shareOf(value, [least, most]) {
  return most > least ? Math.min(1, Math.max(0, (value - least) / (most - least))) : 0;
}

export class View {
  constructor(canvas, scene) {
    this.canvas = canvas;
    this.scene = scene;
    /** @type {OffscreenCanvas[]} */
    this.halves = [];
    Object.assign(this, { time: Number.NaN, scale: 1, left: 0, top: 0 });
    this.ground = Object.assign(document.createElement("canvas"), { width: scene.cols, height: scene.rows });
    this.image = new ImageData(scene.cols, scene.rows);
    this.calm = new Uint32Array(scene.kinds.length);
    this.burnt = new Uint32Array(scene.kinds.length);
    const [floor, dearest, wall] = [COLOURS.floor, COLOURS.dearest, COLOURS.wall].map(pixel);
    const byKind = [floor, wall, pixel(COLOURS.blocked), pixel(COLOURS.offLimits)];
    const bands = BANDS.map(pixel);
    for (let cell = 0; cell < this.calm.length; cell++) {
      const kind = scene.kinds[cell];
      const dearness = shareOf(scene.layers.cost.values[cell], scene.costRange);
      this.calm[cell] = kind === 0 ? blend(floor, dearest, dearness) : byKind[kind];
      const lateness = scene.arrivalRange
        ? shareOf(scene.layers.arrival.values[cell], scene.arrivalRange)
        : 0;
      const band = bands[Math.min(bands.length - 1, Math.floor(lateness * bands.length))];
      this.burnt[cell] = kind === 0 ? blend(band, wall, 0.4 * dearness) : this.calm[cell];
      if (kind === 3) this.burnt[cell] = blend(band, this.calm[cell], 0.5);
      if (kind === 0 && scene.shades) {
        const shade = scene.shades[cell] / scene.shadeLevels;
        this.calm[cell] = shaded(this.calm[cell], shade);
        this.burnt[cell] = shaded(this.burnt[cell], shade);
      }
    }
  }

  fit() {
    const { clientWidth, clientHeight } = this.canvas;
    this.scale = Math.min((clientWidth - 24) / this.scene.cols, (clientHeight - 24) / this.scene.rows);
    this.fitted = this.scale;
    this.left = (clientWidth - this.scale * this.scene.cols) / 2;
    this.top = (clientHeight - this.scale * this.scene.rows) / 2;
  }

  /** Zooms so that the point (x, y) stays where it is. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const scale = Math.min(Math.max(this.scale * factor, this.fitted / 2), Math.max(120, 2 * this.fitted));
    this.left = x - ((x - this.left) * scale) / this.scale;
    this.top = y - ((y - this.top) * scale) / this.scale;
    this.scale = scale;
  }

  cellAt(x, y) {
    const [row, col] = [Math.floor((y - this.top) / this.scale), Math.floor((x - this.left) / this.scale)];
    return row >= 0 && row < this.scene.rows && col >= 0 && col < this.scene.cols ? [row, col] : null;
  }

  centre([row, col]) {
    return [this.left + (col + 0.5) * this.scale, this.top + (row + 0.5) * this.scale];
  }

  /** Pans, if need be, to bring a cell into sight. */
  reveal(cell) {
    const [x, y] = this.centre(cell);
    this.left += Math.min(Math.max(x, 12), this.canvas.clientWidth - 12) - x;
    this.top += Math.min(Math.max(y, 12), this.canvas.clientHeight - 12) - y;
  }

  paintGround(time) {
    const { calm, burnt } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    const [arrival, reach] = [this.scene.layers.arrival?.values, this.scene.layers.reach?.values];
    const blue = pixel(COLOURS.reach);
    for (let cell = 0; cell < pixels.length; cell++) {
      const burns = arrival !== undefined && arrival[cell] <= this.scene.depart + time;
      const colour = burns ? burnt[cell] : calm[cell];
      pixels[cell] =
        reach !== undefined && reach[cell] <= time ? blend(colour, blue, burns ? 0.3 : 0.7) : colour;
    }
    this.ground.getContext("2d").putImageData(this.image, 0, 0);
    this.time = time;
  }

  /** The ground, halved until it is no larger than on screen: shrinking a maze in one go gives moiré. */
  reduced(scale) {
    /** @type {HTMLCanvasElement | OffscreenCanvas} */
    let source = this.ground;
    for (let level = 0; scale * 2 ** level < 1; level++) {
      this.halves[level] ??= new OffscreenCanvas(Math.ceil(source.width / 2), Math.ceil(source.height / 2));
      const half = this.halves[level];
      half.getContext("2d").drawImage(source, 0, 0, half.width, half.height);
      source = half;
    }
    return source;
  }

  draw(time, route, cursor) {
    const { canvas, scene, scale } = this;
    if (time !== this.time) this.paintGround(time);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { imageSmoothingEnabled: scale < 2, lineJoin: "round", lineCap: "round" });
    pen.drawImage(
      this.reduced(scale * devicePixelRatio),
      this.left,
      this.top,
      scale * scene.cols,
      scale * scene.rows,
    );
    const place = (index) => this.place(route, index);
    const walked = route ? walkedBy(route, time) : 0;
    const width = Math.min(Math.max(0.3 * scale, 2.5), 18);
    if (scene.stranded) this.showCrowd(pen, time, width);
    if (route) {
      this.trace(pen, place, walked - 1, route.cells.length, width, "#8fc1dd");
      this.trace(pen, place, 0, walked, width, scene.stranded ? COLOURS.goal : COLOURS.route);
      this.showTraveller(pen, route, place(walked - 1));
    }
    for (const cell of scene.fires) this.mark(pen, cell, 3, COLOURS.source);
    for (const cell of scene.goals) this.mark(pen, cell, 4, COLOURS.goal, Math.PI / 4);
    for (const cell of scene.starts) this.mark(pen, cell, 24, COLOURS.start);
    for (const cell of scene.stranded ?? []) this.cross(pen, cell);
    for (let index = 0; index < (route?.breaches ? route.cells.length : 0); index++) {
      if (scene.kinds[route.cells[index]] === 1) this.mark(pen, place(index), 4, COLOURS.breach);
    }
    if (route?.tightest) this.mark(pen, route.tightest, 24, null);
    if (route) this.mark(pen, place(walked - 1), 24, COLOURS.route);
    if (cursor) {
      const [[x, y], side] = [this.centre(cursor), Math.max(scale, 8)];
      Object.assign(pen, { strokeStyle: COLOURS.route, lineWidth: 2 }).strokeRect(
        x - side / 2,
        y - side / 2,
        side,
        side,
      );
    }
  }

  /**
   * @param {{cells: Int32Array}} route
   * @param {number} index
   * @returns {[number, number]} the row and column of a route's cell
   */
  place({ cells }, index) {
    return [Math.floor(cells[index] / this.scene.cols), cells[index] % this.scene.cols];
  }

  /**
   * Every start's route, as far as it has been walked.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} time
   * @param {number} width
   */
  showCrowd(pen, time, width) {
    const traceAll = (thickness, colour) => {
      for (const route of this.scene.routes) {
        this.trace(pen, (index) => this.place(route, index), 0, walkedBy(route, time), thickness, colour);
      }
    };
    traceAll(width + 2, "#fff");
    traceAll(width, COLOURS.route);
  }

  /**
   * The mark of a start that has no route.
   * @param {CanvasRenderingContext2D} pen
   * @param {[number, number]} cell
   */
  cross(pen, cell) {
    const [[x, y], arm] = [this.centre(cell), Math.min(Math.max(0.35 * this.scale, 6), 22)];
    pen.beginPath();
    for (const side of [-arm, arm]) {
      pen.moveTo(x - arm, y - side);
      pen.lineTo(x + arm, y + side);
    }
    Object.assign(pen, { lineWidth: 0.7 * arm + 3, strokeStyle: "#fff" }).stroke();
    Object.assign(pen, { lineWidth: 0.7 * arm, strokeStyle: COLOURS.stranded }).stroke();
  }

  /**
   * The lines between a route's waypoints, and the square of a large body.
   * @param {CanvasRenderingContext2D} pen
   * @param {{waypoints: [number, number][]}} route
   * @param {[number, number]} position
   */
  showTraveller(pen, { waypoints }, position) {
    const points = waypoints.map((cell) => this.centre(cell));
    Object.assign(pen, { lineWidth: 2, strokeStyle: COLOURS.goal, fillStyle: COLOURS.goal }).beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
    for (const [x, y] of points) {
      pen.beginPath();
      pen.arc(x, y, 4, 0, 2 * Math.PI);
      pen.fill();
    }
    if (this.scene.body > 1) {
      const [[x, y], side] = [this.centre(position), this.scene.body * this.scale];
      pen.strokeStyle = COLOURS.route;
      pen.strokeRect(x - this.scale / 2, y - this.scale / 2, side, side);
    }
  }

  /** Strokes part of a route, leaving out points that are out of sight or very near the one before. */
  trace(pen, place, from, to, width, colour) {
    const { clientWidth, clientHeight } = this.canvas;
    // A knight's move can come into sight from two cells away.
    const edge = 2 * this.scale + width;
    // Long paths are slow to stroke, so a very long route gets fewer points while all of it is in sight.
    const apart = to - from > 20000 ? 3 : 1;
    let last = null;
    pen.beginPath();
    for (let index = from; index < to; index++) {
      const [x, y] = this.centre(place(index));
      if (x < -edge || y < -edge || x > clientWidth + edge || y > clientHeight + edge) last = null;
      else if (!last || index === to - 1 || Math.abs(x - last[0]) + Math.abs(y - last[1]) >= apart) {
        pen[last ? "lineTo" : "moveTo"](x, y);
        last = [x, y];
      }
    }
    Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
  }

  /** A regular polygon with a white rim; without a colour, a dark ring. */
  mark(pen, cell, corners, colour, turn = 0) {
    const [x, y] = this.centre(cell);
    const radius = Math.min(Math.max(0.4 * this.scale, 7), 26) * (colour ? 1 : 1.5);
    pen.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = turn + (2 * Math.PI * corner) / corners;
      pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    pen.closePath();
    Object.assign(pen, { lineWidth: 3, strokeStyle: colour ? "#fff" : COLOURS.goal }).stroke();
    if (colour) Object.assign(pen, { fillStyle: colour }).fill();
  }
}
