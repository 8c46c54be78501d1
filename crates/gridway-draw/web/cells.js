// Cells: their kinds, their ways out, and their indices in reading order.

/** @typedef {[number, number]} Cell a row and column of the one grid that holds all storeys */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Rectangle of cells; all four sides are included */

export const [FLOOR, WALL, BLOCKED, OFF_LIMITS] = [0, 1, 2, 3];
// What pads a storey that is narrower than the widest.
export const NOWHERE = 4;

// The ways out of a one-way cell, as they are summed.
export const ANY_WAY = 15;
export const WAYS = [
  { bit: 8, name: "north", down: -1, right: 0 },
  { bit: 1, name: "east", down: 0, right: 1 },
  { bit: 2, name: "south", down: 1, right: 0 },
  { bit: 4, name: "west", down: 0, right: -1 },
];

/**
 * @param {number} index
 * @param {number} cols
 * @returns {Cell}
 */
export function cellOf(index, cols) {
  return [Math.floor(index / cols), index % cols];
}

/**
 * @param {Cell} cell
 * @param {number} cols
 */
export function indexOf([row, col], cols) {
  return row * cols + col;
}

/**
 * @param {Cell | null} one
 * @param {Cell | null} other
 */
export function isSameCell(one, other) {
  return one?.[0] === other?.[0] && one?.[1] === other?.[1];
}

/**
 * A plain loop, as `some` takes ten times as long over a million cells.
 * @param {Uint8Array} ways
 */
export function hasOneWay(ways) {
  for (let cell = 0; cell < ways.length; cell++) {
    if (ways[cell] !== ANY_WAY) return true;
  }
  return false;
}
