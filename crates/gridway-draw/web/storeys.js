// Where the storeys lie on the page; src/layout.rs has arranged them. A map without storeys is one storey.
import { clamp } from "./numbers.js";

/** @import { Cell } from "./cells.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{firstRow: number, rows: number, cols: number}} Storey */
/** @typedef {{rows: number, cols: number, origins: [number, number][]}} Layout */

export class Storeys {
  /**
   * @param {Scene} scene
   * @param {number} layout which of the scene's
   */
  constructor({ storeys, layouts, isBuilding }, layout = 0) {
    this.all = storeys;
    this.layout = layouts[layout] ?? layouts[0];
    this.isBuilding = isBuilding;
  }

  /**
   * @param {Cell} cell
   * @returns {number} its storey
   */
  of([row]) {
    return this.all.findLastIndex((storey) => storey.firstRow <= row);
  }

  /**
   * @param {Cell} cell
   * @returns {[number, number]} its row and column in the layout
   */
  place(cell) {
    const storey = this.of(cell);
    const [top, left] = this.layout.origins[storey];
    return [top + cell[0] - this.all[storey].firstRow, left + cell[1]];
  }

  /**
   * @param {Cell} cell
   * @returns {boolean} whether it lies in the lower half of a storey
   */
  isLow(cell) {
    const { firstRow, rows } = this.all[this.of(cell)];
    return this.isBuilding && 2 * (cell[0] - firstRow) >= rows;
  }

  /**
   * @param {number} row of the layout
   * @param {number} col
   * @returns {Cell | null}
   */
  cellAt(row, col) {
    for (const [storey, { firstRow, rows, cols }] of this.all.entries()) {
      const [top, left] = this.layout.origins[storey];
      const isInside = row >= top && row < top + rows && col >= left && col < left + cols;
      if (isInside) return [firstRow + row - top, col - left];
    }
    return null;
  }

  /**
   * @param {Cell} cell
   * @param {number[]} change of row, column and storey
   * @returns {Cell} the nearest cell to where that leads
   */
  moved(cell, [down, right, up]) {
    /** @type {(value: number, count: number) => number} */
    const within = (value, count) => clamp(value, 0, count - 1);
    const storey = this.of(cell);
    const { firstRow, rows, cols } = this.all[within(storey + up, this.all.length)];
    return [
      firstRow + within(cell[0] - this.all[storey].firstRow + down, rows),
      within(cell[1] + right, cols),
    ];
  }
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
export function nameOfCell({ storeys, isBuilding }, [row, col]) {
  const storey = storeys.findLastIndex(({ firstRow }) => firstRow <= row);
  const within = `row ${row - storeys[storey].firstRow}, col ${col}`;
  return isBuilding ? `storey ${storey}, ${within}` : within;
}
