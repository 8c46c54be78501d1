// What the side panel says of links, one-way cells, closures and waits.
import { COLOURS } from "./colours.js";
import { format, linksAt, WAYS } from "./data.js";

/** @typedef {import("./view.js").View} View */

const MOST_LISTED = 4;

/**
 * @param {string[]} items
 * @returns {string}
 */
function someOf(items) {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...more].join("; ");
}

/**
 * @param {[number, number]} span
 * @returns {string}
 */
function closedSpan([from, until]) {
  if (from === -Infinity) return until === Infinity ? "always" : `until ${format(until, 9)}`;
  return until === Infinity ? `from ${format(from, 9)}` : `${format(from, 9)} to ${format(until, 9)}`;
}

/**
 * @param {View} view
 * @param {import("./storeys.js").Cell} cell
 * @param {{waits: import("./data.js").Wait[]} | undefined} route
 * @returns {[string, string][]} terms and values, for those that the cell has
 */
export function factsOfRules({ scene, storeys, closures }, cell, route) {
  const index = cell[0] * scene.cols + cell[1];
  const describe = ({ from, to, cost, isStairs }) => {
    const isLeft = from[0] === cell[0] && from[1] === cell[1];
    return `${isLeft || isStairs ? "to" : "from"} ${storeys.name(isLeft ? to : from)}, cost ${format(cost)}`;
  };
  const links = linksAt(scene, cell);
  const ways = WAYS.filter(({ bit }) => !scene.ways || scene.ways[index] & bit).map(({ name }) => name);
  const closed = someOf((closures.byCell.get(index) ?? []).map(closedSpan));
  const waits = (route?.waits ?? []).filter((wait) => wait.cell === index);
  /** @type {[string, string][]} */
  const facts = [
    ["stairs", someOf(links.filter((link) => link.isStairs).map(describe))],
    ["link", someOf(links.filter((link) => !link.isStairs).map(describe))],
    ["ways out", ways.length < WAYS.length ? ways.join(", ") || "none" : ""],
    ["closed", closed && closures.period ? `${closed}, every ${format(closures.period)}` : closed],
    [
      "wait",
      someOf(waits.map((wait) => `${format(wait.duration)} from ${format(scene.depart + wait.from, 9)}`)),
    ],
  ];
  return facts.filter(([, value]) => value);
}

/**
 * @param {View} view
 * @returns {[unknown, string, string, string][]} whether each entry applies, and its symbol, colour and label
 */
export function keysOfRules({ scene, closures }) {
  const closes = closures.period ? `closes every ${format(closures.period, 4)}` : "closes at some time";
  const stays = [...new Set(scene.rules.stayRange)].map((stay) => format(stay, 4)).join(" to ");
  const hasLink = scene.links.some((link) => !link.isStairs);
  return [
    [stays, "", COLOURS.floor, `hazard leaves after ${stays}`],
    [scene.links.some((link) => link.isStairs), "▟↔▟", COLOURS.stairs, "stairs"],
    [hasLink, "▼→○", COLOURS.link, "one-way link"],
    [scene.routes.some((route) => route.hops.size), "•••", COLOURS.route, "route by a link"],
    [scene.ways, "→", COLOURS.goal, "one-way cell"],
    [scene.ways?.includes(0), "×", COLOURS.goal, "cannot be left"],
    [closures.byCell.size, "□", COLOURS.closed, closes],
    [closures.byCell.size, "", COLOURS.closed, "closed now"],
    [scene.routes.some((route) => route.waits.length), "‖", COLOURS.goal, "wait"],
  ];
}
