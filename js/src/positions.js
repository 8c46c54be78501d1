// Positions, and tables of them, as flat lists of the engine's cells.
import { mark } from "./layers.js";
import { Places } from "./places.js";
import { isList, numbers, warn, wrong } from "./values.js";

/** @import { Layout } from "./layout.js" */

/**
 * A mask is booleans or bytes. Other numbers are positions.
 * @param {unknown} value
 * @param {Layout} layout
 */
function isMask(value, layout) {
  if (!isList(value) || layout.isPosition(value)) return false;
  /** @type {ArrayLike<unknown>} */
  let run = value;
  // A building's has storeys, rows and cells.
  for (let depth = 1; depth < 3 && isList(run[0]); depth++) run = run[0];
  return typeof run[0] === "boolean" || run instanceof Uint8Array;
}

/**
 * On a narrow grid, a mask of 0 and 1 has the form of a table too.
 * @param {number[][]} rows
 * @param {Layout} layout
 */
function looksLikeMask(rows, { shape, width }) {
  const hasRepeats = () => new Set(rows.map(String)).size < rows.length;
  const isLayer = rows.length === shape[0] && rows.every((row) => row.length === shape[1]);
  return (
    isLayer &&
    rows.flat().every((part) => part === 0 || part === 1) &&
    rows.length > 1 &&
    (shape[1] > width || hasRepeats())
  );
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {number[]}
 */
function cellsOfMask(name, value, layout) {
  /** @type {(name: string, sheet: unknown, shape: [number, number]) => Uint8Array} */
  const read = (name, sheet, shape) => {
    const marks = new Uint8Array(shape[0] * shape[1]);
    mark(name, sheet, shape, marks, 1);
    return marks;
  };
  const [marks, cols] = [layout.layer(name, value, read, 0), layout.shape[1]];
  const cells = [];
  for (let at = marks.indexOf(1); at >= 0; at = marks.indexOf(1, at + 1)) {
    cells.push(Math.floor(at / cols), at % cols);
  }
  return cells;
}

/**
 * The rows of a table, which may be one row alone. A row's positions may be nested or written out.
 * @param {string} name
 * @param {unknown} value
 * @param {number[]} lengths that a row may have, written out
 * @param {string} form of a row
 * @param {Layout} layout
 * @returns {number[][]}
 */
function rowsOf(name, value, lengths, form, layout) {
  const refusal = (/** @type {unknown} */ found) => wrong(name, `${form}, or an array of those`, found);
  const items = value instanceof Set ? [...value] : value;
  if (!isList(items)) throw refusal(value);
  // Two positions are one row only where a row must have two.
  const isPair = layout.isPosition(items[0]) && (name === "link" || name === "stairs");
  const isOneRow = isPair || Array.from(items).some((item) => typeof item === "number");
  const rows = Array.from(isOneRow ? [items] : items, (row) => {
    const parts = isList(row) ? Array.from(row) : [];
    const flat = parts.flatMap((part) => (layout.isPosition(part) ? Array.from(part) : [part]));
    const hasNestedTimes = name === "closed" && parts.slice(1).some(isList);
    if (!lengths.includes(flat.length) || flat.some((part) => typeof part !== "number") || hasNestedTimes) {
      throw refusal(row);
    }
    return flat;
  });
  if (looksLikeMask(rows, layout)) {
    warn(
      `${name} is read as rows of numbers; if it is meant as a mask, give true and false instead of 1 and 0`,
    );
  }
  return rows;
}

/**
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {value is Places | ArrayLike<unknown>} whether it holds cells without being a table of them
 */
function isSet(value, layout) {
  return value instanceof Places || isMask(value, layout);
}

/**
 * The user's positions, in their order. They are not yet known to lie on the map.
 * @param {string} name
 * @param {unknown} value one position, many, or a mask
 * @param {Layout} layout
 * @returns {number[][]}
 */
export function positions(name, value, layout) {
  if (value instanceof Places) return value.cells;
  if (isMask(value, layout)) {
    const cells = cellsOfMask(name, value, layout);
    return Array.from({ length: cells.length / 2 }, (_, at) =>
      layout.position(cells[2 * at], cells[2 * at + 1]),
    );
  }
  if (layout.isPosition(value)) return [numbers(name, value)];
  return rowsOf(name, value, [layout.width], `a mask of booleans, [${layout.form}]`, layout);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {number[]} a row and a column for each
 */
export function cells(name, value, layout) {
  if (isMask(value, layout)) return cellsOfMask(name, value, layout);
  return positions(name, value, layout).flatMap((position) => layout.cell(name, position));
}

/**
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {number[]} a cell and an ignition time for each
 */
export function fires(value, layout) {
  const { width, form } = layout;
  const rows = isSet(value, layout)
    ? positions("fire", value, layout)
    : rowsOf("fire", value, [width, width + 1], `a mask of booleans, [${form}], [${form}, time]`, layout);
  const timed = rows.map((row) => [...layout.cell("fire", row), row[width] ?? 0]);
  return timed.sort((a, b) => a[2] - b[2]).flat();
}

/**
 * A rectangle's far corner may be beyond the map.
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {number[]} the top, left, bottom and right of each rectangle
 */
export function avoided(value, layout) {
  const { width, form } = layout;
  const rows = isSet(value, layout)
    ? positions("avoid", value, layout)
    : rowsOf("avoid", value, [width, 2 * width], `a mask of booleans, [${form}], [${form}, ${form}]`, layout);
  const sides = [];
  for (const row of rows) {
    const [first, second] = [row.slice(0, width), row.slice(-width)];
    if (layout.isBuilding && first[0] !== second[0]) throw wrong("avoid", "on one storey", row);
    const near = layout.cell(
      "avoid",
      first.map((part, at) => Math.min(part, second[at])),
    );
    const shape = layout.shapes[layout.isBuilding ? first[0] : 0];
    const limits = [layout.shapes.length, ...shape].slice(-width);
    const far = first.map((part, at) => Math.min(Math.max(part, second[at]), limits[at] - 1));
    sides.push(...near, ...layout.cell("avoid", far));
  }
  return sides;
}

/**
 * @param {"link" | "stairs"} name
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {number[]} two cells, a cost, and 1 for stairs, for each
 */
export function links(name, value, layout) {
  const { width, form } = layout;
  const rows = rowsOf(
    name,
    value,
    [2 * width, 2 * width + 1],
    `[${form}, ${form}], with or without a cost`,
    layout,
  );
  return rows.flatMap((row) => [
    ...layout.cell(name, row),
    ...layout.cell(name, row, width),
    row[2 * width] ?? 1,
    Number(name === "stairs"),
  ]);
}

/**
 * @param {unknown} value
 * @param {Layout} layout
 * @returns {number[]} a cell and two times for each
 */
export function closures(value, layout) {
  const rows = rowsOf("closed", value, [layout.width + 2], `[${layout.form}, from, until]`, layout);
  return rows.flatMap((row) => [...layout.cell("closed", row), ...row.slice(-2)]);
}
