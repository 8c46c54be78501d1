// All that the user has made: a map, its ends and the rules.
import { ANY_WAY, BLOCKED, cellOf, FLOOR, indexOf, WALL } from "../../crates/gridway-draw/web/cells.js";

/** @import { Cell } from "../../crates/gridway-draw/web/cells.js" */
/** @import { Rules } from "./rules.js" */
/**
 * Its layers are changed in place, and all else is replaced.
 * @typedef {object} Puzzle
 * @property {string} title
 * @property {string} story what it is about, or how it was read
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} kinds
 * @property {Float64Array} costs
 * @property {Uint8Array} ways
 * @property {Uint8Array} fires 1 where one starts
 * @property {Cell[]} starts
 * @property {Cell[]} goals none if the goal is the edge
 * @property {Rules} rules
 */

const [MOST_CELLS, LONGEST_SIDE] = [2048 * 2048, 16384];
export const LAYERS = /** @type {const} */ (["kinds", "costs", "ways", "fires"]);
/** The symbols of one-way cells, by their way out. */
export const ARROWS = new Map([
  [1, ">"],
  [2, "v"],
  [4, "<"],
  [8, "^"],
]);

/**
 * @param {number} rows
 * @param {number} cols
 */
export function checkShape(rows, cols) {
  const isSide = (/** @type {number} */ side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  if (isSide(rows) && isSide(cols) && rows * cols <= MOST_CELLS) return;
  throw new Error(
    `a map of ${rows} x ${cols} does not fit; the playground holds from 1 to 2048 x 2048 cells, and the command more`,
  );
}

/**
 * All floor, from corner to corner.
 * @param {number} rows
 * @param {number} cols
 * @returns {Puzzle}
 */
export function blank(rows, cols) {
  checkShape(rows, cols);
  const count = rows * cols;
  return {
    title: "Your own map",
    story: "",
    rows,
    cols,
    kinds: new Uint8Array(count),
    costs: new Float64Array(count).fill(1),
    ways: new Uint8Array(count).fill(ANY_WAY),
    fires: new Uint8Array(count),
    starts: [[0, 0]],
    goals: [[rows - 1, cols - 1]],
    rules: {},
  };
}

/**
 * @param {Pick<Puzzle, "fires" | "cols">} puzzle
 * @returns {Cell[]}
 */
export function fireCells({ fires, cols }) {
  const cells = [];
  for (let at = fires.indexOf(1); at >= 0; at = fires.indexOf(1, at + 1)) cells.push(cellOf(at, cols));
  return cells;
}

/**
 * Gives a map a start on floor, and a goal that is not blocked, where its file left them to the corners.
 * @param {Puzzle} puzzle
 * @returns {string[]} what it did
 */
export function mendEnds(puzzle) {
  const { kinds, cols } = puzzle;
  const kindAt = (/** @type {Cell} */ cell) => kinds[indexOf(cell, cols)];
  const notes = [];
  if (!kinds.includes(FLOOR)) throw new Error("the map has no floor to start on");
  if (!puzzle.starts.length || puzzle.starts.some((cell) => kindAt(cell) !== FLOOR)) {
    puzzle.starts = [cellOf(kinds.indexOf(FLOOR), cols)];
    notes.push("the start is on the first floor cell");
  }
  const [goal, ...others] = puzzle.goals;
  const isCorner = goal && !others.length && indexOf(goal, cols) === kinds.length - 1;
  // A wall there may be the problem's own point, unless the start's corner was no floor either.
  if (isCorner && (kindAt(goal) === BLOCKED || (kindAt(goal) === WALL && notes.length))) {
    puzzle.goals = [cellOf(kinds.lastIndexOf(FLOOR), cols)];
    notes.push("the goal is on the last floor cell");
  }
  return notes;
}
