// The gallery's puzzles. The first three are the problems that gridway grew from, on maps of its own.
import { BLOCKED, FLOOR, WALL } from "../../crates/gridway-draw/web/cells.js";
import { ARROWS, blank } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Rules } from "./rules.js" */
/**
 * @typedef {object} Example
 * @property {string} id for its link
 * @property {string} title
 * @property {string} story
 * @property {Rules} rules
 * @property {() => Puzzle} map
 */

/**
 * @param {string} text the command's symbols, and arrows for one-way cells
 * @returns {Puzzle}
 */
function drawn(text) {
  const lines = text.trim().split(/\s+/);
  const puzzle = { ...blank(lines.length, lines[0].length), starts: [], goals: [] };
  for (const [index, symbol] of [...lines.join("")].entries()) {
    const ends = /** @type {number[][] | undefined} */ ({ S: puzzle.starts, G: puzzle.goals }[symbol]);
    ends?.push([Math.floor(index / puzzle.cols), index % puzzle.cols]);
    puzzle.kinds[index] = { "#": WALL, X: BLOCKED }[symbol] ?? FLOOR;
    puzzle.fires[index] = Number(symbol === "F");
    if (/\d/.test(symbol)) puzzle.costs[index] = Number(symbol);
    for (const [way, arrow] of ARROWS) if (symbol === arrow) puzzle.ways[index] = way;
  }
  return puzzle;
}

function dangerZones() {
  const puzzle = blank(501, 501);
  puzzle.costs.fill(0);
  /** @type {(layer: Uint8Array | Float64Array, value: number, zones: number[][]) => void} */
  const fill = (layer, value, zones) => {
    for (const [top, left, bottom, right] of zones) {
      for (let row = top; row <= bottom; row++) layer.fill(value, row * 501 + left, row * 501 + right + 1);
    }
  };
  fill(puzzle.costs, 1, [
    [0, 90, 260, 170],
    [190, 0, 225, 130],
    [90, 250, 500, 300],
    [300, 60, 420, 200],
    [0, 380, 140, 500],
    [390, 340, 410, 500],
    [360, 370, 500, 440],
  ]);
  fill(puzzle.kinds, BLOCKED, [
    [60, 0, 110, 60],
    [170, 40, 250, 110],
    [0, 220, 180, 330],
    [250, 150, 290, 420],
    [450, 230, 500, 320],
  ]);
  return puzzle;
}

/** Smooth noise: walls where it is high, and mud round them. */
function caves() {
  const side = 1000;
  const puzzle = blank(side, side);
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  // Each wave is a product of a row's sine and a column's, which spares a sine for every cell.
  const waves = Array.from({ length: 14 }, (_, wave) =>
    [0, 1].map(() => {
      const [rate, phase] = [(0.012 + 0.007 * wave) * (0.5 + random()), 7 * random()];
      return Float64Array.from({ length: side }, (_, at) => Math.sin(rate * at + phase));
    }),
  );
  const heights = new Float64Array(side);
  for (let row = 0; row < side; row++) {
    heights.fill(0);
    for (const [down, across] of waves)
      for (let col = 0; col < side; col++) heights[col] += down[row] * across[col];
    for (let col = 0; col < side; col++) puzzle.kinds[row * side + col] = heights[col] > 1.15 ? WALL : FLOOR;
  }
  /** @type {(row: number, col: number) => [number, number]} */
  const floorFrom = (row, col) => [row, puzzle.kinds.indexOf(FLOOR, row * side + col) - row * side];
  const [row, col] = floorFrom(520, 470);
  puzzle.fires[row * side + col] = 1;
  return { ...puzzle, starts: [floorFrom(60, 50)], goals: [floorFrom(930, 900)] };
}

const OFFICE = `
  ###############################
  #.....#.......#.......#.......#
  #.F...........#...............#
  #.....#.......#...S...#.......#
  ###.#####.#######.#########.###
  #.......#.....................#
  #.#######.###########.#######.#
  #.#.....#.....#.......#.....#.#
  #.#...........#.......#.....#.#
  #.#F....#.....#.......#.....#.#
  #.#######.#####.#########.###.#
  #...........#.........#.......#
  #.#####.###.#.#.#####.#.#####.#
  #.#.......#.#.#.#...#...#.....#
  #.#.......#...#.#.......#.....#
  #.#.......#.#.#.#...#...#.....#
  #######.#####.###.#############`;

/** @type {Example[]} */
export const EXAMPLES = [
  {
    id: "fire",
    title: "Fire escape",
    story: "BOJ 4179. Get out of the building before a fire that is as fast as you are.",
    rules: {},
    map: () => drawn(OFFICE),
  },
  {
    id: "wall",
    title: "Break one wall",
    story: "BOJ 2206. Cross from corner to corner, breaking at most one wall.",
    rules: { breaches: 1 },
    map: () =>
      drawn(`
        S..#.......#.......#.......
        ##.#.#####.#.#####.#.#####.
        ...#.#...#...#...#...#...#.
        .###.#.#.#####.#.#####.#.#.
        .....#.#.......#.#.....#...
        ######.#########.#.########
        .....#.#.......#.#.#.......
        .###.#.#.#####.#.#.#.#####.
        .#...#...#...#...#...#...#.
        .#.#######.#.#########.#.#.
        .#.........#.#.........#...
        .###########.#.############
        .....#.......#.......#.....
        ####.#.#############.#.###.
        .......#...............#..G`),
  },
  {
    id: "zones",
    title: "Danger zones",
    story:
      "BOJ 1584. Each step in a green zone costs a life, and the grey ones are deadly. Lose as few as you can.",
    rules: {},
    map: dangerZones,
  },
  {
    id: "marsh",
    title: "Trade-offs",
    story: "Round the marsh, through it, or through a wall? None of these routes beats another in every way.",
    rules: { breaches: 2, breachCost: 3 },
    map: () =>
      drawn(`
        .......................#.......
        .........2222..........#.......
        .......22233322........#.......
        ......2233444332...##..#..##...
        .....223345554332..#...#...#...
        .....233456765432..#...#...#...
        .....234568986432..#...#...#...
        ..S..234579997532..#...#...#.G.
        .....234568986432..#...#...#...
        .....233456765432..#...#...#...
        .....223345554332..#...#...#...
        ......2233444332...#...#...#...
        .......22333322....#.......#...
        ........222222.....#.......#...
        ...................#...........`),
  },
  {
    id: "streets",
    title: "One-way streets",
    story: "A cell with an arrow can be left only that way, and every turn costs 2.",
    rules: { turnCost: 2 },
    map: () =>
      drawn(`
        .>>>>.>>>>.>>>>.>>>>.
        ^####v####^####v####v
        ^####v####^####v####v
        .<<<<.<<<<S<<<<.<<<<.
        ^####v####^####v####v
        ^####v####^####v####v
        .>>>>.>>>>.<<<<.>>>>.
        ^####v####^####^####v
        ^####v####^####G####v
        .<<<<.<<<<.>>>>.<<<<.`),
  },
  {
    id: "wait",
    title: "Wait it out",
    story: "This fire burns out, and does not pass the door. Wait in the doorway until it has gone.",
    rules: { firePace: 1.5, hazardDuration: 6, breaches: 1 },
    map: () =>
      drawn(`
        XXXXXXXXXXXX.....XXXXXXXXXX
        X........XXX..F..XXXX.....X
        X........XXX.....XXXX.....X
        X........XX.......XXX.....X
        X........XX.......XXX.....X
        X..S......#............G..X
        X........XX.......XXX.....X
        X........XX.......XXX.....X
        X........XXX.....XXXX.....X
        XXXXXXXXXXXX.....XXXXXXXXXX`),
  },
  {
    id: "late",
    title: "No way out",
    story: "The same building, but every cell must be passed 10 steps before the fire. See where that fails.",
    rules: { margin: 10 },
    map: () => drawn(OFFICE),
  },
  {
    id: "million",
    title: "A million cells",
    story: "1000 x 1000, with a fire in the middle. Drag an end, or paint with a large brush.",
    rules: { firePace: 3 },
    map: caves,
  },
];

/**
 * @param {Example} example
 * @returns {Puzzle}
 */
export function puzzleOfExample({ title, story, rules, map }) {
  return { ...map(), title, story, rules };
}
