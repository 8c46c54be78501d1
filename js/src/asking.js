// Puts a query to the engine's one searcher, which holds the scratch memory of all grids.
import { Searcher } from "./engine.js";
import { avoided } from "./positions.js";
import { forgetSetting, settingOf } from "./rules.js";
import { warn, whole } from "./values.js";

/** @import { NativeGrid, Setting } from "./engine.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Placement } from "./placement.js" */
/**
 * @typedef {object} Ground what a grid or a building is made of
 * @property {NativeGrid | null} native null once it is freed
 * @property {Layout} layout
 * @property {Placement[] | null} placements of the storeys, if all have one
 * @property {number[]} stairs a building's own
 * @property {boolean} [isStuck] whether a trap has left `native` lent, so that it can be read but not changed or freed
 */

/** @type {{maxMemory: number, searcher: Searcher} | null} */
let current = null;

/** @param {Ground} ground */
export function nativeOf(ground) {
  if (!ground.native) throw new Error("this grid has been freed; make a new one");
  if (ground.isStuck) Object.assign(ground, { native: ground.native.copy(), isStuck: false });
  return ground.native;
}

/**
 * The engine reports a large allocation that fails, but a small one traps. What was lent to it then stays lent for ever,
 * so that is given up.
 * @template T
 * @param {Ground | null} ground the one that `work` uses
 * @param {() => T} work
 * @returns {T}
 */
export function surviving(ground, work) {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    current = null;
    forgetSetting();
    if (ground) ground.isStuck = true;
    throw new Error(
      "the engine stopped, probably for want of memory; call free() on the grids that are done with",
      { cause },
    );
  }
}

/** A search but for its ends. It is valid until the next one is made. */
export class Asking {
  /**
   * @param {Ground} ground
   * @param {Record<string, any>} rules
   */
  constructor(ground, rules) {
    this.grid = nativeOf(ground);
    this.setting = settingOf(rules, ground.layout, ground.stairs, (setting) => guard(setting, rules, ground));
    this.avoided = rules.avoid == null ? null : Float64Array.from(avoided(rules.avoid, ground.layout));
    const maxMemory =
      (rules.maxMemory ?? Infinity) === Infinity ? Infinity : whole("maxMemory", rules.maxMemory);
    if (maxMemory !== current?.maxMemory) {
      current?.searcher.free();
      current = { maxMemory, searcher: new Searcher(maxMemory) };
    }
    this.searcher = current.searcher;
  }

  /**
   * @param {[number, number]} start
   * @param {[number, number]} goal
   */
  between(start, goal) {
    this.searcher.between(this.setting, start[0], start[1], goal[0], goal[1]);
    if (this.avoided) this.searcher.avoid(this.avoided);
    return this.searcher;
  }

  /**
   * @param {Float64Array} starts as `Ends` lists them
   * @param {Float64Array} goals
   * @param {boolean} exits whether the goal is the edge
   */
  pose(starts, goals, exits) {
    this.searcher.pose(this.setting, starts, goals, exits);
    if (this.avoided) this.searcher.avoid(this.avoided);
    return this.searcher;
  }
}

/**
 * Refuses lengths that the grid cannot give, and warns of rules that would have no effect or the wrong one.
 * @param {Setting} setting
 * @param {Record<string, any>} rules
 * @param {Ground} ground
 */
function guard(setting, rules, { placements }) {
  if (setting.needsCoordinates()) {
    const asked = rules.cellSize ? `cellSize "${rules.cellSize}"` : `preset "${rules.preset}"`;
    if (!placements)
      throw new Error(`${asked} needs a grid with a transform; give cellSize a number instead`);
  } else if (rules.cellSize == null && (rules.slope ?? rules.maxSlope) != null) {
    if (placements?.[0].sides.some((side) => side !== 1)) {
      warn('slopes are measured as if each cell were 1 wide; pass cellSize "map", or 1 if that is meant');
    }
  }
  if (rules.langmuir != null && rules.slope !== "langmuir")
    warn('langmuir has no effect without slope "langmuir"');
  if (rules.period != null && rules.closed == null) warn("period has no effect without closed");
}
