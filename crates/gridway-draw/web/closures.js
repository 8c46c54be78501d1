// Which cells are closed, and when, as in src/closures.rs.

// Times that differ by this share of their size are the same time, as sums round, but never whole steps apart.
const [SAME_TIME, MOST_ROUNDING] = [1e-12, 1e-3];

export class Closures {
  /**
   * @param {Float64Array} triples each a cell's index, when it closes and when it opens
   * @param {number | null} period
   */
  constructor(triples, period) {
    this.period = period;
    /** @type {Map<number, [number, number][]>} */
    this.byCell = new Map();
    for (let at = 0; at < triples.length; at += 3) {
      if (!this.byCell.has(triples[at])) this.byCell.set(triples[at], []);
      this.byCell.get(triples[at]).push([triples[at + 1], triples[at + 2]]);
    }
  }

  /**
   * @param {[number, number][]} spans those of one cell
   * @param {number} time
   * @returns {boolean}
   */
  cover(spans, time) {
    const { period } = this;
    const now = time + Math.min(MOST_ROUNDING, SAME_TIME * Math.abs(time));
    return spans.some(([from, until]) => {
      if (!period) return from <= now && now < until;
      const phase = (now - from) % period;
      return until - from >= period || (phase < 0 ? phase + period : phase) < until - from;
    });
  }
}
