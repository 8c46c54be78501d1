// Prints the package's speed as a ratio to PathFinding.js's A*, on the Moving AI maps in GRIDWAY_CORPUS.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import PF from "pathfinding";
import { Grid } from "./dist/index.js";

const QUERIES = 40;
const ROUNDS = 3;
// A side's turn repeats its queries for at least so many milliseconds, which also warms it up.
const LEAST_TURN = 100;

/** @param {string} file */
function read(file) {
  const lines = (/** @type {string} */ name) => readFileSync(name, "utf8").trim().split(/\r?\n/);
  const walls = lines(file)
    .slice(4)
    .map((row) => Array.from(row, (symbol) => Number(!".GS".includes(symbol))));
  const all = lines(`${file}.scen`).slice(1);
  // A scenario is sorted by length, so even steps through it give every length its share.
  const queries = Array.from({ length: QUERIES }, (_, index) => {
    const [x, y, toX, toY] = all[Math.floor(((index + 0.5) * all.length) / QUERIES)].split(/\s+/).slice(4);
    return [Number(y), Number(x), Number(toY), Number(toX)];
  });
  return { walls, queries };
}

/**
 * @param {number[][]} path
 * @returns {number}
 */
function lengthOf(path) {
  return path
    .slice(1)
    .reduce((sum, [a, b], step) => sum + Math.hypot(a - path[step][0], b - path[step][1]), 0);
}

/**
 * Each side answers a query with its path and the milliseconds that count.
 * @param {number[][]} walls
 * @param {4 | 8} moves
 * @returns {((query: number[]) => [number[][], number])[]}
 */
function sides(walls, moves) {
  const [ours, theirs] = [new Grid({ walls }), new PF.Grid(walls)];
  const diagonalMovement = moves === 4 ? PF.DiagonalMovement.Never : PF.DiagonalMovement.OnlyWhenNoObstacles;
  const finder = new PF.AStarFinder({ diagonalMovement });
  return [
    ([row, col, toRow, toCol]) => {
      const began = performance.now();
      const route = ours.route([row, col], [toRow, toCol], { moves });
      return [route?.path ?? [], performance.now() - began];
    },
    ([row, col, toRow, toCol]) => {
      // A search spoils its grid, so its users must clone one for each. That is not counted.
      const fresh = theirs.clone();
      const began = performance.now();
      return [finder.findPath(col, row, toCol, toRow, fresh), performance.now() - began];
    },
  ];
}

/**
 * @param {string} file
 * @param {4 | 8} moves
 * @returns {number[]} each side's least milliseconds for a query
 */
function race(file, moves) {
  const { walls, queries } = read(file);
  const [runners, best, lengths] = [sides(walls, moves), [Infinity, Infinity], new Map()];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, run] of runners.entries()) {
      for (const began = performance.now(); performance.now() - began < LEAST_TURN; ) {
        let total = 0;
        for (const query of queries) {
          const [path, time] = run(query);
          total += time;
          if (!lengths.has(query)) lengths.set(query, lengthOf(path));
          if (Math.abs(lengthOf(path) - lengths.get(query)) > 1e-6)
            throw new Error(`${file}: ${query} differs`);
        }
        best[side] = Math.min(best[side], total / queries.length);
      }
    }
  }
  return best;
}

if (!process.env.GRIDWAY_CORPUS) throw new Error("GRIDWAY_CORPUS must name a folder with maps in movingai/");
const folder = join(process.env.GRIDWAY_CORPUS, "movingai");
const maps = readdirSync(folder).filter((name) => name.endsWith(".map"));
for (const moves of /** @type {const} */ ([4, 8])) {
  let logs = 0;
  for (const name of maps) {
    const [ours, theirs] = race(join(folder, name), moves);
    logs += Math.log(theirs / ours);
    const columns = [
      `${(1000 * ours).toFixed(1)} µs`,
      `${(1000 * theirs).toFixed(0)} µs`,
      (theirs / ours).toFixed(0),
    ];
    console.log(`${moves} moves  ${name.padEnd(22)}${columns.map((column) => column.padStart(12)).join("")}`);
  }
  console.log(`${moves} moves  geometric mean ${Math.exp(logs / maps.length).toFixed(0)}`);
}
