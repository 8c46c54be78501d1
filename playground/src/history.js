// Undo and redo. A step keeps only those parts of the puzzle that it changed.

/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {Partial<Puzzle>} Step */

const [MOST_STEPS, MOST_BYTES] = [200, 256 << 20];

/** @param {Step} step */
function bytesOf(step) {
  return Object.values(step).reduce(
    (/** @type {number} */ sum, part) => sum + (ArrayBuffer.isView(part) ? part.byteLength : 0),
    0,
  );
}

export class History {
  /** @param {Puzzle} puzzle which it changes in place */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** @type {Step[]} */
    this.past = [];
    /** @type {Step[]} */
    this.future = [];
    /** @type {Step} the one being made */
    this.step = {};
  }

  /** @param {Step} parts */
  replace(parts) {
    this.step = { ...this.exchange(parts), ...this.step };
  }

  /**
   * @param {"kinds" | "costs" | "ways" | "fires"} name
   * @param {number} index
   * @param {number} value
   */
  write(name, index, value) {
    const layer = this.puzzle[name];
    if (layer[index] === value) return;
    if (!this.step[name]) Object.assign(this.step, { [name]: layer.slice() });
    layer[index] = value;
  }

  /** Ends the step, if anything has changed. */
  commit() {
    if (!Object.keys(this.step).length) return;
    this.past.push(this.step);
    [this.step, this.future] = [{}, []];
    let bytes = this.past.reduce((sum, step) => sum + bytesOf(step), 0);
    while (this.past.length > MOST_STEPS || bytes > MOST_BYTES) bytes -= bytesOf(this.past.shift() ?? {});
  }

  /** Takes back the step that is being made. */
  cancel() {
    this.exchange(this.step);
    this.step = {};
  }

  undo() {
    this.move(this.past, this.future);
  }

  redo() {
    this.move(this.future, this.past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  move(from, to) {
    this.commit();
    const step = from.pop();
    if (step) to.push(this.exchange(step));
  }

  /**
   * @param {Step} parts
   * @returns {Step} what they took the place of
   */
  exchange(parts) {
    const names = /** @type {(keyof Puzzle)[]} */ (Object.keys(parts));
    const before = Object.fromEntries(names.map((name) => [name, this.puzzle[name]]));
    Object.assign(this.puzzle, parts);
    return before;
  }
}
