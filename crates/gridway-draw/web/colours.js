// The colours, as in src/picture/colours.rs.

export const COLOURS = {
  backdrop: "#ececef",
  paper: "#ffffff",
  ink: "#1e2026",
  floor: "#f8f7f3",
  dearest: "#60807a",
  wall: "#3a3d46",
  blocked: "#a8a8b0",
  offLimits: "#d8c4de",
  reach: "#87c8ec",
  overrun: "#b49a94",
  margin: "#f9d0d0",
  route: "#0072b2",
  ahead: "#8fc1dd",
  start: "#009e73",
  goal: "#f0e442",
  breach: "#cc79a7",
  source: "#961e00",
  stranded: "#c8143c",
  stairs: "#332288",
  link: "#009e73",
  closed: "#882255",
  closing: "#ffaabb",
  wait: "#f0e442",
};
export const BANDS = ["#e0641e", "#f08630", "#faa84c", "#fec772", "#fede9c", "#fff0c8"];

// How far full shadow moves a colour towards ink, and full light towards paper.
const [SHADOW, LIGHT] = [0.28, 0.22];
const [INK, PAPER] = [COLOURS.ink, COLOURS.paper].map(pixel);

/**
 * A colour as the four bytes of a pixel.
 * @param {string} hex
 */
export function pixel(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

/**
 * Red and blue are mixed in one product, as this may run for every cell of a frame.
 * @param {number} from a pixel
 * @param {number} to
 * @param {number} share
 */
export function blend(from, to, share) {
  const part = (share * 256) | 0;
  const redAndBlue = (Math.imul(from & 0xff00ff, 256 - part) + Math.imul(to & 0xff00ff, part)) >>> 8;
  const green = ((from & 0xff00) * (256 - part) + (to & 0xff00) * part) >>> 8;
  return 0xff000000 | (redAndBlue & 0xff00ff) | (green & 0xff00);
}

/**
 * @param {number} colour a pixel
 * @param {number} shade from -1, in full shadow, to 1, in full light
 */
export function shaded(colour, shade) {
  return shade < 0 ? blend(colour, INK, -shade * SHADOW) : blend(colour, PAPER, shade * LIGHT);
}
