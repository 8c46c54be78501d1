// How the user's positions and layers lie on the engine's one grid. A grid is one storey whose positions leave it out.
import { isList, show, wrong } from "./values.js";

/** @import { Shape } from "./index.d.ts" */
/** @typedef {Float64Array | Int32Array | Uint8Array} Values */

export class Layout {
  /**
   * @param {Shape[]} shapes of the storeys
   * @param {number[]} [tops] the row in which each begins, for a building
   */
  constructor(shapes, tops) {
    this.shapes = shapes;
    this.isBuilding = tops !== undefined;
    this.tops = tops ?? [0];
    /** How many numbers a position has. */
    this.width = this.isBuilding ? 3 : 2;
    this.form = this.isBuilding ? "storey, row, col" : "row, col";
    const last = shapes.length - 1;
    /** @type {Shape} */
    this.shape = [this.tops[last] + shapes[last][0], Math.max(...shapes.map(([, cols]) => cols))];
  }

  /**
   * @param {unknown} value
   * @returns {value is number[]} whether it has the form of one position, wherever that lies
   */
  isPosition(value) {
    return isList(value) && value.length === this.width && typeof value[0] === "number";
  }

  /**
   * @param {string} name
   * @param {ArrayLike<any>} numbers
   * @param {number} at where the position begins among them
   * @returns {[number, number]} the engine's cell
   */
  cell(name, numbers, at = 0) {
    const storey = this.isBuilding ? numbers[at] : 0;
    const [row, col] = [numbers[at + this.width - 2], numbers[at + this.width - 1]];
    const isWhole = Number.isInteger(storey) && Number.isInteger(row) && Number.isInteger(col);
    const shape = this.shapes[storey];
    if (isWhole && shape && row >= 0 && col >= 0 && row < shape[0] && col < shape[1]) {
      return [this.tops[storey] + row, col];
    }
    const position = this.isBuilding ? [storey, row, col] : [row, col];
    if (!isWhole) throw wrong(name, `[${this.form}] in whole numbers`, position);
    const area = this.isBuilding ? `storey ${storey}` : "the grid";
    const limit = shape
      ? `${area}, which has ${shape[0]} rows and ${shape[1]} columns`
      : `the building, whose storeys are 0 to ${this.shapes.length - 1}`;
    throw new RangeError(
      `${name} ${show(position)} is outside ${limit}; positions are [${this.form}], from 0`,
    );
  }

  /**
   * @param {number} row of the engine's grid
   * @param {number} col
   * @returns {number[]} the user's position
   */
  position(row, col) {
    if (!this.isBuilding) return [row, col];
    const storey = this.tops.findLastIndex((top) => top <= row);
    return [storey, row - this.tops[storey], col];
  }

  /**
   * One layer for the engine, from the user's, which in a building has a sheet for each storey.
   * @template {Float64Array | Uint8Array} T
   * @param {string} name
   * @param {unknown} value
   * @param {(name: string, sheet: unknown, shape: Shape) => T} read
   * @param {number} between the value of cells that lie on no storey
   * @returns {T}
   */
  layer(name, value, read, between) {
    if (!this.isBuilding) return read(name, value, this.shape);
    if (!isList(value) || value.length !== this.shapes.length) {
      throw wrong(name, `an array with a layer for each of the ${this.shapes.length} storeys`, value);
    }
    const sheets = this.shapes.map((shape, storey) => read(`${name}[${storey}]`, value[storey], shape));
    const Type = /** @type {new (length: number) => T} */ (sheets[0].constructor);
    const layer = new Type(this.shape[0] * this.shape[1]);
    layer.fill(between);
    for (const [storey, [rows, cols]] of this.shapes.entries()) {
      for (let row = 0; row < rows; row++) {
        const values = sheets[storey].subarray(row * cols, (row + 1) * cols);
        layer.set(values, (this.tops[storey] + row) * this.shape[1]);
      }
    }
    return layer;
  }

  /**
   * The user's layer: its rows, or in a building those of each storey.
   * @template Row
   * @param {(first: number, end: number) => Row} rowOf given where it lies in the engine's layer
   * @returns {Row[] | Row[][]}
   */
  rows(rowOf) {
    const sheets = this.shapes.map(([rows, cols], storey) =>
      Array.from({ length: rows }, (_, row) => {
        const first = (this.tops[storey] + row) * this.shape[1];
        return rowOf(first, first + cols);
      }),
    );
    return this.isBuilding ? sheets : sheets[0];
  }

  /**
   * The same, with views of the engine's layer as the rows.
   * @param {Values} values
   * @returns {any}
   */
  views(values) {
    return this.rows((first, end) => values.subarray(first, end));
  }
}
