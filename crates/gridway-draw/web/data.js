// Unpacks what src/page/packing.rs packed.

async function inflate(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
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
  for (const [step, move] of moves.entries()) {
    cells[step + 1] = cells[step] + (Math.floor(move / 5) - 2) * cols + (move % 5) - 2;
  }
  return { ...route, cells, times: (await unpackLayer(route.times))?.values };
}

export async function unpack(data) {
  const layers = {};
  for (const [name, packed] of Object.entries(data.layers)) layers[name] = await unpackLayer(packed);
  const routes = await Promise.all(data.routes.map((route) => unpackRoute(route, data.cols)));
  const shades = data.shades && new Int8Array((await inflate(data.shades)).buffer);
  return { ...data, kinds: await inflate(data.kinds), shades, layers, routes };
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
