// The edits and searches that grids and buildings share. index.d.ts documents them.
import { Asking, nativeOf, surviving } from "./asking.js";
import { Ends } from "./ends.js";
import { Places } from "./places.js";
import { cells } from "./positions.js";
import { Unpacker } from "./unpack.js";
import { number, show, text, warn, wrong } from "./values.js";

/** @import { Ground } from "./asking.js" */
/** @import { NativeGrid, Searcher } from "./engine.js" */
/** @import { Answer } from "../wasm/gridway.js" */
/** @typedef {Record<string, any>} Rules */

const NO_ENDS = new Float64Array();

/** @type {(searchable: Searchable) => Ground} for the two subclasses */
export let groundOf;

/**
 * Takes an answer's parts out of the engine's memory.
 * @param {Answer} answer
 */
function opened(answer) {
  const parts = { numbers: answer.numbers(), wholes: answer.wholes(), others: answer.others() };
  answer.free();
  return parts;
}

/**
 * @param {string} key that one call takes beside the rules
 * @param {Rules | null} given
 * @returns {[any, Rules]} its value, and the rules without it
 */
function taken(key, given) {
  if (!given || !Object.hasOwn(given, key)) return [null, given ?? {}];
  const { [key]: value, ...rules } = given;
  return [value, rules];
}

/** @param {unknown} kind */
function fieldKind(kind) {
  return text("kind", kind).replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
}

export class Searchable {
  #ground;

  static {
    groundOf = (searchable) => searchable.#ground;
  }

  /** @param {Ground} ground */
  constructor(ground) {
    this.#ground = ground;
  }

  free() {
    if (!this.#ground.isStuck) this.#ground.native?.free();
    this.#ground.native = null;
  }

  /**
   * @param {unknown} where
   * @param {unknown} kind
   */
  setKind(where, kind) {
    nativeOf(this.#ground).setKind(this.#cells(where), text("kind", kind));
  }

  /**
   * @param {unknown} where
   * @param {unknown} cost
   */
  setCost(where, cost) {
    nativeOf(this.#ground).setCost(this.#cells(where), number("cost", cost));
  }

  /** @param {unknown} where */
  #cells(where) {
    return Float64Array.from(cells("cell", where, this.#ground.layout));
  }

  /** @param {Float64Array} numbers */
  #unpacker(numbers) {
    return new Unpacker(numbers, this.#ground.layout, this.#ground.placements);
  }

  /**
   * @template T
   * @param {unknown} start
   * @param {unknown} goal
   * @param {Rules | null} given
   * @param {(searcher: Searcher, grid: NativeGrid) => T} question
   */
  #ask(start, goal, given, question) {
    const [rules, { layout }] = [given ?? {}, this.#ground];
    return surviving(this.#ground, () => {
      const asking = new Asking(this.#ground, rules);
      if (
        layout.isPosition(start) &&
        layout.isPosition(goal) &&
        (rules.startCost ?? rules.goalCost) == null
      ) {
        return question(asking.between(layout.cell("start", start), layout.cell("goal", goal)), asking.grid);
      }
      const [starts, goals] = [new Ends("start", start, layout), new Ends("goal", goal, layout)];
      const searcher = asking.pose(
        starts.listed(rules.startCost),
        goals.listed(rules.goalCost),
        goals.isEdge,
      );
      return question(searcher, asking.grid);
    });
  }

  /** @type {(start: unknown, goal: unknown, rules?: Rules) => any} */
  route(start, goal, rules = {}) {
    return this.#unpacker(this.#ask(start, goal, rules, (searcher, grid) => searcher.route(grid))).route();
  }

  /** @type {(start: unknown, goal: unknown, rules?: Rules) => any} */
  tradeoffs(start, goal, rules = {}) {
    const unpacker = this.#unpacker(
      this.#ask(start, goal, rules, (searcher, grid) => searcher.tradeoffs(grid)),
    );
    const routes = [];
    for (let route = unpacker.route(); route; route = unpacker.route()) routes.push(route);
    return routes;
  }

  /** @type {(start: unknown, goal: unknown, rules?: Rules) => any} */
  explain(start, goal, rules = {}) {
    const { numbers, others } = opened(
      this.#ask(start, goal, rules, (searcher, grid) => searcher.explain(grid)),
    );
    const [unpacker, [cause, words, remedies]] = [this.#unpacker(numbers), others];
    const [withoutHazard, breachesNeeded, atGoal] = [unpacker.flag(), unpacker.optional(), unpacker.flag()];
    let reason = words;
    for (const end of ["start", "goal"]) {
      const [given, moved] = [unpacker.position(), unpacker.position()];
      if (given) reason += `; the ${end} ${show(given)} was snapped to ${show(moved)}`;
    }
    if (remedies) reason += `; try ${remedies}`;
    return { withoutHazard, breachesNeeded, cause: cause ?? null, atGoal, reason };
  }

  /** @type {(starts: unknown, goals: unknown, rules?: Rules) => any} */
  routes(starts, goals, given = {}) {
    const [errors, rules] = taken("errors", given);
    if (![undefined, null, "raise", "return"].includes(errors))
      throw wrong("errors", '"raise" or "return"', errors);
    return surviving(this.#ground, () => this.#routes(starts, goals, rules, errors === "return"));
  }

  /** @type {(starts: unknown, goals: unknown, rules: Rules, keepsErrors: boolean) => unknown[]} */
  #routes(starts, goals, rules, keepsErrors) {
    const [asking, { layout }] = [new Asking(this.#ground, rules), this.#ground];
    const ends = [new Ends("start", starts, layout), new Ends("goal", goals, layout)];
    const count = pairCount(ends[0], ends[1]);
    const costs = [ends[0].costs(rules.startCost, count), ends[1].costs(rules.goalCost, count)];
    asking.pose(NO_ENDS, NO_ENDS, ends[1].isEdge).check(asking.grid);
    /** @type {(side: number, pair: number) => Float64Array} */
    const listed = (side, pair) => {
      const { name, positions, isEdge } = ends[side];
      if (isEdge) return NO_ENDS;
      const cell = layout.cell(name, positions[positions.length === 1 ? 0 : pair]);
      return Float64Array.of(costs[side](pair, cell), 1, ...cell);
    };
    return Array.from({ length: count }, (_, pair) => {
      try {
        const searcher = asking.pose(listed(0, pair), listed(1, pair), ends[1].isEdge);
        return this.#unpacker(searcher.route(asking.grid)).route();
      } catch (error) {
        if (error instanceof Error) error.message = `pair ${pair}: ${error.message}`;
        if (!keepsErrors || error instanceof WebAssembly.RuntimeError) throw error;
        return error;
      }
    });
  }

  /** @type {(kind: unknown, start?: unknown, goal?: unknown, rules?: Rules) => any} */
  field(kind, start, goal, rules = {}) {
    return this.#ground.layout.views(
      this.#ask(start, goal, rules, (searcher, grid) => searcher.field(grid, fieldKind(kind))),
    );
  }

  /** @type {(goal: unknown, rules?: Rules) => any} */
  flow(goal, given = {}) {
    const [kind, rules] = taken("kind", given);
    const name = fieldKind(kind ?? "to-goal");
    const { numbers, wholes } = this.#ask(null, goal, rules, (searcher, grid) =>
      opened(searcher.flow(grid, name)),
    );
    return [this.#ground.layout.views(numbers), nextMoves(wholes, this.#ground.layout)];
  }

  /** @type {(kind: unknown, start?: unknown, goal?: unknown, rules?: Rules) => any} */
  allocation(kind, start, goal, rules = {}) {
    const [name, { layout }] = [fieldKind(kind), this.#ground];
    const { numbers, wholes } = this.#ask(start, goal, rules, (searcher, grid) =>
      opened(searcher.allocation(grid, name)),
    );
    const ends = name === "from-start" ? start : goal;
    const ids = ends instanceof Places ? ends.ids : null;
    const holdsIds = ids?.every((id) => id !== 0 && id === (Number(id) | 0));
    const owners = ids && holdsIds ? wholes.map((place) => Number(ids[place - 1] ?? 0)) : wholes;
    return [layout.views(numbers), layout.views(owners)];
  }

  /**
   * For the searches in which each start has an answer or an error of its own.
   * @param {"eachStart" | "matrix"} question
   * @param {Ends} starts
   * @param {Ends} goals
   * @param {Rules} rules
   */
  #askEach(question, starts, goals, rules) {
    /** @type {Map<number, Error>} */
    const outside = new Map();
    const asking = new Asking(this.#ground, rules);
    const listed = starts.listed(
      rules.startCost,
      question === "matrix" && !goals.isGiven ? undefined : outside,
    );
    const searcher = asking.pose(listed, goals.listed(rules.goalCost), goals.isEdge);
    const isAnyLeft = listed.length > 0 || outside.size === 0;
    const { numbers, others } = isAnyLeft
      ? opened(searcher[question](asking.grid))
      : { numbers: NO_ENDS, others: [] };
    let answered = 0;
    /** @type {(Error | null)[]} */
    const errors = starts.positions.map((_, index) => outside.get(index) ?? others[answered++]);
    const first = errors.findIndex(Boolean);
    if (first >= 0) warn(`start ${show(starts.id(first))} is not valid: ${errors[first]?.message}`);
    return { numbers, errors };
  }

  /** @type {(starts: unknown, goal: unknown, rules?: Rules) => any} */
  eachStart(start, goal, rules = {}) {
    const { layout } = this.#ground;
    const [starts, goals] = [new Ends("start", start, layout), new Ends("goal", goal, layout)];
    const { numbers, errors } = surviving(this.#ground, () =>
      this.#askEach("eachStart", starts, goals, rules ?? {}),
    );
    const unpacker = this.#unpacker(numbers);
    return errors.map((error, index) => {
      const startId = starts.id(index);
      if (error) return { startId, goalId: null, route: null, leaveBy: null, error };
      const [goal, leaveBy] = [unpacker.optional(), unpacker.optional()];
      return {
        startId,
        goalId: goal === null ? null : goals.id(goal),
        route: unpacker.route(),
        leaveBy,
        error,
      };
    });
  }

  /** @type {(starts: unknown, goals?: unknown, rules?: Rules) => any} */
  matrix(start, goal, rules = {}) {
    const { layout } = this.#ground;
    const [starts, goals] = [new Ends("start", start, layout), new Ends("goal", goal, layout)];
    const width = goals.isEdge ? 1 : (goals.isGiven ? goals : starts).positions.length;
    // To the engine, no goals would mean the starts.
    if (goals.isGiven && width === 0)
      throw new Error("there is no goal; give at least one, or null for the starts");
    const { numbers, errors } = surviving(this.#ground, () =>
      this.#askEach("matrix", starts, goals, rules ?? {}),
    );
    let row = 0;
    return errors.map((error) =>
      error ? new Float64Array(width).fill(Number.NaN) : numbers.subarray(row * width, ++row * width),
    );
  }
}

/**
 * One start, one goal or the edge serves for all the pairs.
 * @param {Ends} starts
 * @param {Ends} goals
 */
function pairCount(starts, goals) {
  if (!starts.isGiven || !goals.isGiven) throw new TypeError("routes needs starts and goals");
  const [left, right] = [starts.positions.length, goals.isEdge ? 1 : goals.positions.length];
  if (left !== right && left !== 1 && right !== 1) {
    throw new RangeError(`there are ${left} starts but ${right} goals; they go in pairs`);
  }
  return left === 1 ? right : left;
}

/**
 * Each cell's change of position. Cells that have the same one share an array, or a large map would take too many.
 * @param {Int32Array} targets the index of the cell that each leads to
 * @param {import("./layout.js").Layout} layout
 */
function nextMoves(targets, layout) {
  const cols = layout.shape[1];
  /** @type {(index: number) => number[]} */
  const positionOf = (index) => layout.position(Math.floor(index / cols), index % cols);
  /** @type {Map<number | string, readonly number[]>} */
  const known = new Map();
  return layout.rows((first, end) => {
    const moves = [];
    for (let index = first; index < end; index++) {
      const target = targets[index];
      const right = (target % cols) - (index - first);
      const changeOf = () => positionOf(target).map((part, at) => part - positionOf(index)[at]);
      // On one storey, twice the rows' share of the difference leaves room for any change of column.
      const key = layout.isBuilding ? changeOf().join() : 2 * (target - index) - right;
      if (!known.has(key)) known.set(key, Object.freeze(changeOf()));
      moves.push(known.get(key));
    }
    return moves;
  });
}
