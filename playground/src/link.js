// A puzzle as the fragment of an address: a line of JSON and then the layers, deflated. Links that people have shared
// must go on opening, so another layout needs another prefix.
import { ANY_WAY, BLOCKED } from "../../crates/gridway-draw/web/cells.js";
import { blank, LAYERS } from "./puzzle.js";
import { allows, RULES } from "./rules.js";

/** @import { Puzzle } from "./puzzle.js" */

export const PREFIX = "#v1=";
// Browsers refuse addresses of about twice this.
const LONGEST = 1 << 20;
// A little more than the largest puzzle takes.
const MOST_BYTES = 64 << 20;
const LONGEST_TEXT = 600;

/**
 * @param {Puzzle} puzzle
 * @returns {Promise<string>}
 */
export async function fragmentOf(puzzle) {
  const { title, story, rows, cols, starts, goals, rules } = puzzle;
  const head = `${JSON.stringify({ title, story, rows, cols, starts, goals, rules })}\n`;
  const layers = LAYERS.map((name) => /** @type {ArrayBuffer} */ (puzzle[name].buffer));
  const stream = new Blob([head, ...layers]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if ((4 * bytes.length) / 3 > LONGEST)
    throw new Error("this map is too detailed for a link; copy its command");
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
async function inflate(text) {
  const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  let count = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      count += chunk.length;
      if (count > MOST_BYTES) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(limit);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Puzzle}
 */
function parse(bytes) {
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const { title, story, rows, cols, starts, goals, rules } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, at)),
  );
  const [name, about] = [title, story].map((text) => String(text).slice(0, LONGEST_TEXT));
  const puzzle = { ...blank(rows, cols), title: name, story: about, starts, goals, rules: { ...rules } };
  for (const name of LAYERS) {
    const layer = new Uint8Array(puzzle[name].buffer);
    layer.set(bytes.subarray(at, at + layer.length));
    at += layer.length;
  }
  const isIndex = (/** @type {number} */ value, /** @type {number} */ count) =>
    Number.isInteger(value) && value >= 0 && value < count;
  const isSound =
    at === bytes.length &&
    [starts, goals].every(Array.isArray) &&
    [...starts, ...goals].every(
      (cell) => cell.length === 2 && isIndex(cell[0], rows) && isIndex(cell[1], cols),
    ) &&
    Object.entries(rules).every(([name, value]) =>
      RULES.some((rule) => rule.name === name && allows(rule, value)),
    ) &&
    puzzle.kinds.every(
      (kind, at) => kind <= BLOCKED && puzzle.ways[at] <= ANY_WAY && puzzle.fires[at] <= 1,
    ) &&
    puzzle.costs.every((cost) => cost >= 0 && cost < Infinity);
  if (!isSound) throw new RangeError();
  return puzzle;
}

/**
 * @param {string} fragment
 * @returns {Promise<Puzzle>}
 */
export async function puzzleOf(fragment) {
  try {
    return parse(await inflate(fragment.slice(PREFIX.length)));
  } catch (cause) {
    throw new Error("this link is damaged or cut short; ask for it again", { cause });
  }
}
