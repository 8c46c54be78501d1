// A map, from arrays and back to them. index.d.ts documents it.
import { nativeOf, surviving } from "./asking.js";
import { NativeGrid } from "./engine.js";
import { floats, mark, shapeOf } from "./layers.js";
import { Layout } from "./layout.js";
import { Placement } from "./placement.js";
import { Places } from "./places.js";
import { groundOf, Searchable } from "./searchable.js";
import { isList, number, numbers, options, show, warn, whole, wrong } from "./values.js";

/** @import { GridOptions, Shape } from "./index.d.ts" */
/** @import { Ground } from "./asking.js" */

const [WALL, BLOCKED] = [1, 2];
const LAYERS = /** @type {const} */ (["walls", "blocked", "cost", "elevation"]);
const OPTIONS = new Set([...LAYERS, "zones", "shape", "baseCost", "transform"]);
const POINTS = new Set(["x", "y", "ids"]);
const MOST_CELLS = 2 ** 31;
// What elevations hold for no-data, often without declaring it.
const NO_HEIGHTS = [-9999, -32767, -32768, -3.4028234663852886e38];

/**
 * @param {GridOptions} given
 * @returns {Shape}
 */
function shapeIn(given) {
  const shape = given.shape ?? LAYERS.map((name) => shapeOf(given[name])).find(Boolean);
  if (!shape) {
    throw new TypeError(
      "a grid needs a shape, or one of walls, blocked, cost and elevation as rows of numbers, not of text",
    );
  }
  const [rows, cols] = numbers("shape", shape, 2).map((side) => whole("each side of shape", side));
  if (rows < 1 || cols < 1 || rows * cols > MOST_CELLS) {
    throw new RangeError(`a grid has from 1 to 2^31 cells, not ${rows} x ${cols}`);
  }
  return [rows, cols];
}

/**
 * @param {unknown} zones
 * @returns {number[]} two corners and a cost for each. The engine cuts a zone at the far sides
 */
function zonesIn(zones) {
  if (!isList(zones)) throw wrong("zones", "an array", zones);
  return Array.from(zones).flatMap((zone, index) => {
    const name = `zones[${index}]`;
    if (!isList(zone) || zone.length !== 3) throw wrong(name, "[corner, corner, cost]", zone);
    const [a, b] = [zone[0], zone[1]].map((corner) => numbers(`each corner of ${name}`, corner, 2));
    if (![...a, ...b].every(Number.isInteger)) throw wrong(`the corners of ${name}`, "whole numbers", [a, b]);
    if (Math.max(a[0], b[0]) < 0 || Math.max(a[1], b[1]) < 0)
      throw new RangeError(`${name} is outside the grid`);
    return [...[...a, ...b].map((part) => Math.max(part, 0)), number(`the cost of ${name}`, zone[2])];
  });
}

/**
 * @param {GridOptions} given
 * @returns {Ground}
 */
function groundFrom(given) {
  const shape = shapeIn(options("the argument of new Grid", given, OPTIONS));
  const kinds = (given.walls ?? given.blocked) == null ? null : new Uint8Array(shape[0] * shape[1]);
  if (kinds && given.walls != null) mark("walls", given.walls, shape, kinds, WALL);
  if (kinds && given.blocked != null) mark("blocked", given.blocked, shape, kinds, BLOCKED);
  const costs = given.cost == null ? null : floats("cost", given.cost, shape);
  const heights = given.elevation == null ? null : floats("elevation", given.elevation, shape);
  const placement = given.transform == null ? null : new Placement(given.transform);
  const native = new NativeGrid(...shape, kinds);
  try {
    native.price(
      number("baseCost", given.baseCost ?? 1),
      costs,
      Float64Array.from(zonesIn(given.zones ?? [])),
    );
    if (heights) native.setElevation(heights);
    if (placement) native.setResolution(...placement.sides);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) native.free();
    throw error;
  }
  const suspect = NO_HEIGHTS.find((height) => heights?.includes(height));
  if (suspect) warn(`the elevation holds ${suspect}, which is read as a height; no-data is NaN or null`);
  return { native, layout: new Layout([shape]), placements: placement && [placement], stairs: [] };
}

/** Stands in for the options, to make a grid of what is already in the engine. */
class Adopted {
  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
  }
}

export class Grid extends Searchable {
  /** @param {GridOptions | Adopted} given */
  constructor(given) {
    super(given instanceof Adopted ? given.ground : surviving(null, () => groundFrom(given)));
  }

  get shape() {
    return [...groundOf(this).layout.shape];
  }

  get cost() {
    return groundOf(this).layout.views(nativeOf(groundOf(this)).costs());
  }

  get walls() {
    return groundOf(this).layout.views(nativeOf(groundOf(this)).mask("wall"));
  }

  get blocked() {
    return groundOf(this).layout.views(nativeOf(groundOf(this)).mask("blocked"));
  }

  get elevation() {
    const heights = nativeOf(groundOf(this)).elevation();
    return heights ? groundOf(this).layout.views(heights) : null;
  }

  /** @param {{x: unknown, y: unknown, ids?: unknown}} points */
  places(points) {
    const { placements, layout } = groundOf(this);
    const given = options("the argument of places", points, POINTS);
    if (!placements)
      throw new Error("x and y need a grid with a transform; give cells as [row, col] instead");
    const listed = (/** @type {unknown} */ value) => (isList(value) ? Array.from(value) : [value]);
    const xs = numbers("x", listed(given.x));
    const ys = numbers("y", listed(given.y), xs.length);
    const ids = given.ids == null ? xs.map((_, index) => index + 1) : listed(given.ids);
    if (ids.length !== xs.length || ids.some((id) => typeof id !== "number" && typeof id !== "string")) {
      throw wrong("ids", `a number or a string for each of the ${xs.length} points`, given.ids);
    }
    const cells = xs.map((x, index) => {
      const cell = placements[0].cellAt(x, ys[index], layout.shape);
      if (cell) return cell;
      const isSwapped = placements[0].cellAt(ys[index], x, layout.shape);
      const advice = isSwapped ? "x and y look swapped" : "x and y are in the map's own coordinates";
      throw new RangeError(`the point ${show([x, ys[index]])} at index ${index} is off the map; ${advice}`);
    });
    return new Places(ids, cells);
  }
}

/** @param {Grid} grid */
export function copyOf(grid) {
  return new Grid(new Adopted({ ...groundOf(grid), native: nativeOf(groundOf(grid)).copy() }));
}
