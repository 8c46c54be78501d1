// Unpacks what src/page/packing.rs packed.
import { cellOf, indexOf } from "./cells.js";
import { Closures } from "./closures.js";
import { makeScene } from "./scene.js";

/** @import { Cell } from "./cells.js" */
/** @import { Layer, Layers, Link, NoRoute, Route, Scene } from "./scene.js" */

/** @typedef {{bytes: string, droppedBits: number, exact: boolean}} PackedLayer */
/**
 * @typedef {Omit<Route, "cells" | "times" | "waits" | "hops"> & {
 *   start: Cell, moves: string, hops: [number, Cell][], waits: [number, number][],
 *   times?: PackedLayer | null, exactTimes?: string
 * }} PackedRoute
 */
/**
 * @typedef {object} PackedScene
 * @property {Pick<Scene, "rows" | "cols"> & Partial<Scene>} plain the fields that need no unpacking
 * @property {string} kinds
 * @property {string | null} shades
 * @property {string | null} ways
 * @property {string} links
 * @property {string} closures
 * @property {number | null} period
 * @property {Record<keyof Layers, PackedLayer | null>} layers
 * @property {PackedRoute[]} routes
 * @property {NoRoute | null} noRoute
 * @property {PackedRoute | null} attempt
 */

const DIGITS_OF_EXACT_LAYERS = 9;

/** @param {string} text */
async function inflate(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} text */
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
 * @param {PackedLayer} packed
 * @returns {Promise<Layer>}
 */
async function unpackLayer({ bytes, droppedBits, exact }) {
  const planes = await inflate(bytes);
  const count = planes.length / 4;
  const bits = new Uint32Array(count);
  let previous = 0;
  for (let index = 0; index < count; index++) {
    let zigzag = 0;
    for (let plane = 0; plane < 4; plane++) zigzag |= planes[plane * count + index] << (8 * plane);
    previous = (previous + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
    bits[index] = previous << droppedBits;
  }
  const kept = Math.max(2, Math.floor((24 - droppedBits) * Math.log10(2)) - 1);
  return { values: new Float32Array(bits.buffer), exact, digits: exact ? DIGITS_OF_EXACT_LAYERS : kept };
}

/**
 * @param {PackedRoute} packed
 * @param {number} cols
 * @returns {Promise<Route>}
 */
async function unpackRoute({ start, moves, exactTimes, ...route }, cols) {
  const steps = await inflate(moves);
  const cells = new Int32Array(steps.length + 1);
  cells[0] = indexOf(start, cols);
  const hops = new Map(route.hops.map(([step, cell]) => [step, indexOf(cell, cols)]));
  for (const [step, move] of steps.entries()) {
    cells[step + 1] = hops.get(step) ?? cells[step] + (Math.floor(move / 5) - 2) * cols + (move % 5) - 2;
  }
  const rounded = route.times ? (await unpackLayer(route.times)).values : null;
  const times = exactTimes ? await unpackDoubles(exactTimes) : rounded;
  const waits = route.waits.map(([at, duration]) => ({ cell: cells[at], from: times?.[at] ?? at, duration }));
  return { ...route, cells, hops, times, waits };
}

/**
 * @param {PackedScene} data
 * @returns {Promise<Scene>}
 */
export async function unpack(data) {
  const { cols } = data.plain;
  /** @type {Record<string, Layer>} */
  const layers = {};
  for (const [name, packed] of Object.entries(data.layers)) {
    if (packed) layers[name] = await unpackLayer(packed);
  }
  const attempt = data.attempt && (await unpackRoute(data.attempt, cols));
  return makeScene({
    ...data.plain,
    ...layers,
    cost: layers.cost,
    kinds: await inflate(data.kinds),
    shades: data.shades ? new Int8Array((await inflate(data.shades)).buffer) : null,
    ways: data.ways ? await inflate(data.ways) : null,
    links: await unpackLinks(data.links, cols),
    closures: new Closures(await unpackDoubles(data.closures), data.period),
    routes: await Promise.all(data.routes.map((route) => unpackRoute(route, cols))),
    noRoute: data.noRoute && { ...data.noRoute, attempt },
  });
}
