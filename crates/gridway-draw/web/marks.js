// The markers, which the map and its legend share. They differ in shape as well as in colour.
import { COLOURS } from "./colours.js";
import { arrowhead, strokeRimmed } from "./links.js";

/** @import { Camera, Point } from "./camera.js" */
/** @import { Cell } from "./cells.js" */

/** @typedef {(pen: CanvasRenderingContext2D, centre: Point, radius: number) => void} Marker */

// More marks of a kind than this are a region, and keep within their cells.
const MOST_MARKERS = 200;
// Below this radius a shape cannot be made out, and a square of its colour is quicker.
const SMALLEST_SHAPE = 3;
// The radii of a star's points and of the corners between them.
const STAR = [1.25, 0.58];

/**
 * Begins a path round a regular polygon, with a corner at the top.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} centre
 * @param {number[]} radii taken in turn
 * @param {number} corners
 */
function polygon(pen, [x, y], radii, corners) {
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const [angle, radius] = [(2 * Math.PI * corner) / corners, radii[corner % radii.length]];
    pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  }
  pen.closePath();
}

/**
 * @param {number} corners
 * @param {string} colour
 * @returns {Marker}
 */
function solid(corners, colour) {
  return (pen, centre, radius) => {
    polygon(pen, centre, [radius], corners);
    Object.assign(pen, { lineWidth: 3, strokeStyle: COLOURS.paper, fillStyle: colour }).stroke();
    pen.fill();
  };
}

/**
 * Begins a path of two strokes that cross.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} centre
 * @param {number} arm
 */
function saltire(pen, [x, y], arm) {
  pen.beginPath();
  for (const side of [-arm, arm]) {
    pen.moveTo(x - arm, y - side);
    pen.lineTo(x + arm, y + side);
  }
}

// The corners of a polygon that passes for a circle.
const ROUND = 32;

/** @satisfies {Record<string, Marker>} */
export const MARKERS = {
  start: solid(ROUND, COLOURS.start),
  traveller: solid(ROUND, COLOURS.route),
  source: solid(3, COLOURS.source),
  breach: solid(4, COLOURS.breach),
  goal(pen, centre, radius) {
    polygon(
      pen,
      centre,
      STAR.map((share) => share * radius),
      10,
    );
    strokeRimmed(pen, Math.max(2.5, 0.2 * radius), COLOURS.ink);
    Object.assign(pen, { fillStyle: COLOURS.goal }).fill();
  },
  tightest(pen, centre, radius) {
    polygon(pen, centre, [radius], ROUND);
    strokeRimmed(pen, 2.5, COLOURS.ink);
  },
  cross(pen, centre, radius) {
    saltire(pen, centre, 0.8 * radius);
    strokeRimmed(pen, 0.48 * radius, COLOURS.stranded);
  },
  stop(pen, centre, radius) {
    solid(ROUND, COLOURS.stranded)(pen, centre, radius);
    saltire(pen, centre, 0.4 * radius);
    Object.assign(pen, { lineWidth: 0.26 * radius, strokeStyle: COLOURS.paper }).stroke();
  },
};

/**
 * The traveller off the map: a disc with an arrow that points away from it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} centre
 * @param {number} radius
 * @param {[number, number]} way the change of row and column
 * @param {string} colour
 */
export function drawExit(pen, [x, y], radius, [down, right], colour) {
  solid(ROUND, colour)(pen, [x, y], radius);
  const arm = 0.55 * radius;
  pen.beginPath();
  pen.moveTo(x - arm * right, y - arm * down);
  pen.lineTo(x + arm * right, y + arm * down);
  arrowhead(pen, [x, y], [x + arm * right, y + arm * down], 1.1 * arm);
  Object.assign(pen, { lineWidth: 0.22 * radius, strokeStyle: COLOURS.paper }).stroke();
}

/**
 * Puts a marker on each point that is in sight.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} view
 * @param {Point[]} points
 * @param {Marker} marker
 * @param {string} colour for where they are too many and too small for their shape
 */
export function markAll(pen, view, points, marker, colour, radius = view.radius()) {
  const size = points.length > MOST_MARKERS ? Math.min(radius, 0.35 * view.scale) : radius;
  const side = Math.max(view.scale, 2);
  pen.fillStyle = colour;
  for (const point of points) {
    if (!view.shows(point, 2 * size)) continue;
    if (size >= SMALLEST_SHAPE) marker(pen, point, size);
    else pen.fillRect(point[0] - side / 2, point[1] - side / 2, side, side);
  }
}

/**
 * The sources, starts and goals.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} view
 */
export function drawMarks(pen, view) {
  const { fires, goals, starts, stranded } = view.scene;
  /** @param {Cell[]} cells */
  const centres = (cells) => cells.map((cell) => view.centre(cell));
  markAll(pen, view, centres(fires), MARKERS.source, COLOURS.source);
  markAll(pen, view, centres(starts), MARKERS.start, COLOURS.start);
  markAll(pen, view, centres(goals), MARKERS.goal, COLOURS.goal);
  markAll(pen, view, centres(stranded ?? []), MARKERS.cross, COLOURS.stranded);
}
