// Draws links and stairs, and a route's hops along them, as src/picture/links.rs does.
import { isSameCell } from "./cells.js";
import { COLOURS } from "./colours.js";

/** @import { Point } from "./camera.js" */
/** @import { Cell } from "./cells.js" */
/** @import { Arrow, Scene } from "./scene.js" */
/** @import { View } from "./view.js" */

// An arch rises by this share of its length, up to so many pixels.
const [RISE, HIGHEST_RISE] = [0.2, 44];
const HEAD = 10;
// With more links than this, their markers keep within their cells.
const MANY_LINKS = 30;
// The corners of the markers, for a radius of 1.
const STEPS = [-3, 3, -3, 1, -1, 1, -1, -1, 1, -1, 1, -3, 3, -3, 3, 3].map((third) => 0.3 * third);
const FUNNEL = [-1.07, -0.87, 1.07, -0.87, 0, 1];

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @returns the links with an end there
 */
export function linksAt({ links }, cell) {
  return links.filter((link) => isSameCell(link.from, cell) || isSameCell(link.to, cell));
}

/**
 * Strokes the path over a white rim, so that it shows on any ground.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width
 * @param {string} colour
 */
export function strokeRimmed(pen, width, colour) {
  Object.assign(pen, { lineWidth: width + 2, strokeStyle: COLOURS.paper }).stroke();
  Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
}

/**
 * Adds two strokes to the path, which meet at `tip` on a line that comes from `behind`.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} behind
 * @param {Point} tip
 * @param {number} length
 */
export function arrowhead(pen, behind, [x, y], length) {
  const back = Math.atan2(behind[1] - y, behind[0] - x);
  for (const angle of [back - 0.55, back + 0.55]) {
    pen.moveTo(x, y);
    pen.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
  }
}

/**
 * Begins a path along the arch between two cells, which is the same from either end. Between the lower halves of
 * storeys it hangs, and so keeps off them.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Cell[]} ends
 * @param {number} clear the pixels to leave out at each end, if it is long enough
 * @returns {[Point, Point, Point]} its beginning, its control point and its end
 */
function arch(pen, view, ends, clear) {
  const [from, to] = ends.map((cell) => view.centre(cell));
  const side = ends.every((cell) => view.storeys.isLow(cell)) ? -1 : 1;
  const [right, down] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(right, down) || 1;
  const lift = 2 * side * Math.min(RISE, HIGHEST_RISE / length) * Math.sign(right || down);
  const control = [from[0] + right / 2 + lift * down, from[1] + down / 2 - lift * right];
  // The curve's blossom: a point on it if a and b are equal, else the control point of the part between them.
  /** @type {(a: number, b: number) => Point} */
  const blossom = (a, b) => {
    /** @param {number} axis */
    const along = (axis) =>
      (1 - a) * (1 - b) * from[axis] + (a + b - 2 * a * b) * control[axis] + a * b * to[axis];
    return [along(0), along(1)];
  };
  const cut = Math.min(clear / length, 1 / 3);
  const [first, middle, last] = [blossom(cut, cut), blossom(cut, 1 - cut), blossom(1 - cut, 1 - cut)];
  pen.beginPath();
  pen.moveTo(...first);
  pen.quadraticCurveTo(...middle, ...last);
  return [first, middle, last];
}

/** @param {View} view */
function radiusOfEnds(view) {
  return view.scene.links.length <= MANY_LINKS
    ? 0.9 * view.radius()
    : Math.min(view.radius(), 0.4 * view.scale);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Arrow[]} links
 */
export function drawArrows(pen, view, links) {
  for (const { from, to, isStairs } of links) {
    const [first, control, last] = arch(pen, view, [from, to], radiusOfEnds(view) + 2);
    const head = Math.min(HEAD, Math.hypot(last[0] - first[0], last[1] - first[1]));
    arrowhead(pen, control, last, head);
    if (isStairs) arrowhead(pen, control, first, head);
    strokeRimmed(pen, 2, isStairs ? COLOURS.stairs : COLOURS.link);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
export function drawEnds(pen, view) {
  const radius = radiusOfEnds(view);
  /** @type {(cell: Cell, corners: number[] | null, colour: string) => void} */
  const mark = (cell, corners, colour) => {
    const [x, y] = view.centre(cell);
    if (!view.shows([x, y], radius)) return;
    pen.fillStyle = colour;
    if (radius < 3) return pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    pen.beginPath();
    if (!corners) {
      pen.arc(x, y, 0.65 * radius, 0, 2 * Math.PI);
      return strokeRimmed(pen, 0.44 * radius, colour);
    }
    for (let at = 0; at < corners.length; at += 2) {
      pen.lineTo(x + radius * corners[at], y + radius * corners[at + 1]);
    }
    pen.closePath();
    Object.assign(pen, { lineWidth: 3, strokeStyle: COLOURS.paper }).stroke();
    pen.fill();
  };
  for (const { from, to, isStairs } of view.scene.links) {
    const colour = isStairs ? COLOURS.stairs : COLOURS.link;
    mark(to, isStairs ? STEPS : null, colour);
    mark(from, isStairs ? STEPS : FUNNEL, colour);
  }
}

/**
 * A route's move along a link, as dots on the link's arch.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Cell[]} ends
 * @param {number} width that of the route
 * @param {string} colour
 */
export function drawHop(pen, view, ends, width, colour) {
  const dot = Math.min(Math.max(0.8 * width, 5), 10);
  arch(pen, view, ends, 0);
  pen.setLineDash([0, 2 * dot]);
  strokeRimmed(pen, dot, colour);
  pen.setLineDash([]);
}
