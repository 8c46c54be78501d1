// What a drag or a key does to the puzzle: paints with the chosen tool, or moves an end.
import {
  ANY_WAY,
  BLOCKED,
  FLOOR,
  indexOf,
  isSameCell,
  WALL,
  WAYS,
} from "../../crates/gridway-draw/web/cells.js";

/** @import { Cell, Rectangle } from "../../crates/gridway-draw/web/cells.js" */
/** @import { History } from "./history.js" */
/** @typedef {"wall" | "floor" | "cost" | "fire" | "way" | "blocked" | "start" | "goal" | "pan"} Tool */
/** @typedef {{side: "starts" | "goals", index: number}} End */

const EAST = 1;

/**
 * The cells after `from`, up to `to`, each beside the one before: a wall with diagonal gaps would let a route through.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Generator<[Cell, number]>} each with the way that led there
 */
function* line(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const [tall, wide] = [Math.abs(down), Math.abs(right)];
  for (let [rows, cols] = [0, 0]; rows < tall || cols < wide; ) {
    const isLevel = (2 * cols + 1) * tall < (2 * rows + 1) * wide;
    if (isLevel) cols++;
    else rows++;
    const way = WAYS.find((way) => (isLevel ? way.right === Math.sign(right) : way.down === Math.sign(down)));
    yield [[from[0] + Math.sign(down) * rows, from[1] + Math.sign(right) * cols], way?.bit ?? EAST];
  }
}

export class Brush {
  /**
   * @param {History} history
   * @param {(cells: Rectangle | null) => void} onChange is given the cells that were painted, if any
   */
  constructor(history, onChange) {
    this.history = history;
    this.puzzle = history.puzzle;
    this.onChange = onChange;
    /** @type {Tool} */
    this.tool = "wall";
    /** The side of its square. */
    this.size = 1;
    this.cost = 5;
    /** @type {End | null} the one being moved */
    this.held = null;
    /** A stroke that begins on what it paints takes that away. */
    this.erases = false;
    /** @type {Cell} */
    this.last = [0, 0];
    this.isDown = false;
  }

  /** @param {Cell} cell */
  contains([row, col]) {
    return row >= 0 && col >= 0 && row < this.puzzle.rows && col < this.puzzle.cols;
  }

  /**
   * @param {Cell} cell
   * @param {number} reach how many cells from its centre an end's mark covers
   * @returns {End | null} the nearest
   */
  endAt(cell, reach) {
    let [nearest, least] = [/** @type {End | null} */ (null), Math.max(reach, 0.5)];
    for (const side of /** @type {const} */ (["starts", "goals"])) {
      for (const [index, end] of this.puzzle[side].entries()) {
        const distance = Math.hypot(end[0] - cell[0], end[1] - cell[1]);
        if (distance < least) [nearest, least] = [{ side, index }, distance];
      }
    }
    return nearest;
  }

  /**
   * @param {Cell} cell
   * @param {number} reach as for `endAt`
   * @returns {boolean} whether a stroke has begun
   */
  begin(cell, reach) {
    const { tool, puzzle } = this;
    this.last = cell;
    this.isDown = true;
    this.held = this.endAt(cell, reach);
    if (this.held) return true;
    if (tool === "pan" || !this.contains(cell)) {
      this.isDown = false;
      return false;
    }
    if (tool === "start" || tool === "goal") {
      const side = tool === "start" ? "starts" : "goals";
      this.held = { side, index: 0 };
      if (this.canStand(cell)) this.history.replace({ [side]: [cell] });
      this.onChange(null);
      return true;
    }
    const index = indexOf(cell, puzzle.cols);
    const isThere = { wall: puzzle.kinds[index] === WALL, blocked: puzzle.kinds[index] === BLOCKED };
    this.erases = { ...isThere, fire: puzzle.fires[index] === 1, floor: true, cost: false, way: false }[tool];
    // A tap turns an arrow clockwise.
    const way = puzzle.ways[index];
    this.dab(cell, WAYS.some(({ bit }) => bit === 2 * way) ? 2 * way : EAST);
    return true;
  }

  /** @param {Cell} cell */
  move(cell) {
    if (!this.isDown) return;
    if (this.held) return this.carry(this.held, cell);
    for (const [next, way] of line(this.last, cell)) {
      // An arrow points to where the stroke went next.
      if (this.tool === "way") this.dab(this.last, way);
      this.dab(next, way);
      this.last = next;
    }
  }

  /** Also call it before anything else changes the puzzle, as the pointer may still be down. */
  end() {
    if (!this.isDown) return;
    this.isDown = false;
    this.history.commit();
    this.onChange(null);
  }

  cancel() {
    if (!this.isDown) return;
    this.isDown = false;
    this.history.cancel();
    this.onChange(null);
  }

  /**
   * A goal may be on a wall, which then takes a breach.
   * @param {Cell} cell
   */
  canStand(cell) {
    const kind = this.puzzle.kinds[indexOf(cell, this.puzzle.cols)];
    return this.contains(cell) && (kind === FLOOR || (kind === WALL && this.held?.side === "goals"));
  }

  /**
   * @param {End} end
   * @param {Cell} cell
   */
  carry({ side, index }, cell) {
    if (!this.canStand(cell)) return;
    const ends = [...this.puzzle[side]];
    ends[index] = cell;
    this.history.replace({ [side]: ends });
    this.onChange(null);
  }

  /**
   * @param {Cell} centre
   * @returns {Rectangle} what the brush covers there. Fires are put down one at a time
   */
  square([row, col]) {
    const isFine = ["start", "goal", "pan"].includes(this.tool) || (this.tool === "fire" && !this.erases);
    const size = isFine ? 1 : this.size;
    const [top, left] = [row, col].map((middle) => middle - Math.floor((size - 1) / 2));
    return { top, left, bottom: top + size - 1, right: left + size - 1 };
  }

  /**
   * @param {Cell} centre
   * @param {number} way
   */
  dab(centre, way) {
    const [square, { rows, cols }] = [this.square(centre), this.puzzle];
    for (let row = Math.max(square.top, 0); row <= Math.min(square.bottom, rows - 1); row++) {
      for (let col = Math.max(square.left, 0); col <= Math.min(square.right, cols - 1); col++) {
        this.paint([row, col], way);
      }
    }
    this.onChange(square);
  }

  /**
   * @param {Cell} cell
   * @param {number} way
   */
  paint(cell, way) {
    const { history, puzzle, tool } = this;
    const index = indexOf(cell, puzzle.cols);
    const isFloor = puzzle.kinds[index] === FLOOR;
    if (tool === "fire") return history.write("fires", index, Number(isFloor && !this.erases));
    if (tool === "cost") return isFloor ? history.write("costs", index, this.cost) : undefined;
    if (tool === "way") return isFloor ? history.write("ways", index, way) : undefined;
    if (tool !== "floor" && this.erases && isFloor) return;
    if (!this.erases && puzzle.starts.some((start) => isSameCell(start, cell))) return;
    history.write("kinds", index, this.erases ? FLOOR : tool === "wall" ? WALL : BLOCKED);
    history.write("costs", index, 1);
    history.write("ways", index, ANY_WAY);
    history.write("fires", index, 0);
  }
}
