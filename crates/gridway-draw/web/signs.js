// Draws the storeys' labels, one-way cells, closures and waits, as the pictures do.
import { COLOURS } from "./colours.js";
import { ANY_WAY, format, WAYS } from "./data.js";
import { arrowhead, strokeRimmed } from "./links.js";

/** @typedef {import("./storeys.js").Point} Point */
/** @typedef {import("./view.js").View} View */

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
  pen.fillStyle = COLOURS.goal;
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
    .map((index) => view.centre(view.cellOf(index)))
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
  for (const [left, top, side] of squaresOn(view, [...view.closures.byCell.keys()], 0.8, 1)) {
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
  for (const [index, spans] of view.closures.byCell) {
    if (view.closures.cover(spans, time)) closed.push(index);
  }
  const squares = squaresOn(view, closed, 0.9, SIDE_OF_CLOSED);
  pen.fillStyle = COLOURS.closed;
  for (const [left, top, side] of squares) pen.fillRect(left, top, side, side);
  if (view.scale < LARGE_CELL) return;
  pen.fillStyle = "#fff";
  for (const [left, top, side] of squares) {
    pen.fillRect(left + 0.2 * side, top + 0.42 * side, 0.6 * side, 0.16 * side);
  }
}

/**
 * An arrow for each way in which a one-way cell may be left, or a cross if there is none.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
export function drawOneWay(pen, view) {
  const { ways, cols } = view.scene;
  const stride = view.scale >= LEGIBLE ? 1 : Math.ceil(SPACING / view.scale);
  const arm = Math.min(Math.max(0.3 * view.scale, 5), 20);
  const squares = new Set();
  pen.beginPath();
  for (const [row, first, end] of view.rowsInSight()) {
    for (let col = first; col < end; col++) {
      if (ways[row * cols + col] === ANY_WAY) continue;
      const square = Math.floor(row / stride) * cols + Math.floor(col / stride);
      if (!squares.has(square)) addWays(pen, view.centre([row, col]), arm, ways[row * cols + col]);
      squares.add(square);
    }
  }
  strokeRimmed(pen, Math.max(1.3, 0.15 * arm), COLOURS.goal);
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
  else Object.assign(pen, { lineWidth: 3, strokeStyle: COLOURS.goal }).stroke();
  Object.assign(pen, { fillStyle: COLOURS.wait }).fill();
  pen.fillStyle = COLOURS.goal;
  for (const left of [-0.42, 0.14]) pen.fillRect(x + left * radius, y - radius / 2, 0.28 * radius, radius);
}

/**
 * Says how long the longest waits are, over each unless that would cover another.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {import("./data.js").Wait[]} waits
 */
export function drawNotes(pen, view, waits) {
  const height = 18;
  const placed = [];
  Object.assign(pen, { font: "13px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const wait of waits.toSorted((a, b) => b.duration - a.duration).slice(0, MOST_NOTES)) {
    const text = `wait ${format(wait.duration)}`;
    const [[middle, below], width] = [view.centre(view.cellOf(wait.cell)), pen.measureText(text).width + 10];
    if (!view.shows([middle, below], 0)) continue;
    const x = Math.min(Math.max(middle, width / 2), view.canvas.clientWidth - width / 2);
    const y = Math.max(below - view.radius() - 4 - height / 2, height / 2);
    const covers = (other) =>
      Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < height;
    if (placed.some(covers)) continue;
    placed.push({ x, y, width });
    pen.beginPath();
    pen.rect(x - width / 2, y - height / 2, width, height);
    Object.assign(pen, { lineWidth: 2, strokeStyle: COLOURS.goal }).stroke();
    Object.assign(pen, { fillStyle: "#fff" }).fill();
    Object.assign(pen, { fillStyle: COLOURS.goal }).fillText(text, x, y);
  }
}
