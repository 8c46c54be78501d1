// The ground as a picture with a pixel for each cell: kinds, costs, the hazard and the reach at a time.
import { BLOCKED, FLOOR, NOWHERE, OFF_LIMITS, WALL } from "./cells.js";
import { BANDS, blend, COLOURS, pixel, shaded } from "./colours.js";

/** @import { Rectangle } from "./cells.js" */
/** @import { Scene } from "./scene.js" */

// A cell's colour is looked up by its tone and its state. Floor has the tones up to DEAREST_TONE, by its cost, and
// each other kind one after them.
const [DEAREST_TONE, TONES] = [250, 256];
// The states. A burning cell's is BURNING plus its band.
const [CALM, IN_MARGIN, REACHED, OVERRUN, BURNING] = [0, 1, 2, 3, 4];
// How much darker the dearest floor is than the cheapest, under another colour.
const DEARNESS_SHOWN = 0.4;
const PALETTE = makePalette();

function makePalette() {
  const [floor, dearest, wall, offLimits] = [
    COLOURS.floor,
    COLOURS.dearest,
    COLOURS.wall,
    COLOURS.offLimits,
  ].map(pixel);
  const tints = [COLOURS.floor, COLOURS.margin, COLOURS.reach, COLOURS.overrun, ...BANDS].map(pixel);
  const palette = new Int32Array(tints.length * TONES);
  for (const [state, tint] of tints.entries()) {
    const tones = palette.subarray(state * TONES);
    for (let tone = 0; tone <= DEAREST_TONE; tone++) {
      const dearness = tone / DEAREST_TONE;
      tones[tone] =
        state === CALM ? blend(floor, dearest, dearness) : blend(tint, wall, DEARNESS_SHOWN * dearness);
    }
    tones[DEAREST_TONE + WALL] = wall;
    tones[DEAREST_TONE + BLOCKED] = pixel(COLOURS.blocked);
    tones[DEAREST_TONE + OFF_LIMITS] = state >= BURNING ? blend(tint, offLimits, 0.5) : offLimits;
    // It shows only where smoothing blurs a storey's edge.
    tones[DEAREST_TONE + NOWHERE] = wall;
  }
  return palette;
}

/**
 * @param {Rectangle | null} one
 * @param {Rectangle} other
 * @returns {Rectangle}
 */
function around(one, other) {
  if (!one) return other;
  const [top, left] = [Math.min(one.top, other.top), Math.min(one.left, other.left)];
  return { top, left, bottom: Math.max(one.bottom, other.bottom), right: Math.max(one.right, other.right) };
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {{pen: CanvasRenderingContext2D, stale: Rectangle | null}} a picture, and the cells that have changed since
 */
function makeLevel(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return { pen: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), stale: null };
}

/** Serves all scenes of one shape. It paints nothing until it is asked for a picture, and then only what has changed. */
export class Ground {
  /** @param {Scene} scene */
  constructor(scene) {
    const { rows, cols } = scene;
    this.scene = scene;
    this.time = 0;
    this.whole = { top: 0, left: 0, bottom: rows - 1, right: cols - 1 };
    this.image = new ImageData(cols, rows);
    this.pixels = new Int32Array(this.image.data.buffer);
    // Each is half as large as the one before: shrinking a maze in one go gives moiré.
    this.levels = [makeLevel(cols, rows)];
    this.invalidate(this.whole);
  }

  /** @param {Scene} scene */
  setScene(scene) {
    this.scene = scene;
    this.invalidate(this.whole);
  }

  /** @param {Rectangle} cells */
  invalidate(cells) {
    const [top, left] = [Math.max(cells.top, 0), Math.max(cells.left, 0)];
    const [bottom, right] = [
      Math.min(cells.bottom, this.whole.bottom),
      Math.min(cells.right, this.whole.right),
    ];
    if (top > bottom || left > right) return;
    for (const level of this.levels) level.stale = around(level.stale, { top, left, bottom, right });
  }

  /**
   * @param {number} time since the departure
   * @param {number} scale the screen's pixels along a cell
   * @returns {HTMLCanvasElement} the ground, no larger than on the screen
   */
  picture(time, scale) {
    const { arrival, reach } = this.scene.layers;
    if (time !== this.time && (arrival || reach)) this.invalidate(this.whole);
    this.time = time;
    const last = Math.max(0, Math.ceil(-Math.log2(scale)));
    for (let depth = 0; depth <= last; depth++) {
      this.levels[depth] ??= this.halfOf(this.levels[depth - 1].pen.canvas);
      const level = this.levels[depth];
      if (level.stale && depth === 0) this.paint(level.stale);
      else if (level.stale) this.halve(depth, level.stale);
      level.stale = null;
    }
    return this.levels[last].pen.canvas;
  }

  /** @param {HTMLCanvasElement} source */
  halfOf({ width, height }) {
    return { ...makeLevel(Math.ceil(width / 2), Math.ceil(height / 2)), stale: this.whole };
  }

  /**
   * @param {number} depth
   * @param {Rectangle} cells
   */
  halve(depth, { top, left, bottom, right }) {
    const { pen } = this.levels[depth];
    const { width, height } = pen.canvas;
    const [across, down] = [width / this.scene.cols, height / this.scene.rows];
    // Smoothing spreads a change to the pixels around it.
    const [x, y] = [Math.floor(left * across) - 2, Math.floor(top * down) - 2];
    pen.save();
    pen.beginPath();
    pen.rect(x, y, Math.ceil((right + 1) * across) + 2 - x, Math.ceil((bottom + 1) * down) + 2 - y);
    pen.clip();
    pen.drawImage(this.levels[depth - 1].pen.canvas, 0, 0, width, height);
    pen.restore();
  }

  /** @param {Rectangle} cells */
  paint({ top, left, bottom, right }) {
    const { scene, pixels, time } = this;
    for (let row = top; row <= bottom; row++) {
      paintRun(scene, time, pixels, row * scene.cols + left, row * scene.cols + right + 1);
    }
    this.levels[0].pen.putImageData(this.image, 0, 0, left, top, right - left + 1, bottom - top + 1);
  }
}

/**
 * @param {Scene} scene
 * @param {number} time since the departure
 * @param {Int32Array} pixels
 * @param {number} first a cell's index
 * @param {number} end that after the last
 */
function paintRun(scene, time, pixels, first, end) {
  const { kinds, layers, shades, shadeLevels } = scene;
  const [costs, arrival] = [layers.cost.values, layers.arrival?.values];
  const [leaves, reach] = [layers.leaves?.values, layers.reach?.values];
  const [[cheapest, dearest], [earliest, latest]] = [scene.costRange, scene.arrivalRange ?? [0, 0]];
  const tonesACost = dearest > cheapest ? DEAREST_TONE / (dearest - cheapest) : 0;
  const bandsATime = latest > earliest ? BANDS.length / (latest - earliest) : 0;
  const lastBand = BANDS.length - 1;
  // Rounded like the layers, so that a cell burns at the very time that the engine gave.
  const now = layers.arrival?.exact ? scene.depart + time : Math.fround(scene.depart + time);
  const elapsed = layers.reach?.exact ? time : Math.fround(time);
  const soon = now + scene.margin;
  for (let cell = first; cell < end; cell++) {
    const kind = kinds[cell];
    let tone = DEAREST_TONE + kind;
    if (kind === FLOOR) {
      const dearness = (costs[cell] - cheapest) * tonesACost;
      tone = dearness >= DEAREST_TONE ? DEAREST_TONE : dearness > 0 ? dearness | 0 : 0;
    }
    let state = CALM;
    if (arrival !== undefined && arrival[cell] <= soon && (leaves === undefined || now < leaves[cell])) {
      const band = ((arrival[cell] - earliest) * bandsATime) | 0;
      state = arrival[cell] > now ? IN_MARGIN : BURNING + Math.max(Math.min(band, lastBand), 0);
    }
    if (reach !== undefined && reach[cell] <= elapsed) state = state >= BURNING ? OVERRUN : REACHED;
    const colour = PALETTE[state * TONES + tone];
    pixels[cell] = shades !== null && kind === FLOOR ? shaded(colour, shades[cell] / shadeLevels) : colour;
  }
}
