// The shell command that asks what a puzzle asks. Nothing that a user wrote goes into it.
import { ANY_WAY, FLOOR, hasOneWay, WAYS } from "../../crates/gridway-draw/web/cells.js";
import { ARROWS } from "./puzzle.js";
import { RULES } from "./rules.js";

/** @import { Puzzle } from "./puzzle.js" */

const KINDS = ".#X";
const DEAREST_DIGIT = 9;

/**
 * @param {Puzzle} puzzle
 * @param {number} index
 * @returns {string | undefined} the one symbol that says all about a cell, if there is one
 */
function symbolOf({ kinds, costs, ways, fires }, index) {
  const [cost, way] = [costs[index], ways[index]];
  const symbols = [];
  if (kinds[index] !== FLOOR) symbols.push(KINDS[kinds[index]]);
  if (fires[index]) symbols.push("F");
  if (way !== ANY_WAY) symbols.push(ARROWS.get(way));
  if (cost !== 1) symbols.push(Number.isInteger(cost) && cost <= DEAREST_DIGIT ? String(cost) : undefined);
  if (symbols.length === 0) return KINDS[FLOOR];
  return symbols.length === 1 ? symbols[0] : undefined;
}

/**
 * @param {Puzzle} puzzle
 * @param {(index: number) => unknown} textOf
 * @param {string} separator
 */
function hereDocument({ rows, cols }, textOf, separator) {
  const lineOf = (/** @type {number} */ row) =>
    Array.from({ length: cols }, (_, col) => textOf(row * cols + col)).join(separator);
  return `<<'END'\n${Array.from({ length: rows }, (_, row) => lineOf(row)).join("\n")}\nEND\n`;
}

/** @param {Puzzle} puzzle */
function flagsOf({ starts, goals, rules }) {
  const flags = starts.map((cell) => `--from ${cell.join()}`);
  flags.push(...(goals.length ? goals.map((cell) => `--to ${cell.join()}`) : ["--to edge"]));
  for (const { name } of RULES.filter((rule) => rule.name in rules)) {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (rules[name] !== false) flags.push(rules[name] === true ? flag : `${flag} ${rules[name]}`);
  }
  return flags;
}

/**
 * For a POSIX shell. If symbols cannot say all about the map, it writes the rest to files first.
 * @param {Puzzle} puzzle
 */
export function commandOf(puzzle) {
  const { kinds, costs, ways, fires } = puzzle;
  const words = ["gridway route - --format text", ...flagsOf(puzzle)];
  // A map of nothing but zeros would be read as one of walls and floor.
  const isPlain = kinds.every((_, index) => symbolOf(puzzle, index)) && costs.some((cost) => cost !== 0);
  if (isPlain) {
    const legend = WAYS.map(({ bit, name }) => `${ARROWS.get(bit)}=${name}`).join();
    if (hasOneWay(ways)) words.push(`--legend '${legend}'`);
    return `${words.join(" ")} ${hereDocument(puzzle, (index) => symbolOf(puzzle, index), "")}`;
  }
  let files = "";
  const layers = {
    cost: costs.some((cost) => cost !== 1) ? costs : null,
    directions: hasOneWay(ways) ? ways : null,
  };
  for (const [flag, layer] of Object.entries(layers)) {
    if (!layer) continue;
    files += `cat >gridway-${flag}.csv ${hereDocument(puzzle, (index) => layer[index], ",")}`;
    words.push(`--${flag} gridway-${flag}.csv`);
  }
  const map = hereDocument(puzzle, (index) => (fires[index] ? "F" : KINDS[kinds[index]]), "");
  return `${files}${words.join(" ")} ${map}`;
}
