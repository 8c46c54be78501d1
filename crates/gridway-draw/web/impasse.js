// Finds where the way closes when there is no route, from how far the traveller gets and from the engine's attempt.
import { ANY_WAY, FLOOR, indexOf, OFF_LIMITS, WALL, WAYS } from "./cells.js";
import { enteredAt } from "./progress.js";

/** @import { Numbers, Route, Scene } from "./scene.js" */

/**
 * @typedef {object} Impasse
 * @property {Stop | null} stop where the attempt fails, or the goal that cannot be entered
 * @property {number[]} closing the other cells at which the cause turns the traveller back
 * @property {number} reached how many cells are within reach
 * @property {number} end the time since the departure by which the way has closed
 */

/**
 * @typedef {object} Stop
 * @property {number} cell its index
 * @property {number} step its place in the attempt, or -1 for a goal
 * @property {number} time since the departure, when the attempt gets there
 * @property {boolean} isLate whether that loses the race with the hazard
 */

export const THREATS = ["hazard", "margin", "closed"];
export const LIMITS = ["keep_out", "avoid", "clearance"];
// The engine calls a race within this share of its times a tie, which the hazard wins.
const TIE = 1e-12;
// The same for times that were rounded to single precision.
const ROUNDED_TIE = 2e-7;
const WIDEST_TIE = 1 / 1024;

/**
 * @param {Scene} scene
 * @returns {Impasse | null}
 */
export function findImpasse(scene) {
  const reach = scene.layers.reach?.values;
  if (!reach) return null;
  let reached = 0;
  let latest = 0;
  for (let cell = 0; cell < reach.length; cell++) {
    if (reach[cell] === Infinity) continue;
    reached++;
    if (reach[cell] > latest) latest = reach[cell];
  }
  const stop = findStop(scene, reach);
  const closing = findClosing(scene, reach).filter((cell) => cell !== stop?.cell);
  const shown = stop ? [stop.cell] : closing;
  const closed = shown.reduce((last, cell) => Math.max(last, closesAt(scene, cell)), 0);
  const end = Math.max(latest, stop?.time ?? 0, closed);
  return { stop, closing, reached, end: scene.clock === "steps" ? Math.ceil(end) : end };
}

/**
 * @param {Scene} scene
 * @param {number} cell
 * @returns {number} how long after the departure the cause gets there; 0 if it is always there
 */
function closesAt({ noRoute, layers, closures, depart }, cell) {
  if (!THREATS.includes(noRoute?.cause ?? "hazard")) return 0;
  const arrival = layers.arrival?.values[cell] ?? Infinity;
  const first = Math.min(arrival, closures.nextAt(cell, depart));
  return first < Infinity ? Math.max(first - depart, 0) : 0;
}

/**
 * @param {Scene} scene
 * @param {Numbers} reach
 * @returns {Stop | null}
 */
function findStop(scene, reach) {
  const { noRoute, goals, cols } = scene;
  if (noRoute?.atGoal && goals.length) {
    return { cell: indexOf(goals[0], cols), step: -1, time: 0, isLate: false };
  }
  const attempt = noRoute?.attempt;
  if (!attempt) return null;
  const step = failingStep(scene, attempt, reach);
  const [cell, time] = [attempt.cells[step], enteredAt(attempt, step)];
  return { cell, step, time, isLate: losesRace(scene, cell, time) };
}

/**
 * @param {Scene} scene
 * @param {Route} attempt
 * @param {Numbers} reach
 */
function failingStep(scene, attempt, reach) {
  const [cells, cause] = [Array.from(attempt.cells), scene.noRoute?.cause ?? ""];
  // One who can wait may still get to a cell that is unsafe at the attempt's time.
  const isRace = THREATS.includes(cause) && !scene.layers.leaves && !scene.closures.byCell.size;
  const late = isRace ? cells.findIndex((cell, at) => losesRace(scene, cell, enteredAt(attempt, at))) : -1;
  if (late >= 0) return late;
  const beyond = cells.findIndex(
    (cell) => reach[cell] === Infinity && (cause !== "walls" || scene.kinds[cell] === WALL),
  );
  // If all its cells are within reach, it is the move off the map that fails.
  if (beyond < 0) return cells.length - 1;
  // A one-way cell can be entered; it is leaving it that fails.
  return cause === "directions" ? Math.max(beyond - 1, 0) : beyond;
}

/**
 * @param {Scene} scene
 * @param {number} cell
 * @param {number} time since the departure
 */
function losesRace({ layers: { arrival, leaves }, noRoute, depart, margin }, cell, time) {
  if (!arrival || (leaves && leaves.values[cell] <= depart + time)) return false;
  const isRounded = !arrival.exact || noRoute?.attempt?.times instanceof Float32Array;
  const needed = depart + time + margin;
  const allowance = Math.min(Math.abs(needed) * (isRounded ? ROUNDED_TIE : TIE), WIDEST_TIE);
  return needed + allowance >= arrival.values[cell];
}

/**
 * @param {Scene} scene
 * @returns {((cell: number) => boolean) | null} whether the cause explains why a cell next to the reach is out of it
 */
function blameOf({ noRoute, kinds, layers, closures, body }) {
  const cause = noRoute?.cause ?? "hazard";
  if (noRoute?.atGoal) return null;
  if (LIMITS.includes(cause)) return noRoute?.attempt ? null : (cell) => kinds[cell] === OFF_LIMITS;
  // A slope or a large body may be what keeps the traveller from a cell, which the page cannot tell.
  if (!THREATS.includes(cause) || layers.height || body > 1) return null;
  const arrival = layers.arrival?.values;
  return (cell) =>
    kinds[cell] === FLOOR && ((arrival?.[cell] ?? Infinity) < Infinity || closures.byCell.has(cell));
}

/**
 * @param {Scene} scene
 * @param {Numbers} reach
 * @returns {number[]}
 */
function findClosing(scene, reach) {
  const { cols, ways } = scene;
  const isToBlame = blameOf(scene);
  if (!isToBlame) return [];
  const [north, east, south, west] = WAYS.map(({ bit }) => bit);
  const closing = new Set();
  /** @type {(cell: number, way: number, next: number) => void} */
  const probe = (cell, way, next) => {
    if ((ways ? ways[cell] : ANY_WAY) & way && isToBlame(next)) closing.add(next);
  };
  for (const { firstRow, rows } of scene.storeys) {
    for (let row = 0; row < rows; row++) {
      for (let col = 0, cell = (firstRow + row) * cols; col < cols; col++, cell++) {
        if (reach[cell] === Infinity) continue;
        if (row > 0 && reach[cell - cols] === Infinity) probe(cell, north, cell - cols);
        if (col + 1 < cols && reach[cell + 1] === Infinity) probe(cell, east, cell + 1);
        if (row + 1 < rows && reach[cell + cols] === Infinity) probe(cell, south, cell + cols);
        if (col > 0 && reach[cell - 1] === Infinity) probe(cell, west, cell - 1);
      }
    }
  }
  return [...closing];
}
