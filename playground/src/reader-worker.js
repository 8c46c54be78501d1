// Reads a map file or a judge's input with the command's own readers.
import start, { problems, readInput, readMap } from "../wasm/readers.js";
import { sentence } from "./dom.js";
import { blank, mendEnds } from "./puzzle.js";

/** @import { Cell } from "../../crates/gridway-draw/web/cells.js" */
/** @import { Reading } from "../wasm/readers.js" */
/** @import { Puzzle } from "./puzzle.js" */

// Where an input fits several problems, these are the likeliest.
const FOUNDING = ["boj4179", "boj2206", "boj1584"];
// No judge's input is longer, and each try reads it again.
const LONGEST_INPUT = 8 << 20;

await start({ module_or_path: new URL("./readers.wasm", import.meta.url) });
const TITLES = new Map(problems().map((line) => [line.split(" ", 1)[0], line.slice(line.indexOf(" ") + 1)]));

/**
 * @param {Uint32Array} numbers
 * @returns {Cell[]}
 */
function cellsOf(numbers) {
  return Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]);
}

/**
 * @param {Reading} reading
 * @param {string} title
 * @param {string[]} notes on the judge's problem, if it is of one. Its ends then stay as they are
 * @returns {Puzzle}
 */
function puzzleOf(reading, title, notes) {
  const [rows, cols] = reading.shape();
  const puzzle = blank(rows, cols);
  Object.assign(puzzle, { title, kinds: reading.kinds(), costs: reading.costs() });
  Object.assign(puzzle, { starts: cellsOf(reading.starts()), goals: cellsOf(reading.goals()) });
  puzzle.ways = reading.ways() ?? puzzle.ways;
  for (const [row, col] of cellsOf(reading.fires())) puzzle.fires[row * cols + col] = 1;
  const breaches = reading.breaches();
  if (breaches !== undefined) puzzle.rules.breaches = breaches;
  if (reading.minimizesBreaches()) puzzle.rules.minimize = "breaches";
  if (reading.shelter()) puzzle.rules.shelter = true;
  const clauses = [...notes, ...reading.notes(), ...(notes.length ? [] : mendEnds(puzzle))];
  puzzle.story = clauses.map(sentence).join(" ");
  return puzzle;
}

/**
 * @param {Uint8Array} bytes
 * @returns {string[]} the ids of the problems that could have this input
 */
function fitting(bytes) {
  if (bytes.length > LONGEST_INPUT) return [];
  return [...new Set([...FOUNDING, ...TITLES.keys()])].filter((id) => {
    try {
      readInput(id, bytes).free();
      return true;
    } catch {
      return false;
    }
  });
}

/**
 * @param {Uint8Array} bytes
 * @param {string} format "map", "maze", a problem's id, or nothing to tell it from the bytes
 * @param {string} name of the file
 */
function read(bytes, format, name) {
  const [id, ...others] = ["map", "maze"].includes(format) ? [] : format ? [format] : fitting(bytes);
  if (!id) return puzzleOf(readMap(bytes, format === "maze"), name, []);
  const notes = [`read as an input of ${id}, and with its rules`];
  if (others.length) notes.push(`it also fits ${others.join(" and ")}, which Open lets you choose`);
  return puzzleOf(readInput(id, bytes), `${id}: ${TITLES.get(id)}`, notes);
}

addEventListener("message", ({ data: { bytes, format, name } }) => {
  try {
    postMessage({ result: bytes ? read(bytes, format, name) : [...TITLES] });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
});
postMessage({ isReady: true });
