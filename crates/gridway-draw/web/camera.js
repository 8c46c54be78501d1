// Pan and zoom: where each cell lies on the canvas.
import { cellOf } from "./cells.js";
import { clamp } from "./numbers.js";
import { Storeys } from "./storeys.js";

/** @import { Cell } from "./cells.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Layout } from "./storeys.js" */

/** @typedef {[number, number]} Point an x and y on the canvas, in CSS pixels */

// The pixels round a map that fits, and round one that a route may leave.
export const [PADDING, PADDING_FOR_EXITS] = [12, 36];
// The pixels over a building's first row of storeys, for their labels.
const LABELS = 20;
const LARGEST_CELL = 120;
// In a wide window, storeys are stacked only if that makes them so many times as large.
const WORTH_STACKING = 1.6;
// Once zoomed in, a map's edge may be pulled this share of the way across the canvas.
const OVERSHOOT = 0.25;

/** @param {Scene} scene */
export function paddingOf({ routes, noRoute }) {
  return noRoute?.attempt?.exit || routes.some((route) => route.exit) ? PADDING_FOR_EXITS : PADDING;
}

export class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, scene) {
    this.canvas = canvas;
    this.scene = scene;
    this.storeys = new Storeys(scene);
    // The canvas's size is kept, as asking for it at every cell would be slow.
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    /** The pixels along a cell. */
    this.scale = 1;
    /** The same when the whole map is in sight. */
    this.fitted = 1;
    this.left = 0;
    this.top = 0;
    this.padding = PADDING;
  }

  /** Called after every change of pan or zoom. */
  moved() {}

  labels() {
    return this.scene.isBuilding ? LABELS : 0;
  }

  /** @param {Layout} layout */
  scaleToFit({ rows, cols }) {
    const [across, down] = [this.width - 2 * this.padding, this.height - 2 * this.padding - this.labels()];
    // A canvas that is hidden has no size.
    return Math.min(Math.max(across, 1) / cols, Math.max(down, 1) / rows);
  }

  /** Storeys lie side by side, unless they are larger one under another. */
  arrange() {
    this.padding = paddingOf(this.scene);
    const [wide, tall = wide] = this.scene.layouts;
    const gain = innerWidth < innerHeight ? 1 : WORTH_STACKING;
    const isTall = this.scaleToFit(tall) > gain * this.scaleToFit(wide);
    this.storeys.layout = isTall ? tall : wide;
    this.fitted = this.scaleToFit(this.storeys.layout);
  }

  fit() {
    this.arrange();
    const { rows, cols } = this.storeys.layout;
    this.scale = this.fitted;
    this.left = (this.width - this.scale * cols) / 2;
    this.top = (this.height + this.labels() - this.scale * rows) / 2;
    this.moved();
  }

  /** Follows the canvas's size. A map that fitted still does, and any other keeps its zoom and its middle. */
  resize() {
    const { clientWidth, clientHeight } = this.canvas;
    const [middle, layout] = [this.cellAt(this.width / 2, this.height / 2), this.storeys.layout];
    const [right, down] = [(clientWidth - this.width) / 2, (clientHeight - this.height) / 2];
    [this.width, this.height] = [clientWidth, clientHeight];
    if (this.scale === this.fitted) return this.fit();
    this.arrange();
    if (layout === this.storeys.layout || !middle) return this.pan(right, down);
    const [x, y] = this.centre(middle);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /**
   * Moves the map by so many pixels, as far as it stays in sight.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { rows, cols } = this.storeys.layout;
    const overshoot = clamp(this.scale / this.fitted - 1, 0, OVERSHOOT);
    /** @type {(begin: number, cells: number, room: number, before: number) => number} */
    const kept = (begin, cells, room, before) => {
      const flush = [this.padding + before, room - this.padding - cells * this.scale];
      return clamp(begin, Math.min(...flush) - overshoot * room, Math.max(...flush) + overshoot * room);
    };
    this.left = kept(this.left + right, cols, this.width, 0);
    this.top = kept(this.top + down, rows, this.height, this.labels());
    this.moved();
  }

  /**
   * Zooms so that the point (x, y) stays where it is.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, this.fitted / 2, Math.max(LARGEST_CELL, 2 * this.fitted));
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.left - x) * growth, (this.top - y) * growth);
  }

  /**
   * Pans, if need be, to bring a cell into sight.
   * @param {Cell} cell
   */
  reveal(cell) {
    const [[x, y], edge] = [this.centre(cell), PADDING + this.scale / 2];
    this.pan(clamp(x, edge, this.width - edge) - x, clamp(y, edge, this.height - edge) - y);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell} the row and column of the layout there, which may be off the map
   */
  placeAt(x, y) {
    return [Math.floor((y - this.top) / this.scale), Math.floor((x - this.left) / this.scale)];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    return this.storeys.cellAt(...this.placeAt(x, y));
  }

  /**
   * @param {Cell} cell
   * @returns {Point}
   */
  centre(cell) {
    const [row, col] = this.storeys.place(cell);
    return [this.left + (col + 0.5) * this.scale, this.top + (row + 0.5) * this.scale];
  }

  /** @param {number} index a cell's */
  centreOf(index) {
    return this.centre(cellOf(index, this.scene.cols));
  }

  /** Markers keep a readable size however small the cells are. */
  radius() {
    return clamp(0.4 * this.scale, 7, 26);
  }

  /**
   * @param {Point} point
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
    /** @type {(begin: number, pixels: number, count: number) => [number, number]} */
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
}
