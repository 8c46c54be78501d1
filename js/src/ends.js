// The starts or the goals of a search, with their ids and costs.
import { floats } from "./layers.js";
import { Places } from "./places.js";
import { positions } from "./positions.js";
import { isList, number, numbers, wrong } from "./values.js";

/** @import { Layout } from "./layout.js" */

export class Ends {
  /**
   * @param {"start" | "goal"} name
   * @param {unknown} value positions, a mask, places, or nothing. The goal may be "edge"
   * @param {Layout} layout
   */
  constructor(name, value, layout) {
    this.name = name;
    this.layout = layout;
    this.isEdge = name === "goal" && value === "edge";
    if (name === "goal" && typeof value === "string" && !this.isEdge) {
      throw wrong(name, 'positions or "edge"', value);
    }
    this.isGiven = value !== undefined && value !== null;
    this.positions = this.isGiven && !this.isEdge ? positions(name, value, layout) : [];
    this.ids = value instanceof Places ? value.ids : null;
  }

  /**
   * @param {number} index
   * @returns {number | string} its own id, or else its place in the order given, from 1
   */
  id(index) {
    return this.isEdge ? "edge" : (this.ids?.[index] ?? index + 1);
  }

  /**
   * @param {unknown} cost one for all, one for each of `count` ends, or a layer
   * @param {number} count
   * @returns {(index: number, cell: number[]) => number}
   */
  costs(cost, count = this.positions.length) {
    const [name, { layout }] = [`${this.name}Cost`, this];
    if (cost === undefined || cost === null) return () => 0;
    if (this.isEdge) throw new TypeError(`${name} needs positions as the goal, not "edge"`);
    if (!isList(cost)) return () => number(name, cost);
    const isLayer =
      isList(cost[0]) || (cost.length !== count && cost.length === layout.shape[0] * layout.shape[1]);
    if (isLayer) {
      const layer = layout.layer(name, cost, floats, 0);
      return (_, [row, col]) => layer[row * layout.shape[1] + col];
    }
    if (this.isGiven && cost.length !== count) {
      throw wrong(name, `one number, one for each of the ${count} ${this.name}s, or a layer`, cost);
    }
    const each = numbers(name, cost);
    return (index) => each[index];
  }

  /**
   * As the engine takes them: each is its cost, the count of its cells, and those.
   * @param {unknown} cost
   * @param {Map<number, Error>} [errors] if given, gets those that are outside by their index, and they are left out
   */
  listed(cost, errors) {
    const [costOf, listing] = [this.costs(cost), /** @type {number[]} */ ([])];
    for (const [index, position] of this.positions.entries()) {
      try {
        const cell = this.layout.cell(this.name, position);
        listing.push(costOf(index, cell), 1, ...cell);
      } catch (error) {
        if (!errors || !(error instanceof RangeError)) throw error;
        errors.set(index, error);
      }
    }
    return Float64Array.from(listing);
  }
}
