// What there is to draw, and how to make it from plain data.
import { ANY_WAY, FLOOR, WAYS } from "./cells.js";
import { Closures } from "./closures.js";
import { findImpasse } from "./impasse.js";

/** @import { Cell } from "./cells.js" */
/** @import { Impasse } from "./impasse.js" */
/** @import { Layout, Storey } from "./storeys.js" */

/** @typedef {Float64Array | Float32Array | Uint8Array} Numbers one for each cell, in reading order */
/** @typedef {[number, number]} Span a least and a most */
/** @typedef {{from: Cell, to: Cell, isStairs: boolean}} Arrow */
/** @typedef {Arrow & {cost: number}} Link */
/** @typedef {{cell: number, from: number, duration: number}} Wait a cell's index, and a time since the departure */
/** @typedef {{slider: Span[], play: Span[]}} Tracks positions and times, between which both run evenly */

/**
 * @typedef {object} Layer
 * @property {Numbers} values
 * @property {boolean} exact whether they are the engine's own, and not rounded for the page
 * @property {number} digits how many are worth showing
 */

/**
 * @typedef {object} Route
 * @property {ArrayLike<number>} cells their indices
 * @property {ArrayLike<number> | null} times when each is entered, since the departure; null for 0, 1, 2 ...
 * @property {number} end when it ends, since the departure, with any move off the map
 * @property {number} cost
 * @property {number} steps
 * @property {number} breaches
 * @property {number | null} slack
 * @property {Cell | null} tightest
 * @property {number | null} gap how far from a goal it stops, if it does
 * @property {[number, number] | null} exit the change of row and column by which it leaves the map
 * @property {Wait[]} waits
 * @property {Cell[]} waypoints
 * @property {Map<number, number>} hops for each step along a link, the cell entered
 */

/**
 * The engine's explanation.
 * @typedef {object} NoRoute
 * @property {string | null} cause as in the command's JSON, or null if it is not known
 * @property {boolean} [atGoal]
 * @property {number | null} [breachesNeeded]
 * @property {Route | null} [attempt] the quickest route once the cause is lifted: with no margin for "margin", no
 *   hazard for "hazard", no closures for "closed", the breaches needed for "walls", no one-way cells for "directions"
 */

/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} kinds as in cells.js
 * @property {Uint8Array | null} ways the sum of each cell's ways out
 * @property {Layers} layers
 * @property {Span} costRange what the lightest and the darkest floor cost
 * @property {Span | null} arrivalRange
 * @property {Cell[]} starts
 * @property {Cell[]} goals
 * @property {Cell[]} fires
 * @property {Route[]} routes the route, the trade-offs, or one for each start
 * @property {Cell[] | null} stranded if each start has a route of its own, those that have none
 * @property {NoRoute | null} noRoute
 * @property {Impasse | null} impasse where the way closes, if there is no route
 * @property {"steps" | "cost"} clock
 * @property {number} depart
 * @property {number} duration from the departure until there is nothing more to see
 * @property {number} margin
 * @property {number} body
 * @property {Int8Array | null} shades the relief, from minus to plus `shadeLevels`
 * @property {number} shadeLevels
 * @property {boolean} isBuilding
 * @property {Storey[]} storeys
 * @property {Layout[]} layouts of the storeys: a wide one and a tall one
 * @property {Link[]} links
 * @property {Arrow[]} arrows those that are always drawn
 * @property {Closures} closures
 * @property {Span | null} stayRange how long the hazard stays, if it leaves
 * @property {Tracks | null} tracks if time hurries through long waits
 */

/**
 * @typedef {object} Layers
 * @property {Layer} cost
 * @property {Layer | null} height
 * @property {Layer | null} arrival when the hazard comes; Infinity for never
 * @property {Layer | null} leaves when it goes again
 * @property {Layer | null} leaveBy
 * @property {Layer | null} reach with no route: how soon after the departure the traveller can safely be there
 */

/**
 * @typedef {Pick<Scene, "rows" | "cols" | "kinds">
 *   & Partial<Omit<Scene, "layers" | "impasse">>
 *   & {cost: Numbers | Layer}
 *   & {[name in Exclude<keyof Layers, "cost">]?: Numbers | Layer | null}} SceneFields
 */

/**
 * A route as the engine gives it.
 * @typedef {object} RouteFields
 * @property {ArrayLike<number>} cells their indices
 * @property {ArrayLike<number> | null} [times] when each is entered, on the query's clock
 * @property {number} cost
 * @property {number} steps
 * @property {number} breaches
 * @property {number | null} [slack]
 * @property {Cell | null} [tightest]
 * @property {number | null} [gap]
 * @property {boolean} [exits]
 * @property {[number, number][]} [waits] each a place in `cells` and a duration
 * @property {Cell[]} [waypoints]
 */

const USUAL_DIGITS = 6;

/**
 * Fills in what is not given. The arrays are shared, not copied. Give `costRange` to keep the shades of the costs
 * steady from one scene to the next.
 * @param {SceneFields} fields
 * @returns {Scene}
 */
export function makeScene({ cost, height, arrival, leaves, leaveBy, reach, ...fields }) {
  const { rows, cols, kinds } = fields;
  const layers = {
    cost: /** @type {Layer} */ (layerOf(cost)),
    height: layerOf(height),
    arrival: layerOf(arrival),
    leaves: layerOf(leaves),
    leaveBy: layerOf(leaveBy),
    reach: layerOf(reach),
  };
  /** @type {Scene} */
  const scene = {
    ...emptyParts(rows, cols),
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
    rows,
    cols,
    kinds,
    layers,
    costRange: fields.costRange ?? rangeOfFloor(layers.cost.values, kinds),
    arrivalRange: fields.arrivalRange ?? (layers.arrival && finiteRange(layers.arrival.values)),
  };
  scene.impasse = findImpasse(scene);
  const ends = scene.routes.reduce((latest, route) => Math.max(latest, route.end), 0);
  scene.duration = Math.max(scene.duration, ends, scene.impasse?.end ?? 0);
  return scene;
}

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {Omit<Scene, "rows" | "cols" | "kinds" | "layers" | "costRange" | "arrivalRange">}
 */
function emptyParts(rows, cols) {
  return {
    ways: null,
    starts: [],
    goals: [],
    fires: [],
    routes: [],
    stranded: null,
    noRoute: null,
    impasse: null,
    clock: "steps",
    depart: 0,
    duration: 0,
    margin: 0,
    body: 1,
    shades: null,
    shadeLevels: 1,
    isBuilding: false,
    storeys: [{ firstRow: 0, rows, cols }],
    layouts: [{ rows, cols, origins: [[0, 0]] }],
    links: [],
    arrows: [],
    closures: new Closures([], null),
    stayRange: null,
    tracks: null,
  };
}

/**
 * @param {Numbers | Layer | null | undefined} given
 * @returns {Layer | null}
 */
function layerOf(given) {
  if (!given) return null;
  return ArrayBuffer.isView(given) ? { values: given, exact: true, digits: USUAL_DIGITS } : given;
}

/**
 * @param {Numbers} costs
 * @param {Uint8Array} kinds
 * @returns {Span}
 */
function rangeOfFloor(costs, kinds) {
  let least = Infinity;
  let most = -Infinity;
  for (let cell = 0; cell < kinds.length; cell++) {
    if (kinds[cell] !== FLOOR) continue;
    if (costs[cell] < least) least = costs[cell];
    if (costs[cell] > most) most = costs[cell];
  }
  return least <= most ? [least, most] : [1, 1];
}

/**
 * @param {Numbers} values
 * @returns {Span | null}
 */
function finiteRange(values) {
  let least = Infinity;
  let most = -Infinity;
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    if (value < least && value > -Infinity) least = value;
    if (value > most && value < Infinity) most = value;
  }
  return least <= most ? [least, most] : null;
}

/**
 * @param {RouteFields} fields
 * @param {Pick<SceneFields, "rows" | "cols" | "ways" | "clock" | "depart">} map a scene, or its fields
 * @returns {Route}
 */
export function makeRoute(fields, map) {
  const { cells, cost, steps, breaches } = fields;
  const depart = map.depart ?? 0;
  const given = fields.times ?? null;
  const times = given && depart ? Float64Array.from(given, (time) => time - depart) : given;
  /** @param {number} index */
  const entered = (index) => times?.[index] ?? index;
  const last = cells.length - 1;
  const afterExit = map.clock === "cost" ? cost : steps;
  return {
    cells,
    times,
    end: fields.exits ? afterExit : entered(last),
    cost,
    steps,
    breaches,
    slack: Number.isFinite(fields.slack) ? Number(fields.slack) : null,
    tightest: fields.tightest ?? null,
    gap: fields.gap ?? null,
    exit: fields.exits ? wayOut(cells[last], map) : null,
    waits: (fields.waits ?? []).map(([at, duration]) => ({ cell: cells[at], from: entered(at), duration })),
    waypoints: fields.waypoints ?? [],
    hops: new Map(),
  };
}

/**
 * @param {number} cell the index of one on the border
 * @param {Pick<SceneFields, "rows" | "cols" | "ways">} map
 * @returns {[number, number]}
 */
function wayOut(cell, { rows, cols, ways }) {
  const [row, col] = [Math.floor(cell / cols), cell % cols];
  const leaving = WAYS.filter(
    ({ down, right }) => row + down < 0 || row + down >= rows || col + right < 0 || col + right >= cols,
  );
  const { down, right } = leaving.find(({ bit }) => (ways?.[cell] ?? ANY_WAY) & bit) ?? WAYS[0];
  return [down, right];
}
