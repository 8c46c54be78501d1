/**
 * Exact shortest routes on grids where a hazard spreads, walls can be broken and zones cost, in any combination.
 *
 * ```js
 * const grid = new Grid({ walls: [[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0]] });
 * grid.route([0, 0], [0, 3], { fire: [2, 0], breaches: 1 }).path; // [[0, 0], [0, 1], [0, 2], [0, 3]]
 * ```
 */

/** `[row, col]`, from 0, with row 0 at the top. So it is `[y, x]`. */
export type Cell = [row: number, col: number];
/** A cell of a building. */
export type Position = [storey: number, row: number, col: number];
export type Shape = [rows: number, cols: number];
export type Kind = "floor" | "wall" | "blocked";
export type Id = number | string;

type Numbers = ArrayLike<number>;
type Run = ArrayLike<number | boolean | null>;
/** A value for each cell: an array of rows, or one flat array in reading order. Null and NaN are no-data. */
export type Layer = Run | ArrayLike<Run>;
/** A layer of booleans, or of bytes in a `Uint8Array`. */
export type Mask = ArrayLike<boolean> | ArrayLike<ArrayLike<boolean>> | Uint8Array | Uint8Array[];
/** One position, many, a mask or places. A building has a mask for each storey. */
export type Cells = Numbers | ArrayLike<Numbers> | Set<Numbers> | Mask | Mask[] | Places;
/** One row or many. The positions in a row may be nested or written out. */
type Table = ArrayLike<number | Numbers> | ArrayLike<ArrayLike<number | Numbers>>;

/** Points of a map with coordinates, from `Grid.places`. */
export interface Places {
  readonly ids: Id[];
  readonly cells: Cell[];
}

export interface GridOptions {
  /** Entering a wall takes a breach. Whatever is true or not 0 is one. */
  walls?: Layer | null;
  /** These cells cannot be entered. */
  blocked?: Layer | null;
  /** What entering each cell costs: 0 or more. Infinity and no-data are blocked. */
  cost?: Layer | null;
  /** Heights, in the units of `cellSize`. A cell without one is blocked. */
  elevation?: Layer | null;
  /** Needed unless a layer is given as rows. */
  shape?: Readonly<Shape> | Numbers;
  /** The cost of all cells, without `cost`. Default 1. */
  baseCost?: number;
  /** Each is `[corner, corner, cost]`, with Infinity for blocked. Where they overlap the worst wins. */
  zones?: ArrayLike<ArrayLike<number | Numbers>>;
  /** Six numbers in GDAL's order, which give the grid coordinates. */
  transform?: Numbers;
}

/** The rules of a search. `L` is a layer, which in a building has a sheet for each storey. Null is the default. */
export type Rules<L = Layer> = { [Name in keyof AllRules<L>]?: AllRules<L>[Name] | null };

interface AllRules<L> {
  /** How many walls may be entered. Default 0, or any if breaches are minimized. */
  breaches: number | "any";
  /** What entering a wall adds to the cost. */
  breachCost: number;
  /** Default cost. Ties go to cost, then steps, then breaches. */
  minimize: "cost" | "steps" | "breaches";
  /** Default 4. 16 adds the knight's moves. */
  moves: 4 | 8 | 16;
  /** The length of a diagonal, from 1 to 2. Default √2. */
  diagonal: number;
  /** When a diagonal may cut a corner: never (the default), with one floor cell beside it, or always. */
  corners: "never" | "one" | "always";
  /** Whether a move costs as the cell entered (the default), or as the mean of both. */
  pricing: "enter" | "average";
  /** The length of a straight move, or a cell's width and height. The words take those from the `transform`. */
  cellSize: number | Numbers | "map" | "ground";
  /** Rules for a kind of map, unless others are given. They need a `transform`. */
  preset: "gis" | "robot";

  /** Where the hazard starts: cells, each with or without its ignition time after it. It spreads through floor. */
  fire: Cells;
  /** The time that the hazard takes to enter a cell. Default 1. */
  firePace: number | L;
  fireMoves: 4 | 8;
  /** When the hazard reaches each cell, without spreading. No-data is never. */
  arrival: L;
  /** How long before the hazard each cell must be reached. A tie goes to the hazard. */
  margin: number;
  /** Keeps the hazard out of the goals. */
  shelter: boolean;
  /** Whether the traveller's time is the steps so far (the default), or the cost so far. */
  clock: "steps" | "cost";
  /** The time at which the traveller leaves. */
  depart: number;
  /** Takes the hazard and the closures away. */
  noHazard: boolean;
  /** How long the hazard stays on a cell. With it the traveller may wait. */
  hazardDuration: number | L;
  /** Each is `[row, col, from, until]`. With them the traveller may wait. */
  closed: Table;
  /** The time after which the closures repeat. */
  period: number;

  /** Cells, or rectangles as `[row, col, row, col]`, that are off limits: other units, say. */
  avoid: Cells | Table;
  /** The traveller is a square of so many cells a side, whose position is its top left cell. */
  body: number;
  /** Keeps a round traveller of this radius off obstacles. */
  clearance: number;
  /** `[radius, cost]`: floor is dearer near obstacles. */
  inflate: Numbers;
  /** What a move adds for every 90 degrees that it turns. */
  turnCost: number;
  /** The heading before the first move; n is up. */
  facing: "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";
  /** If no goal can be reached, go as near to one as possible. */
  nearest: boolean;
  /** Moves a start or goal by up to this far onto floor. */
  snap: number;
  /** Also gives a short list of the path's cells that straight lines can join. */
  waypoints: boolean;
  /** Added to the route's cost: one number, one for each start, or a layer. */
  startCost: number | Numbers | L;
  goalCost: number | Numbers | L;

  /** Prices slopes by a formula, or by rows of degrees and factors. It needs an elevation, like the next four. */
  slope: "tobler" | "langmuir" | ArrayLike<Numbers>;
  /** The five coefficients of that formula. */
  langmuir: Numbers;
  maxClimb: number;
  maxDrop: number;
  /** In degrees, up or down. */
  maxSlope: number;

  /** More moves, one way. Each is `[row, col, row, col]`, with a cost after it unless that is 1. */
  link: Table;
  /** Links both ways, which the hazard follows too. */
  stairs: Table;
  /** For each cell, the sum of the ways out of it: 1 east, 2 south, 4 west, 8 north. */
  directions: L;

  /** Stops a from-start, to-goal or through field at this total. */
  within: number;
  /** In bytes. A search that would need more throws. */
  maxMemory: number;
}

/** A safe route, with the keys of the command's JSON. */
export interface Route<P = Cell> {
  format: 1;
  found: true;
  cost: number;
  steps: number;
  /** How many walls it enters. */
  breaches: number;
  /** The least time by which it is ahead of the hazard or a closure, or null if none comes. */
  slack: number | null;
  /** From the start to the goal. */
  path: P[];
  /** Whether one more step leaves the map. */
  exits: boolean;
  breached: P[];
  /** In the units of `cellSize`. */
  length: number;
  /** With `nearest`: whether it ends at a goal, and how many cells short. */
  reached?: boolean;
  gap?: number;
  /** With `snap`: each end as it was given, if it was moved. */
  snapped_start?: P;
  snapped_goal?: P;
  waypoints?: P[];
  /** With links or stairs: the index in `path` of each cell that is left by one. */
  links?: number[];
  /** Where waiting is possible: an index in `path` and a duration for each wait. */
  waits?: [index: number, duration: number][];
  /** Where waiting is possible or the clock is the cost: when each cell of `path` is entered. */
  times?: number[];
  /** With a `transform`: the length in the map's units. */
  map_length?: number;
  /** With a `transform`: each waypoint, or else each cell. A heading is in radians, anticlockwise from x. */
  poses?: { x: number; y: number; heading: number | null }[];
}

export type Cause =
  | "walls"
  | "blocked"
  | "avoid"
  | "clearance"
  | "body"
  | "slope"
  | "directions"
  | "hazard"
  | "closed"
  | "margin";

export interface Explanation {
  /** Whether there is a route within the budget once the hazard and the closures are taken away. */
  withoutHazard: boolean;
  /** The least budget that gives a safe route, if any does. */
  breachesNeeded: number | null;
  /** Null if there is a route. */
  cause: Cause | null;
  /** Whether the cause lies on the goal itself. */
  atGoal: boolean;
  /** The cause in words, with the rules that would help. */
  reason: string;
}

export interface Trip<P = Cell> {
  /** A place's own id, or else its place in the order given, from 1. */
  startId: Id;
  goalId: Id | null;
  route: Route<P> | null;
  /** With a hazard, the time before which the start must be left. */
  leaveBy: number | null;
  /** Why this is no place to start from, if it is not. */
  error: Error | null;
}

export type FieldKind = "from-start" | "to-goal" | "arrival" | "leave-by" | "clearance" | "through";
type Goal = Cells | "edge";
/** `[row][col]`, or in a building `[storey][row][col]`. */
type Sheets<P, Row> = P extends Position ? Row[][] : Row[];

/** What grids and buildings share. Bad input throws an Error, after which all stays usable. */
declare class Searchable<P, L> {
  /** The best safe route from any start to any goal, or null. */
  route(start: Cells, goal: Goal, rules?: Rules<L>): Route<P> | null;
  /** Why there is no route. */
  explain(start: Cells, goal: Goal, rules?: Rules<L>): Explanation;
  /** A route for each pair. One start or one goal serves for all. */
  routes(starts: Cells, goals: Goal, rules?: Rules<L> & { errors?: "raise" }): (Route<P> | null)[];
  /** A bad pair's place holds its error. */
  routes(starts: Cells, goals: Goal, rules: Rules<L> & { errors: "return" }): (Route<P> | Error | null)[];
  /** Every route that no other beats in cost, steps and breaches at once, by cost and then steps. */
  tradeoffs(start: Cells, goal: Goal, rules?: Rules<L>): Route<P>[];
  /** A number for each cell: Infinity where there is none, or for leave-by -Infinity. */
  field(kind: FieldKind, start?: Cells | null, goal?: Goal | null, rules?: Rules<L>): Sheets<P, Float64Array>;
  /** The to-goal or leave-by field, and each cell's next move as a change of position: none on a goal. */
  flow(
    goal: Goal,
    rules?: Rules<L> & { kind?: "to-goal" | "leave-by" },
  ): [field: Sheets<P, Float64Array>, moves: Sheets<P, Readonly<P>[]>];
  /** The field, and the start or goal that gives each cell its value: its id if all are whole, else its place from 1. */
  allocation(
    kind: "from-start" | "to-goal" | "leave-by",
    start?: Cells | null,
    goal?: Goal | null,
    rules?: Rules<L>,
  ): [field: Sheets<P, Float64Array>, owners: Sheets<P, Int32Array>];
  /** A trip for each start, to its best goal. The searches share their work. */
  eachStart(starts: Cells, goal: Goal, rules?: Rules<L>): Trip<P>[];
  /** The least total from each start, a row, to each goal, or else to each start. A bad start's row is NaN. */
  matrix(starts: Cells, goals?: Goal | null, rules?: Rules<L>): Float64Array[];
  setKind(cells: Cells, kind: Kind): void;
  /** The cost is finite, and 0 or more. Kinds stay. */
  setCost(cells: Cells, cost: number): void;
  /** Frees its memory now. Otherwise that happens some time after it is dropped, but never within one task. */
  free(): void;
}

/** A map whose cells each have a kind and a cost. It copies its arrays, and its getters give copies. */
export class Grid extends Searchable<Cell, Layer> {
  constructor(options: GridOptions);
  readonly shape: Shape;
  /** Infinity where blocked. */
  readonly cost: Float64Array[];
  readonly walls: Uint8Array[];
  readonly blocked: Uint8Array[];
  readonly elevation: Float64Array[] | null;
  /** Points in the coordinates of the `transform`, which serve wherever cells do. */
  places(points: { x: number | Numbers; y: number | Numbers; ids?: Id | ArrayLike<Id> }): Places;
}

/** Grids of any sizes, from the ground up, which only links and stairs join. Every position has its storey first. */
export class Building extends Searchable<Position, ArrayLike<Layer | null>> {
  /** It copies the storeys. These stairs hold in every search. */
  constructor(storeys: Grid[], options?: { stairs?: Table });
  readonly shapes: Shape[];
  /** A copy of one storey as it is now. */
  storey(number: number): Grid;
}
