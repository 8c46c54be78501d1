// Where a grid lies in the world. The crate gridway-io has the same for files, and would make the module too large.
import { numbers } from "./values.js";

/** @import { Shape } from "./index.d.ts" */

// A point within this share of a cell from a line between cells is on it.
const ON_THE_LINE = 1e-6;

/**
 * Drops the last digits, which only show how a coordinate was rounded.
 * @param {number} coordinate
 */
export function tidy(coordinate) {
  return Number(coordinate.toPrecision(14));
}

export class Placement {
  /** @param {unknown} transform six numbers in GDAL's order */
  constructor(transform) {
    const t = numbers("transform", transform, 6);
    this.transform = t;
    this.area = t[1] * t[5] - t[2] * t[4];
    if (!t.every(Number.isFinite) || !Number.isFinite(1 / this.area)) {
      throw new RangeError("transform must be six finite numbers that give cells an area");
    }
    /** @type {[number, number]} a cell's width and height */
    this.sides = [Math.hypot(t[1], t[4]), Math.hypot(t[2], t[5])];
  }

  /**
   * A point on a line between cells belongs to the cell east or north of it, or on the border to the cell inside.
   * @param {number} x
   * @param {number} y
   * @param {Shape} shape
   * @returns {[number, number] | null}
   */
  cellAt(x, y, [rows, cols]) {
    const t = this.transform;
    /** @type {(exact: number, count: number, rises: boolean) => number} */
    const index = (exact, count, rises) => {
      const position = Math.abs(exact - Math.round(exact)) < ON_THE_LINE ? Math.round(exact) : exact;
      if (!(position >= 0 && position <= count)) return -1;
      return Math.min(Math.max(rises ? Math.floor(position) : Math.ceil(position) - 1, 0), count - 1);
    };
    const [east, north] = [x - t[0], y - t[3]];
    const row = index((north * t[1] - east * t[4]) / this.area, rows, t[5] > 0);
    const col = index((east * t[5] - north * t[2]) / this.area, cols, true);
    return row < 0 || col < 0 ? null : [row, col];
  }

  /**
   * @param {number[]} from a position, which ends in a row and a column
   * @param {number[]} to
   * @returns {[number, number]} the change of x and of y
   */
  offset(from, to) {
    const [t, last] = [this.transform, from.length - 1];
    const [down, right] = [to[last - 1] - from[last - 1], to[last] - from[last]];
    return [right * t[1] + down * t[2], right * t[4] + down * t[5]];
  }

  /**
   * Each position's centre, and the heading to the next. The last keeps the heading before it, and one alone has none.
   * @param {number[][]} line
   */
  poses(line) {
    return line.map((position, index) => {
      const [east, north] = this.offset(
        position.map(() => -0.5),
        position,
      );
      const next = Math.min(index + 1, line.length - 1);
      const [dx, dy] = next > 0 ? this.offset(line[next - 1], line[next]) : [];
      // Adding zero turns -0 into 0, so that due west is always pi.
      const heading = dx === undefined || dy === undefined ? null : Math.atan2(dy + 0, dx);
      return { x: tidy(this.transform[0] + east), y: tidy(this.transform[3] + north), heading };
    });
  }
}
