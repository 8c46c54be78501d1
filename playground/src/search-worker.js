// Answers a puzzle with the npm package, away from the page's thread.
import { BLOCKED, hasOneWay, indexOf, WALL } from "../../crates/gridway-draw/web/cells.js";
import { Grid } from "../../js/dist/index.js";
import { fireCells } from "./puzzle.js";

/** @import { RouteFields } from "../../crates/gridway-draw/web/scene.js" */
/** @import { Explanation, Route, Rules } from "../../js/dist/index.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {{route: RouteFields | null, arrival: Float64Array | null}} Answer what the page needs at once */
/** @typedef {{why: Explanation & {attempt: RouteFields | null}, reach: Float64Array}} Reasons if there is no route */
/** @typedef {{leaveBy: Float64Array | null}} Deadlines */
/** @typedef {{tradeoffs: RouteFields[]}} Choices */

const MAX_MEMORY = 2 ** 30;
// The slack is found again from times, which may round differently.
const SAME_SLACK = 1e-9;

/** @param {Float64Array[]} rows views of one array */
function flat(rows) {
  return new Float64Array(rows[0].buffer);
}

/** A puzzle as the package takes it. */
class Search {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { kinds, costs, rows, cols } = puzzle;
    const [walls, blocked] = [new Uint8Array(kinds.length), new Uint8Array(kinds.length)];
    let isLevel = true;
    for (let at = 0; at < kinds.length; at++) {
      walls[at] = Number(kinds[at] === WALL);
      blocked[at] = Number(kinds[at] === BLOCKED);
      isLevel &&= costs[at] === 1;
    }
    this.grid = new Grid({ shape: [rows, cols], walls, blocked, cost: isLevel ? null : costs });
    this.cols = cols;
    this.start = puzzle.starts;
    this.goal = puzzle.goals.length ? puzzle.goals : /** @type {const} */ ("edge");
    const fire = fireCells(puzzle);
    this.burns = fire.length > 0;
    /** @type {Rules} */
    this.rules = {
      ...puzzle.rules,
      fire,
      directions: hasOneWay(puzzle.ways) ? puzzle.ways : null,
      maxMemory: MAX_MEMORY,
    };
    /** @type {Float64Array | null} */
    this.arrival = null;
  }

  /** @returns {Answer} */
  answer() {
    const { grid, start, goal, rules } = this;
    const route = grid.route(start, goal, rules);
    this.arrival = this.burns ? flat(grid.field("arrival", start, goal, rules)) : null;
    return { route: route && this.drawn(route), arrival: this.arrival };
  }

  /** @returns {Reasons} */
  reasons() {
    const { grid, start, goal, rules } = this;
    // The budget must be said, as its default depends on what is minimized.
    const breaches = rules.breaches ?? (rules.minimize === "breaches" ? "any" : 0);
    /** @type {Rules} */
    const quickest = {
      ...rules,
      breaches,
      minimize: rules.clock ?? "steps",
      nearest: false,
      waypoints: false,
    };
    const why = grid.explain(start, goal, rules);
    const lifted = lift(why);
    const attempt = lifted && grid.route(start, goal, { ...quickest, ...lifted });
    const reach = flat(grid.field("from-start", start, goal, quickest));
    return { why: { ...why, attempt: attempt && this.drawn(attempt) }, reach };
  }

  /** @returns {Deadlines} */
  deadlines() {
    const { grid, start, goal, rules } = this;
    const applies = this.burns && rules.hazardDuration == null;
    return { leaveBy: applies ? flat(grid.field("leave-by", start, goal, rules)) : null };
  }

  /** @returns {Choices} */
  choices() {
    return {
      tradeoffs: this.grid.tradeoffs(this.start, this.goal, this.rules).map((route) => this.drawn(route)),
    };
  }

  /**
   * @param {Route} route
   * @returns {RouteFields}
   */
  drawn(route) {
    const { path, cost, steps, breaches, slack, exits, times, waits, waypoints } = route;
    const cells = Int32Array.from(path, (cell) => indexOf(cell, this.cols));
    const stays = new Map(waits);
    const isTightest = (/** @type {number} */ cell, /** @type {number} */ step) => {
      const lead = Number(this.arrival?.[cell]) - (times?.[step] ?? step) - (stays.get(step) ?? 0);
      return slack !== null && Math.abs(lead - slack) <= SAME_SLACK * (1 + slack);
    };
    const [tightest, gap] = [path[cells.findIndex(isTightest)], route.reached === false ? route.gap : null];
    return { cells, cost, steps, breaches, slack, exits, times, waits, waypoints, tightest, gap };
  }
}

/**
 * @param {Explanation} why
 * @returns {Rules | null} the rules that take the cause away
 */
function lift({ cause, breachesNeeded }) {
  if (cause === "margin") return { margin: 0 };
  if (cause === "hazard") return { noHazard: true };
  if (cause === "directions") return { directions: null };
  if (cause === "body") return { body: 1 };
  if (cause !== "walls") return null;
  if (breachesNeeded === null) return { noHazard: true, breaches: "any", minimize: "breaches" };
  return { breaches: breachesNeeded };
}

/** @type {Search | null} */
let search = null;

addEventListener("message", ({ data: { question, puzzle } }) => {
  try {
    if (puzzle) {
      search?.grid.free();
      search = null;
      search = new Search(puzzle);
    }
    postMessage({
      result: search?.[/** @type {"answer" | "reasons" | "deadlines" | "choices"} */ (question)](),
    });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
});
postMessage({ isReady: true });
