// Unpacks what src/page/packing.rs packed.

/** @typedef {import("./storeys.js").Cell} Cell */
/** @typedef {{from: Cell, to: Cell, cost: number, isStairs: boolean}} Link */
/** @typedef {{cell: number, from: number, duration: number}} Wait a cell's index, and a time since the departure */

// The ways out of a one-way cell, as they are summed.
export const ANY_WAY = 15;
export const WAYS = [
  { bit: 8, name: "north", down: -1, right: 0 },
  { bit: 1, name: "east", down: 0, right: 1 },
  { bit: 2, name: "south", down: 1, right: 0 },
  { bit: 4, name: "west", down: 0, right: -1 },
];

async function inflate(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {string} text
 * @returns {Promise<Float64Array>}
 */
async function unpackDoubles(text) {
  return new Float64Array((await inflate(text)).buffer);
}

/**
 * @param {string} text
 * @param {number} cols
 * @returns {Promise<Link[]>}
 */
async function unpackLinks(text, cols) {
  const numbers = await unpackDoubles(text);
  return Array.from({ length: numbers.length / 4 }, (_, link) => {
    const [from, to, cost, isStairs] = numbers.subarray(4 * link);
    return { from: cellOf(from, cols), to: cellOf(to, cols), cost, isStairs: isStairs === 1 };
  });
}

/**
 * @param {number} index in reading order
 * @param {number} cols
 * @returns {Cell}
 */
export function cellOf(index, cols) {
  return [Math.floor(index / cols), index % cols];
}

/**
 * @param {{links: Link[]}} scene
 * @param {Cell} cell
 * @returns {Link[]} those with an end there
 */
export function linksAt({ links }, [row, col]) {
  const isHere = (end) => end[0] === row && end[1] === col;
  return links.filter((link) => isHere(link.from) || isHere(link.to));
}

/**
 * @param {{waits: Wait[]} | undefined} route
 * @param {number} time since the departure
 * @returns {Wait | undefined}
 */
export function waitAt(route, time) {
  return route?.waits.find((wait) => wait.from <= time && time < wait.from + wait.duration);
}

async function unpackLayer(packed) {
  if (!packed) return null;
  const planes = await inflate(packed.bytes);
  const count = planes.length / 4;
  const bits = new Uint32Array(count);
  let previous = 0;
  for (let index = 0; index < count; index++) {
    let zigzag = 0;
    for (let plane = 0; plane < 4; plane++) zigzag |= planes[plane * count + index] << (8 * plane);
    previous = (previous + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
    bits[index] = previous << packed.droppedBits;
  }
  const digits = Math.max(2, Math.floor((24 - packed.droppedBits) * Math.log10(2)) - 1);
  return { values: new Float32Array(bits.buffer), exact: packed.exact, digits };
}

async function unpackRoute(route, cols) {
  const moves = await inflate(route.moves);
  const cells = new Int32Array(moves.length + 1);
  cells[0] = route.start[0] * cols + route.start[1];
  const hops = new Map(route.hops.map(([step, [row, col]]) => [step, row * cols + col]));
  for (const [step, move] of moves.entries()) {
    cells[step + 1] = hops.get(step) ?? cells[step] + (Math.floor(move / 5) - 2) * cols + (move % 5) - 2;
  }
  const times = route.exactTimes
    ? await unpackDoubles(route.exactTimes)
    : (await unpackLayer(route.times))?.values;
  const waits = route.waits.map(([step, duration]) => ({ cell: cells[step], from: times[step], duration }));
  return { ...route, cells, hops, times, waits };
}

export async function unpack(data) {
  const layers = {};
  for (const [name, packed] of Object.entries(data.layers)) layers[name] = await unpackLayer(packed);
  const routes = await Promise.all(data.routes.map((route) => unpackRoute(route, data.cols)));
  const shades = data.shades && new Int8Array((await inflate(data.shades)).buffer);
  const [links, closures] = [await unpackLinks(data.links, data.cols), await unpackDoubles(data.closures)];
  const ways = data.ways && (await inflate(data.ways));
  return { ...data, kinds: await inflate(data.kinds), shades, layers, routes, links, closures, ways };
}

export function format(value, digits = 6) {
  return String(Number.isInteger(value) && digits >= 6 ? value : Number(value.toPrecision(digits)));
}

/** How many cells of a route the traveller has entered by `time`, which counts from the departure. */
export function walkedBy(route, time) {
  if (time >= route.end) return route.cells.length;
  return route.times
    ? Math.max(1, route.times.findLastIndex((entered) => entered <= time) + 1)
    : Math.floor(time) + 1;
}
