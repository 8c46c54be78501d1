// Numbers as the page writes them.

/** @import { Layer, Scene } from "./scene.js" */

// Sums that differ by this share of their size are equal on paper.
const EQUAL_ON_PAPER = 1e-12;
const [DIGITS, DIGITS_OF_LATE_TIMES] = [6, 9];

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

/**
 * Rounds without saying so, for scales. With the usual digits or more, a whole number keeps all of its own.
 * @param {number} value
 */
export function format(value, digits = DIGITS) {
  return String(Number.isInteger(value) && digits >= DIGITS ? value : Number(value.toPrecision(digits)));
}

/**
 * The same, with ≈ if that has rounded it.
 * @param {number} value
 */
export function figure(value, digits = DIGITS) {
  const text = format(value, digits);
  return Math.abs(Number(text) - value) > EQUAL_ON_PAPER * Math.abs(value) ? `≈ ${text}` : text;
}

/**
 * @param {Layer} layer
 * @param {number} cell its index
 */
export function figureAt({ values, exact, digits }, cell) {
  return exact ? figure(values[cell], digits) : `≈ ${format(values[cell], digits)}`;
}

/**
 * After a late departure or a long wait, the usual digits would not tell one step from the next.
 * @param {Scene} scene
 */
export function digitsOfTimes(scene) {
  return scene.depart || scene.tracks ? DIGITS_OF_LATE_TIMES : DIGITS;
}

/**
 * @param {Scene} scene
 * @param {number} time since the departure
 * @returns {string} what the query's clock reads then
 */
export function reading(scene, time) {
  return figure(scene.depart + time, digitsOfTimes(scene));
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many) {
  return `${count} ${count === 1 ? one : many}`;
}
