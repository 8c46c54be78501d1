// Draws routes, the traveller and what happens on the way, or else where the way closes.
import { cellOf, indexOf, WALL } from "./cells.js";
import { COLOURS } from "./colours.js";
import { drawHop, strokeRimmed } from "./links.js";
import { drawExit, MARKERS, markAll } from "./marks.js";
import { clamp, figure, figureAt, reading } from "./numbers.js";
import { waitAt, walkedBy } from "./progress.js";
import { nameOfHazard } from "./reasons.js";
import { drawNotes, drawPause } from "./signs.js";

/** @import { Point } from "./camera.js" */
/** @import { Impasse } from "./impasse.js" */
/** @import { Route } from "./scene.js" */
/** @import { View } from "./view.js" */

// Long paths are slow to stroke, so one of more cells than LONG keeps only points that are SPARSE pixels apart.
const [LONG, SPARSE] = [20000, 3];
// In radii of a marker: what lies under another marker, and the ring round the tightest point.
const [UNDER_A_MARK, RING] = [1.5, 1.85];
// The largest radius of the exit's marker, which must fit the padding round the map, and its distance from the edge.
const [LARGEST_EXIT, EXIT_GAP] = [14, 4];
// On a narrower canvas the note on a lost race would hide too much of the map.
const ROOM_FOR_A_NOTE = 600;

/** @param {View} view */
function widthOfRoutes(view) {
  return clamp(0.3 * view.scale, 2.5, 18);
}

/** @param {View} view */
function radiusOfExits(view) {
  return Math.min(1.3 * view.radius(), LARGEST_EXIT);
}

/**
 * @param {View} view
 * @param {Route} route
 * @returns {Point} just off the map if it leaves that, and else its last cell
 */
function endOf(view, { cells, exit }) {
  const [x, y] = view.centreOf(cells[cells.length - 1]);
  if (!exit) return [x, y];
  const [down, right] = exit;
  const toEdge = down + right > 0 ? view.scene.body - 0.5 : 0.5;
  const beyond = toEdge * view.scale + EXIT_GAP + radiusOfExits(view);
  if (!view.shows([x, y], 0)) return [x + right * beyond, y + down * beyond];
  // The map may have been fitted before it had an exit, and left no room for one.
  /** @type {(along: number, way: number, room: number) => number} */
  const moved = (along, way, room) =>
    way ? clamp(along + way * beyond, radiusOfExits(view), room - radiusOfExits(view)) : along;
  return [moved(x, right, view.width), moved(y, down, view.height)];
}

/**
 * Begins a path along part of a route, less the points that are out of sight or very near the one before.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 * @param {number} from a place in its cells
 * @param {number} to that after the last; one more than it has cells includes the move off the map
 */
function follow(pen, view, route, from, to) {
  const { cells, hops } = route;
  // A knight's move can come into sight from two cells away.
  const edge = 2 * view.scale + widthOfRoutes(view);
  const [apart, end] = [to - from > LONG ? SPARSE : 1, Math.min(to, cells.length)];
  let last = null;
  pen.beginPath();
  for (let index = from; index < end; index++) {
    const point = view.centreOf(cells[index]);
    if (hops.has(index - 1)) last = null;
    if (!view.shows(point, edge)) last = null;
    else if (
      !last ||
      index === end - 1 ||
      Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) >= apart
    ) {
      pen[last ? "lineTo" : "moveTo"](...point);
      last = point;
    }
  }
  if (last && to > end) pen.lineTo(...endOf(view, route));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 * @param {[number, number]} part as `follow` takes it
 * @param {string} colour
 */
function drawHops(pen, view, { cells, hops }, [from, to], colour) {
  for (const step of hops.keys()) {
    const ends = [step, step + 1].map((index) => cellOf(cells[index], view.scene.cols));
    if (step >= from && step + 1 < to) drawHop(pen, view, ends, widthOfRoutes(view), colour);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 * @param {[number, number]} part as `follow` takes it
 * @param {string} colour
 */
function trace(pen, view, route, part, colour, width = widthOfRoutes(view)) {
  follow(pen, view, route, ...part);
  Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
  drawHops(pen, view, route, part, colour);
}

/**
 * @param {Route} route
 * @param {number} time
 * @returns {[number, number]}
 */
function partWalked(route, time) {
  return [0, walkedBy(route, time) + (route.exit && time >= route.end ? 1 : 0)];
}

/**
 * The chosen route, paler where it is still ahead, over those of any other starts.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
export function drawLines(pen, view) {
  const { scene, route, time } = view;
  const crowd = scene.stranded ? scene.routes : [];
  for (const one of crowd)
    trace(pen, view, one, partWalked(one, time), COLOURS.paper, widthOfRoutes(view) + 2);
  for (const one of crowd) trace(pen, view, one, partWalked(one, time), COLOURS.route);
  if (!route) return;
  const walked = partWalked(route, time);
  trace(pen, view, route, [walked[1] - 1, partWalked(route, Infinity)[1]], COLOURS.ahead);
  trace(pen, view, route, walked, scene.stranded ? COLOURS.ink : COLOURS.route);
  drawWaypoints(pen, view, route);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 */
function drawWaypoints(pen, view, { waypoints, cells, hops }) {
  const indices = waypoints.map((cell) => indexOf(cell, view.scene.cols));
  const taken = new Set([...hops].map(([step, entered]) => `${cells[step]} ${entered}`));
  const points = waypoints.map((cell) => view.centre(cell));
  Object.assign(pen, { lineWidth: 2, strokeStyle: COLOURS.ink, fillStyle: COLOURS.ink }).beginPath();
  for (const [at, [x, y]] of points.entries()) {
    pen[taken.has(`${indices[at - 1]} ${indices[at]}`) ? "moveTo" : "lineTo"](x, y);
  }
  pen.stroke();
  for (const [x, y] of points) {
    pen.beginPath();
    pen.arc(x, y, 4, 0, 2 * Math.PI);
    pen.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 */
export function drawTraveller(pen, view, route) {
  const { scene, scale, time } = view;
  const here = route.cells[walkedBy(route, time) - 1];
  const [x, y] = view.centreOf(here);
  const hasLeft = route.exit !== null && time >= route.end;
  if (route.exit) {
    drawExit(
      pen,
      endOf(view, route),
      radiusOfExits(view),
      route.exit,
      hasLeft ? COLOURS.route : COLOURS.ahead,
    );
  }
  if (hasLeft) return;
  if (scene.body > 1) {
    Object.assign(pen, { lineWidth: 2, strokeStyle: COLOURS.route });
    pen.strokeRect(x - scale / 2, y - scale / 2, scene.body * scale, scene.body * scale);
  }
  const marked = [scene.starts, scene.goals, scene.fires];
  const isCovered =
    scene.kinds[here] === WALL ||
    marked.some((cells) => cells.some((cell) => indexOf(cell, scene.cols) === here));
  MARKERS.traveller(pen, [x, y], view.radius() * (isCovered ? UNDER_A_MARK : 1));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route | null} route
 */
export function drawBreaches(pen, view, route) {
  if (!route?.breaches) return;
  const { cells, exit } = route;
  const walls = [];
  for (let index = 0; index < cells.length; index++) {
    if (view.scene.kinds[cells[index]] === WALL) walls.push(view.centreOf(cells[index]));
  }
  markAll(pen, view, walls, MARKERS.breach, COLOURS.breach);
  const last = cells[cells.length - 1];
  if (!exit && view.scene.kinds[last] === WALL) {
    MARKERS.breach(pen, view.centreOf(last), UNDER_A_MARK * view.radius());
  }
}

/**
 * The tightest point and the waits. Their notes come at the end, as they would hide what is being waited for.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 */
export function drawEvents(pen, view, route) {
  const [now, radius] = [waitAt(route, view.time), view.radius()];
  if (route.tightest) MARKERS.tightest(pen, view.centre(route.tightest), RING * radius);
  for (const wait of route.waits) drawPause(pen, view.centreOf(wait.cell), 0.6 * radius, false);
  if (now) drawPause(pen, view.centreOf(now.cell), 0.9 * radius, true);
  if (view.time < route.end) return;
  const longest = route.waits.toSorted((a, b) => b.duration - a.duration);
  drawNotes(
    pen,
    view,
    longest.map(({ cell, duration }) => ({ cell, text: `wait ${figure(duration)}` })),
  );
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} attempt
 */
export function drawAttempt(pen, view, attempt) {
  const [whole, width] = [partWalked(attempt, Infinity), clamp(0.14 * view.scale, 2, 6)];
  follow(pen, view, attempt, ...whole);
  pen.setLineDash([1.5 * width, 2.5 * width]);
  strokeRimmed(pen, width, COLOURS.ink);
  pen.setLineDash([]);
  drawHops(pen, view, attempt, whole, COLOURS.ink);
  if (attempt.exit) drawExit(pen, endOf(view, attempt), radiusOfExits(view), attempt.exit, COLOURS.ink);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Impasse} impasse
 */
export function drawImpasse(pen, view, { stop, closing }) {
  const { scene } = view;
  const points = closing.map((cell) => view.centreOf(cell));
  markAll(pen, view, points, MARKERS.cross, COLOURS.stranded, clamp(0.25 * view.scale, 4, 14));
  if (!stop) return;
  const [[x, y], radius] = [view.centreOf(stop.cell), view.radius()];
  // It stands aside from a start, a goal or a one-way cell's arrows, which are the reason.
  const isAside =
    stop.step <= 0 ||
    stop.step + 1 === scene.noRoute?.attempt?.cells.length ||
    scene.noRoute?.cause === "directions";
  if (isAside) MARKERS.stop(pen, [x + radius, y + radius], 0.85 * radius);
  else MARKERS.stop(pen, [x, y], 1.15 * radius);
  const { arrival } = scene.layers;
  if (!stop.isLate || !arrival || arrival.values[stop.cell] === -Infinity) return;
  if (view.width < ROOM_FOR_A_NOTE) return;
  const text = `traveller at ${reading(scene, stop.time)}, ${nameOfHazard(scene)} at ${figureAt(arrival, stop.cell)}`;
  drawNotes(pen, view, [{ cell: stop.cell, text }]);
}
