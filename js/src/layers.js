// Layers: a number for each cell, as rows or as one flat array in reading order.
import { isList, show, wrong } from "./values.js";

/** @import { Shape } from "./index.d.ts" */

const EVERY_WAY = 15;

/**
 * @param {unknown} value
 * @returns {Shape | null} its rows and columns, if it is given as rows
 */
export function shapeOf(value) {
  return isList(value) && isList(value[0]) ? [value.length, value[0].length] : null;
}

/**
 * Calls `take` with each run of the layer, which holds only numbers, booleans and nulls, and where that begins.
 * @param {string} name
 * @param {unknown} value
 * @param {Shape} shape
 * @param {(run: ArrayLike<any>, first: number) => void} take
 */
function eachRun(name, value, [rows, cols], take) {
  if (!isList(value)) throw wrong(name, "an array of rows, or a flat array in reading order", value);
  const isNested = isList(value[0]);
  if (value.length !== (isNested ? rows : rows * cols)) {
    const unit = isNested ? "rows" : "values";
    throw new RangeError(`${name} has ${value.length} ${unit}, but the grid is ${rows} x ${cols}`);
  }
  for (let row = 0; row < (isNested ? rows : 1); row++) {
    const run = isNested ? value[row] : value;
    if (!isList(run)) throw wrong(`row ${row} of ${name}`, "an array", run);
    if (isNested && run.length !== cols) {
      throw new RangeError(
        `row ${row} of ${name} has ${run.length} values, but the grid has ${cols} columns`,
      );
    }
    // All of a typed array is like its first value.
    for (let at = 0, end = Array.isArray(run) ? run.length : 1; at < end; at++) {
      if (typeof run[at] === "number" || typeof run[at] === "boolean" || run[at] === null) continue;
      throw new TypeError(
        `${name} must hold numbers, but has ${show(run[at])} at ${where(row * cols + at, cols)}`,
      );
    }
    take(run, row * cols);
  }
}

/**
 * @param {number} index in reading order
 * @param {number} cols
 */
function where(index, cols) {
  return `(${Math.floor(index / cols)}, ${index % cols})`;
}

/**
 * A copy in reading order. Null is no-data, for a cell or a whole storey, and becomes NaN.
 * @param {string} name
 * @param {unknown} value
 * @param {Shape} shape
 */
export function floats(name, value, shape) {
  const values = new Float64Array(shape[0] * shape[1]);
  if (value === null) return values.fill(Number.NaN);
  eachRun(name, value, shape, (run, first) => {
    if (!Array.isArray(run)) values.set(run, first);
    else for (let at = 0; at < run.length; at++) values[first + at] = run[at] ?? Number.NaN;
  });
  return values;
}

/**
 * Writes `code` into `codes` where the layer is true or not 0.
 * @param {string} name
 * @param {unknown} value
 * @param {Shape} shape
 * @param {Uint8Array} codes
 * @param {number} code
 */
export function mark(name, value, shape, codes, code) {
  eachRun(name, value, shape, (run, first) => {
    for (let at = 0; at < run.length; at++) {
      if (run[at]) codes[first + at] = code;
      else if (run[at] !== 0 && run[at] !== false) {
        throw new TypeError(
          `${name} has ${run[at]} at ${where(first + at, shape[1])}, which is neither true nor false`,
        );
      }
    }
  });
}

/**
 * The ways out of each cell. No-data is every way.
 * @param {string} name
 * @param {unknown} value
 * @param {Shape} shape
 */
export function ways(name, value, shape) {
  const sums = new Uint8Array(shape[0] * shape[1]).fill(EVERY_WAY);
  if (value === null) return sums;
  eachRun(name, value, shape, (run, first) => {
    for (let at = 0; at < run.length; at++) {
      const sum = run[at];
      if ((sum & EVERY_WAY) === sum) sums[first + at] = sum;
      else if (sum !== null && !Number.isNaN(sum)) {
        const meaning = "a sum of 1 for east, 2 for south, 4 for west and 8 for north";
        throw wrong(`${name} at ${where(first + at, shape[1])}`, `from 0 to ${EVERY_WAY}, ${meaning}`, sum);
      }
    }
  });
  return sums;
}
