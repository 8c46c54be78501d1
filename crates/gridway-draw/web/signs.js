// Draws the storeys' labels, one-way cells, closures and waits, as the pictures do.
import { ANY_WAY, WAYS } from "./cells.js";
import { COLOURS } from "./colours.js";
import { arrowhead, strokeRimmed } from "./links.js";
import { clamp } from "./numbers.js";

/** @import { Point } from "./camera.js" */
/** @import { View } from "./view.js" */

// A cell of so many pixels has room for the sign of a closure.
const LARGE_CELL = 8;
// Where cells have fewer pixels than LEGIBLE, one cell in each square of SPACING pixels gets its arrows.
const [LEGIBLE, SPACING] = [12, 22];
// However small the map is drawn, a FEW cells get squares of SIDE_OF_FEW pixels, and any that is closed of SIDE_OF_CLOSED.
const [FEW, SIDE_OF_FEW, SIDE_OF_CLOSED] = [200, 6, 3];
// The opacity of a cell that closes at some time, in hexadecimal.
const TINT = "59";
const MOST_NOTES = 24;

/**
 * Each storey's label: just the number, if the next storey leaves no room for more.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
export function drawLabels(pen, view) {
  Object.assign(pen, { font: "13px system-ui, sans-serif", textAlign: "left", textBaseline: "bottom" });
  pen.fillStyle = COLOURS.ink;
  const boxes = view.boxes();
  for (const [storey, [left, top]] of boxes.entries()) {
    const room = boxes[storey + 1]?.[1] === top ? boxes[storey + 1][0] - left - 4 : Infinity;
    const label = [`storey ${storey}`, `${storey}`].find((text) => pen.measureText(text).width <= room);
    Object.assign(pen, { strokeStyle: COLOURS.backdrop, lineWidth: 3 }).strokeText(
      label ?? "",
      left,
      top - 1,
    );
    pen.fillText(label ?? "", left, top - 1);
  }
}

/**
 * @param {View} view
 * @param {number[]} cells their indices
 * @param {number} share of a cell's side, where cells are large
 * @param {number} leastSide in pixels
 * @returns {[number, number, number][]} the left, top and side of a square on each that is in sight
 */
function squaresOn(view, cells, share, leastSide) {
  const least = cells.length <= FEW ? SIDE_OF_FEW : leastSide;
  const side = view.scale >= LARGE_CELL ? share * view.scale : Math.max(view.scale, least);
  return cells
    .map((index) => view.centreOf(index))
    .filter((centre) => view.shows(centre, side))
    .map(([x, y]) => [x - side / 2, y - side / 2, side]);
}

/**
 * A hollow square on each cell that closes at some time.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
export function drawClosing(pen, view) {
  const isLarge = view.scale >= LARGE_CELL;
  pen.fillStyle = `${isLarge ? COLOURS.closing : COLOURS.closed}${TINT}`;
  Object.assign(pen, { strokeStyle: COLOURS.closed, lineWidth: Math.max(1, 0.04 * view.scale) });
  for (const [left, top, side] of squaresOn(view, [...view.scene.closures.byCell.keys()], 0.8, 1)) {
    pen.fillRect(left, top, side, side);
    if (isLarge) pen.strokeRect(left, top, side, side);
  }
}

/**
 * A solid square with a bar on each cell that is closed.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {number} time on the query's clock
 */
export function drawClosed(pen, view, time) {
  const closed = [];
  for (const [index, spans] of view.scene.closures.byCell) {
    if (view.scene.closures.cover(spans, time)) closed.push(index);
  }
  const squares = squaresOn(view, closed, 0.9, SIDE_OF_CLOSED);
  pen.fillStyle = COLOURS.closed;
  for (const [left, top, side] of squares) pen.fillRect(left, top, side, side);
  if (view.scale < LARGE_CELL) return;
  pen.fillStyle = COLOURS.paper;
  for (const [left, top, side] of squares) {
    pen.fillRect(left + 0.2 * side, top + 0.42 * side, 0.6 * side, 0.16 * side);
  }
}

/**
 * An arrow for each way in which a one-way cell may be left, or a cross if there is none.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Uint8Array} ways
 */
export function drawOneWay(pen, view, ways) {
  const { cols } = view.scene;
  const stride = view.scale >= LEGIBLE ? 1 : Math.ceil(SPACING / view.scale);
  const arm = clamp(0.3 * view.scale, 5, 20);
  // For each column of squares, the last row of squares in which it got its arrows.
  const served = new Int32Array(Math.ceil(cols / stride)).fill(-1);
  pen.beginPath();
  for (const [row, first, end] of view.rowsInSight()) {
    const band = Math.floor(row / stride);
    for (let square = Math.floor(first / stride); square * stride < end; square++) {
      if (served[square] === band) continue;
      const last = Math.min((square + 1) * stride, end);
      let col = square * stride;
      while (col < last && ways[row * cols + col] === ANY_WAY) col++;
      if (col === last) continue;
      addWays(pen, view.centre([row, col]), arm, ways[row * cols + col]);
      served[square] = band;
    }
  }
  strokeRimmed(pen, Math.max(1.3, 0.15 * arm), COLOURS.ink);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} centre
 * @param {number} arm
 * @param {number} ways
 */
function addWays(pen, [x, y], arm, ways) {
  const allowed = WAYS.filter(({ bit }) => ways & bit);
  // A lone arrow has room for a tail and a larger head.
  const [tail, head] = allowed.length === 1 ? [-arm, 0.8 * arm] : [0, 0.5 * arm];
  for (const { down, right } of allowed) {
    pen.moveTo(x + tail * right, y + tail * down);
    pen.lineTo(x + arm * right, y + arm * down);
    arrowhead(pen, [x, y], [x + arm * right, y + arm * down], head);
  }
  for (const side of ways ? [] : [-arm / 2, arm / 2]) {
    pen.moveTo(x - arm / 2, y - side);
    pen.lineTo(x + arm / 2, y + side);
  }
}

/**
 * Two bars on a disc.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} centre
 * @param {number} radius
 * @param {boolean} isNow whether the traveller is waiting there, and rings it
 */
export function drawPause(pen, [x, y], radius, isNow) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (isNow) strokeRimmed(pen, radius, COLOURS.route);
  else Object.assign(pen, { lineWidth: 3, strokeStyle: COLOURS.ink }).stroke();
  Object.assign(pen, { fillStyle: COLOURS.wait }).fill();
  pen.fillStyle = COLOURS.ink;
  for (const left of [-0.42, 0.14]) pen.fillRect(x + left * radius, y - radius / 2, 0.28 * radius, radius);
}

/**
 * Writes the first few notes, each over its cell unless that would cover another.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {{cell: number, text: string}[]} notes
 */
export function drawNotes(pen, view, notes) {
  const height = 20;
  /** @type {{x: number, y: number, width: number}[]} */
  const placed = [];
  Object.assign(pen, { font: "13px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const { cell, text } of notes.slice(0, MOST_NOTES)) {
    const [[middle, level], width] = [view.centreOf(cell), pen.measureText(text).width + 12];
    if (!view.shows([middle, level], 0)) continue;
    const x = clamp(middle, width / 2 + 1, view.width - width / 2 - 1);
    const lift = 1.2 * view.radius() + 4 + height / 2;
    const y = level - lift > height / 2 ? level - lift : level + lift;
    /** @param {(typeof placed)[number]} other */
    const covers = (other) =>
      Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < height;
    if (placed.some(covers)) continue;
    placed.push({ x, y, width });
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, 4);
    Object.assign(pen, { lineWidth: 2, strokeStyle: COLOURS.ink }).stroke();
    Object.assign(pen, { fillStyle: COLOURS.paper }).fill();
    Object.assign(pen, { fillStyle: COLOURS.ink }).fillText(text, x, y);
  }
}
