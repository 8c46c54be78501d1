// Which cells are closed, and when, as in src/closures.rs.
import { figure } from "./numbers.js";

/** @import { Span } from "./scene.js" */

// Times that differ by this share of their size are the same time, as sums round, but never whole steps apart.
const [SAME_TIME, MOST_ROUNDING] = [1e-12, 1e-3];
const MOST_LISTED = 4;

export class Closures {
  /**
   * @param {ArrayLike<number>} triples each a cell's index, when it closes and when it opens
   * @param {number | null} period
   */
  constructor(triples, period) {
    this.period = period;
    /** @type {Map<number, Span[]>} */
    this.byCell = new Map();
    for (let at = 0; at < triples.length; at += 3) {
      const spans = this.byCell.get(triples[at]) ?? [];
      spans.push([triples[at + 1], triples[at + 2]]);
      this.byCell.set(triples[at], spans);
    }
  }

  /**
   * @param {Span[]} spans those of one cell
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

  /**
   * @param {number} cell its index
   * @param {number} time
   * @returns {number} the first time from then on at which it is closed, or Infinity
   */
  nextAt(cell, time) {
    const { period } = this;
    const spans = this.byCell.get(cell) ?? [];
    if (this.cover(spans, time)) return time;
    const begins = spans.map(([from]) => (period ? from + period * Math.ceil((time - from) / period) : from));
    return begins.reduce((first, from) => (from >= time ? Math.min(first, from) : first), Infinity);
  }
}

/** @param {string[]} items */
export function someOf(items) {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...more].join("; ");
}

/** @param {Span} span */
function closedSpan([from, until]) {
  if (from === -Infinity) return until === Infinity ? "always" : `until ${figure(until, 9)}`;
  return until === Infinity ? `from ${figure(from, 9)} on` : `from ${figure(from, 9)} to ${figure(until, 9)}`;
}

/**
 * @param {Closures} closures
 * @param {number} cell its index
 * @returns {string} when it is closed, or nothing if it never is
 */
export function closedTimes({ byCell, period }, cell) {
  const times = someOf((byCell.get(cell) ?? []).map(closedSpan));
  return times && period ? `${times}, every ${figure(period)}` : times;
}
