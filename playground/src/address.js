// Keeps the address bar true to the puzzle, so that a reload keeps the work and copying the address shares it.
import { fragmentOf } from "./link.js";

/** @import { Puzzle } from "./puzzle.js" */

// Packing a larger map after every edit would be felt, so its address says nothing.
const MOST_CELLS = 100_000;
// Browsers limit how often the address may change.
const PAUSE = 400;

export class Address {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** Counts the changes, so that a fragment that is packed late is dropped. */
    this.version = 0;
  }

  /** @param {string} fragment */
  set(fragment) {
    this.version++;
    history.replaceState(null, "", location.pathname + location.search + fragment);
  }

  /** Call it after a change of the puzzle. */
  follow() {
    const version = ++this.version;
    setTimeout(async () => {
      if (version !== this.version) return;
      const fragment =
        this.puzzle.kinds.length > MOST_CELLS ? "" : await fragmentOf(this.puzzle).catch(() => "");
      if (version === this.version) this.set(fragment);
    }, PAUSE);
  }
}
