// Draws the map on a canvas, at any pan and zoom.
import { Closures } from "./closures.js";
import { BANDS, blend, COLOURS, pixel, shaded } from "./colours.js";
import { cellOf, linksAt, waitAt, walkedBy } from "./data.js";
import { drawArrows, drawEnds, drawHop } from "./links.js";
import { drawClosed, drawClosing, drawLabels, drawNotes, drawOneWay, drawPause } from "./signs.js";
import { Storeys } from "./storeys.js";

// The pixels over a building's first row of storeys, for their labels.
const LABELS = 20;
// The cell pointed at shows the arrows of no more links than this.
const MOST_POINTED_LINKS = 40;

function shareOf(value, [least, most]) {
  return most > least ? Math.min(1, Math.max(0, (value - least) / (most - least))) : 0;
}

export class View {
  constructor(canvas, scene) {
    this.canvas = canvas;
    this.scene = scene;
    this.storeys = new Storeys(scene.rules);
    this.closures = new Closures(scene.closures, scene.rules.period);
    /** @type {OffscreenCanvas[]} */
    this.halves = [];
    Object.assign(this, { time: Number.NaN, scale: 1, left: 0, top: 0, width: 0, height: 0 });
    this.ground = Object.assign(document.createElement("canvas"), { width: scene.cols, height: scene.rows });
    this.image = new ImageData(scene.cols, scene.rows);
    this.calm = new Uint32Array(scene.kinds.length);
    this.burnt = new Uint32Array(scene.kinds.length);
    const [floor, dearest, wall] = [COLOURS.floor, COLOURS.dearest, COLOURS.wall].map(pixel);
    // The last kind lies on no storey, and shows only where smoothing blurs an edge.
    const byKind = [floor, wall, pixel(COLOURS.blocked), pixel(COLOURS.offLimits), wall];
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
    this.storeys.arrange(clientWidth, clientHeight);
    const [{ rows, cols }, labels] = [this.storeys.layout, this.storeys.isBuilding ? LABELS : 0];
    this.scale = Math.min((clientWidth - 24) / cols, (clientHeight - 24 - labels) / rows);
    this.fitted = this.scale;
    this.left = (clientWidth - this.scale * cols) / 2;
    this.top = (clientHeight + labels - this.scale * rows) / 2;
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
    return this.storeys.cellAt(row, col);
  }

  /**
   * @param {import("./storeys.js").Cell} cell
   * @returns {import("./storeys.js").Point}
   */
  centre(cell) {
    const [row, col] = this.storeys.place(cell);
    return [this.left + (col + 0.5) * this.scale, this.top + (row + 0.5) * this.scale];
  }

  /** @param {number} index in reading order */
  cellOf(index) {
    return cellOf(index, this.scene.cols);
  }

  /** Markers keep a readable size however small the cells are. */
  radius() {
    return Math.min(Math.max(0.4 * this.scale, 7), 26);
  }

  /**
   * @param {import("./storeys.js").Point} point
   * @param {number} edge how far outside the canvas still counts
   */
  shows([x, y], edge) {
    return x >= -edge && y >= -edge && x <= this.width + edge && y <= this.height + edge;
  }

  /** @returns {[number, number, number, number][]} each storey's left, top, width and height */
  boxes() {
    const { scale } = this;
    return this.storeys.all.map(({ rows, cols }, storey) => {
      const [row, col] = this.storeys.layout.origins[storey];
      return [this.left + col * scale, this.top + row * scale, cols * scale, rows * scale];
    });
  }

  /** @returns {Generator<[number, number, number]>} each row in sight, with its first column and the one after its last */
  *rowsInSight() {
    const span = (begin, pixels, count) => [
      Math.max(0, Math.floor(-begin / this.scale)),
      Math.min(count, Math.ceil((pixels - begin) / this.scale)),
    ];
    for (const [storey, [left, top]] of this.boxes().entries()) {
      const { firstRow, rows, cols } = this.storeys.all[storey];
      const [[first, end], [above, below]] = [span(left, this.width, cols), span(top, this.height, rows)];
      for (let row = above; row < below; row++) yield [firstRow + row, first, end];
    }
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
    const [leaves, now] = [this.scene.layers.leaves?.values, this.scene.depart + time];
    const blue = pixel(COLOURS.reach);
    for (let cell = 0; cell < pixels.length; cell++) {
      const burns =
        arrival !== undefined && arrival[cell] <= now && (leaves === undefined || now < leaves[cell]);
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
    // Asking the canvas for its size at every cell would be slow.
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { imageSmoothingEnabled: scale < 2, lineJoin: "round", lineCap: "round" });
    this.showGround(pen);
    drawClosing(pen, this);
    drawArrows(pen, this, scene.rules.arrows);
    if (cursor) drawArrows(pen, this, linksAt(scene, cursor).slice(0, MOST_POINTED_LINKS));
    const place = (index) => this.place(route, index);
    const walked = route ? walkedBy(route, time) : 0;
    const width = Math.min(Math.max(0.3 * scale, 2.5), 18);
    if (scene.stranded) this.showCrowd(pen, time, width);
    if (route) {
      this.trace(pen, route, walked - 1, route.cells.length, width, "#8fc1dd");
      this.trace(pen, route, 0, walked, width, scene.stranded ? COLOURS.goal : COLOURS.route);
      this.showTraveller(pen, route, place(walked - 1));
    }
    if (this.storeys.isBuilding) drawLabels(pen, this);
    if (scene.ways) drawOneWay(pen, this);
    drawEnds(pen, this);
    for (const cell of scene.fires) this.mark(pen, cell, 3, COLOURS.source);
    for (const cell of scene.goals) this.mark(pen, cell, 4, COLOURS.goal, Math.PI / 4);
    for (const cell of scene.starts) this.mark(pen, cell, 24, COLOURS.start);
    for (const cell of scene.stranded ?? []) this.cross(pen, cell);
    drawClosed(pen, this, scene.depart + time);
    for (let index = 0; index < (route?.breaches ? route.cells.length : 0); index++) {
      if (scene.kinds[route.cells[index]] === 1) this.mark(pen, place(index), 4, COLOURS.breach);
    }
    if (route?.tightest) this.mark(pen, route.tightest, 24, null);
    if (route) this.mark(pen, place(walked - 1), 24, COLOURS.route);
    if (route) this.showWaits(pen, route, time);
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

  /** @param {CanvasRenderingContext2D} pen */
  showGround(pen) {
    const source = this.reduced(this.scale * devicePixelRatio);
    const [across, down] = [source.width / this.scene.cols, source.height / this.scene.rows];
    for (const [storey, box] of this.boxes().entries()) {
      const { firstRow, rows, cols } = this.storeys.all[storey];
      pen.drawImage(source, 0, firstRow * down, cols * across, rows * down, ...box);
      if (this.storeys.isBuilding)
        Object.assign(pen, { strokeStyle: COLOURS.goal, lineWidth: 1 }).strokeRect(...box);
    }
  }

  /**
   * The notes come at the end, as they would hide what the traveller is waiting for.
   * @param {CanvasRenderingContext2D} pen
   * @param {{waits: import("./data.js").Wait[], end: number}} route
   * @param {number} time
   */
  showWaits(pen, route, time) {
    const [now, centre] = [waitAt(route, time), (wait) => this.centre(this.cellOf(wait.cell))];
    for (const wait of route.waits) drawPause(pen, centre(wait), 0.6 * this.radius(), false);
    if (now) drawPause(pen, centre(now), 0.9 * this.radius(), true);
    if (time >= route.end) drawNotes(pen, this, route.waits);
  }

  /**
   * @param {{cells: Int32Array}} route
   * @param {number} index
   * @returns {[number, number]} the row and column of a route's cell
   */
  place({ cells }, index) {
    return this.cellOf(cells[index]);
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
        this.trace(pen, route, 0, walkedBy(route, time), thickness, colour);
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
   * @param {{waypoints: [number, number][], cells: Int32Array, hops: Map<number, number>}} route
   * @param {[number, number]} position
   */
  showTraveller(pen, { waypoints, cells, hops }, position) {
    const indices = waypoints.map(([row, col]) => row * this.scene.cols + col);
    const taken = new Set([...hops].map(([step, entered]) => `${cells[step]} ${entered}`));
    const points = waypoints.map((cell) => this.centre(cell));
    Object.assign(pen, { lineWidth: 2, strokeStyle: COLOURS.goal, fillStyle: COLOURS.goal }).beginPath();
    for (const [at, [x, y]] of points.entries()) {
      pen[taken.has(`${indices[at - 1]} ${indices[at]}`) ? "moveTo" : "lineTo"](x, y);
    }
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
  trace(pen, route, from, to, width, colour) {
    const place = (index) => this.place(route, index);
    // A knight's move can come into sight from two cells away.
    const edge = 2 * this.scale + width;
    // Long paths are slow to stroke, so a very long route gets fewer points while all of it is in sight.
    const apart = to - from > 20000 ? 3 : 1;
    let last = null;
    pen.beginPath();
    for (let index = from; index < to; index++) {
      const [x, y] = this.centre(place(index));
      if (route.hops.has(index - 1)) last = null;
      if (!this.shows([x, y], edge)) last = null;
      else if (!last || index === to - 1 || Math.abs(x - last[0]) + Math.abs(y - last[1]) >= apart) {
        pen[last ? "lineTo" : "moveTo"](x, y);
        last = [x, y];
      }
    }
    Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
    for (const step of route.hops.keys()) {
      if (step >= from && step + 1 < to) drawHop(pen, this, [step, step + 1].map(place), width, colour);
    }
  }

  /** A regular polygon with a white rim; without a colour, a dark ring. */
  mark(pen, cell, corners, colour, turn = 0) {
    const [x, y] = this.centre(cell);
    const radius = this.radius() * (colour ? 1 : 1.5);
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
