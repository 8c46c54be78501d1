// The facts of a cell and the totals of a route, as lists of terms.
import { BLOCKED, indexOf, isSameCell, WAYS } from "./cells.js";
import { closedTimes, someOf } from "./closures.js";
import { linksAt } from "./links.js";
import { digitsOfTimes, figure, figureAt, format, reading } from "./numbers.js";
import { nameOfHazard } from "./reasons.js";
import { nameOfCell } from "./storeys.js";

/** @import { Cell } from "./cells.js" */
/** @import { Layer, Link, Route, Scene } from "./scene.js" */

/** @typedef {[term: string, value: string, meaning?: string]} Fact */

const KIND_NAMES = ["floor", "wall", "blocked", "off limits"];
const NOTHING = "–";

/**
 * @param {HTMLElement} list
 * @param {Fact[]} facts
 */
function fillList(list, facts) {
  /** @type {(name: string, textContent: string) => HTMLElement} */
  const element = (name, textContent) => Object.assign(document.createElement(name), { textContent });
  const rows = facts.flatMap(([term, value, meaning]) => [
    element("dt", term),
    element("dd", value),
    ...(meaning ? [Object.assign(element("dd", meaning), { className: "meaning" })] : []),
  ]);
  list.classList.add("facts");
  list.replaceChildren(...rows);
}

/**
 * @param {HTMLElement} list a <dl>
 * @param {Scene} scene
 * @param {Cell | null} cell without one the terms stay, so that nothing jumps
 * @param {Route | null} route for its waits
 */
export function showCell(list, scene, cell, route) {
  if (cell) return fillList(list, [...factsOfLayers(scene, cell), ...factsOfRules(scene, cell, route)]);
  fillList(
    list,
    factsOfLayers(scene, [0, 0]).map(([term, , meaning]) => [term, NOTHING, meaning]),
  );
}

/**
 * @param {HTMLElement} list a <dl>
 * @param {Scene} scene
 * @param {Route | null} route
 */
export function showTotals(list, scene, route) {
  if (!route) return fillList(list, []);
  /** @type {Fact[]} */
  const facts = [
    ["cost", figure(route.cost)],
    ["steps", figure(route.steps)],
    ["breaches", figure(route.breaches)],
  ];
  if (route.slack !== null) {
    const threats = [
      scene.layers.arrival && `the ${nameOfHazard(scene)}`,
      scene.closures.byCell.size && "a closure",
    ];
    const meaning = `The traveller's least lead over ${threats.filter(Boolean).join(" or ")}, at the ring.`;
    facts.push(["slack", figure(route.slack), meaning]);
  }
  if (route.gap !== null) facts.push(["gap", figure(route.gap), "How many cells short of a goal it stops."]);
  fillList(list, facts);
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @returns {Fact[]} those that every cell of the scene has
 */
function factsOfLayers(scene, cell) {
  const index = indexOf(cell, scene.cols);
  /** @type {(layer: Layer, ifInfinite: string, ifMinusInfinite?: string) => string} */
  const show = (layer, ifInfinite, ifMinusInfinite = NOTHING) => {
    if (Number.isFinite(layer.values[index])) return figureAt(layer, index);
    return layer.values[index] > 0 ? ifInfinite : ifMinusInfinite;
  };
  const { cost, height, arrival, leaves, leaveBy, reach } = scene.layers;
  const hazard = nameOfHazard(scene);
  /** @type {Fact[]} */
  const facts = [
    ["position", nameOfCell(scene, cell)],
    ["kind", KIND_NAMES[scene.kinds[index]]],
    ["cost", scene.kinds[index] >= BLOCKED ? "none" : show(cost, "huge")],
  ];
  if (height) facts.push(["height", show(height, "none")]);
  if (reach) facts.push(["reached at", whenReached(scene, reach, index)]);
  if (arrival) facts.push([`${hazard} arrives`, show(arrival, "never", "always there")]);
  if (arrival && leaves) {
    facts.push([`${hazard} leaves`, arrival.values[index] < Infinity ? show(leaves, "never") : NOTHING]);
  }
  if (leaveBy) {
    const meaning = "Leaving the cell then, or later, is too late to get to a goal safely.";
    facts.push(["leave by", show(leaveBy, "any time", "no way out"), meaning]);
  }
  return facts;
}

/**
 * @param {Scene} scene
 * @param {Layer} reach
 * @param {number} cell its index
 */
function whenReached(scene, { values, exact, digits }, cell) {
  if (values[cell] === Infinity) return "never";
  if (exact) return reading(scene, values[cell]);
  return `≈ ${format(scene.depart + Number(format(values[cell], digits)), digitsOfTimes(scene))}`;
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {Route | null} route
 * @returns {Fact[]} its links, ways out, closures and waits, if it has any
 */
function factsOfRules(scene, cell, route) {
  const index = indexOf(cell, scene.cols);
  /** @param {Link} link */
  const describe = ({ from, to, cost, isStairs }) => {
    const isLeft = isSameCell(from, cell);
    return `${isLeft || isStairs ? "to" : "from"} ${nameOfCell(scene, isLeft ? to : from)}, cost ${figure(cost)}`;
  };
  const links = linksAt(scene, cell);
  const ways = WAYS.filter(({ bit }) => !scene.ways || scene.ways[index] & bit).map(({ name }) => name);
  const waits = (route?.waits ?? []).filter((wait) => wait.cell === index);
  /** @type {Fact[]} */
  const facts = [
    ["stairs", someOf(links.filter((link) => link.isStairs).map(describe))],
    ["link", someOf(links.filter((link) => !link.isStairs).map(describe))],
    ["ways out", ways.length < WAYS.length ? ways.join(", ") || "none" : ""],
    ["closed", closedTimes(scene.closures, index)],
    ["wait", someOf(waits.map((wait) => `${figure(wait.duration)} from ${reading(scene, wait.from)}`))],
  ];
  return facts.filter(([, value]) => value);
}
