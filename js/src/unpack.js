// Reads what the crate's packing.rs packed, in the same order.
import { tidy } from "./placement.js";

/** @import { Route } from "./index.d.ts" */
/** @import { Layout } from "./layout.js" */
/** @import { Placement } from "./placement.js" */

// That of the command's JSON.
const FORMAT = 1;

export class Unpacker {
  /**
   * @param {Float64Array} numbers
   * @param {Layout} layout
   * @param {Placement[] | null} placements of the storeys, if all have one
   */
  constructor(numbers, layout, placements) {
    this.numbers = numbers;
    this.layout = layout;
    this.placements = placements;
    this.at = 0;
  }

  next() {
    return this.numbers[this.at++];
  }

  optional() {
    const number = this.next();
    return Number.isNaN(number) ? null : number;
  }

  flag() {
    return this.next() === 1;
  }

  /**
   * @template T
   * @param {() => T} item
   * @returns {T[] | null} null if the list does not apply
   */
  list(item) {
    const length = this.optional();
    return length === null ? null : Array.from({ length }, item);
  }

  /** A loop of its own, as a path takes most of the time that JavaScript spends on a route. */
  positions() {
    const { numbers, layout } = this;
    const count = this.optional();
    if (count === null) return null;
    /** @type {number[][]} */
    const positions = [];
    let at = this.at;
    for (const end = at + 2 * count; at < end; at += 2) {
      positions.push(layout.position(numbers[at] | 0, numbers[at + 1] | 0));
    }
    this.at = at;
    return positions;
  }

  position() {
    return this.positions()?.[0] ?? null;
  }

  /** @returns {Route<any> | null} */
  route() {
    if (!this.flag()) return null;
    /** @type {Route<number[]>} */
    const route = {
      format: FORMAT,
      found: true,
      cost: this.next(),
      steps: this.next(),
      breaches: this.next(),
      slack: this.optional(),
      path: this.positions() ?? [],
      exits: this.flag(),
      breached: this.positions() ?? [],
      length: this.next(),
    };
    const [reached, gap] = [this.flag(), this.optional()];
    if (gap !== null) Object.assign(route, { reached, gap });
    const [start, goal] = [this.position(), this.position()];
    if (start) route.snapped_start = start;
    if (goal) route.snapped_goal = goal;
    const waypoints = this.positions();
    if (waypoints) route.waypoints = waypoints;
    const links = this.list(() => this.next());
    if (links) route.links = links;
    const waits = this.list(() => /** @type {[number, number]} */ ([this.next(), this.next()]));
    if (waits) route.waits = waits;
    const times = this.list(() => this.next());
    if (times) route.times = times;
    if (this.placements) addCoordinates(route, this.placements);
    return route;
  }
}

/**
 * @param {Route<number[]>} route
 * @param {Placement[]} placements
 */
function addCoordinates(route, placements) {
  const [links, { path }] = [new Set(route.links), route];
  let length = 0;
  for (let step = 1; step < path.length; step++) {
    // A link has no length, and all storeys have cells of one size.
    if (!links.has(step - 1)) length += Math.hypot(...placements[0].offset(path[step - 1], path[step]));
  }
  route.map_length = tidy(length);

  const storeyOf = (/** @type {number[]} */ position) => (position.length === 3 ? position[0] : 0);
  /** @type {number[][][]} */
  const stretches = [];
  for (const position of route.waypoints ?? path) {
    const last = stretches.at(-1);
    if (last && storeyOf(last[0]) === storeyOf(position)) last.push(position);
    else stretches.push([position]);
  }
  route.poses = stretches.flatMap((stretch) => placements[storeyOf(stretch[0])].poses(stretch));
}
