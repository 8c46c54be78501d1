// Where a route's traveller is at a time, which counts from the departure.

/** @import { Route, Wait } from "./scene.js" */

/**
 * @param {Route} route
 * @param {number} index a place in its cells
 */
export function enteredAt(route, index) {
  return route.times ? route.times[index] : index;
}

/**
 * @param {Route} route
 * @param {number} time
 * @returns {number} how many of its cells have been entered, and at least the first
 */
export function walkedBy(route, time) {
  if (time >= route.end) return route.cells.length;
  let [walked, most] = [1, route.cells.length];
  while (walked < most) {
    const middle = (walked + most) >> 1;
    if (enteredAt(route, middle) <= time) walked = middle + 1;
    else most = middle;
  }
  return walked;
}

/**
 * @param {Route | null} route
 * @param {number} time
 * @returns {Wait | undefined}
 */
export function waitAt(route, time) {
  return route?.waits.find((wait) => wait.from <= time && time < wait.from + wait.duration);
}
