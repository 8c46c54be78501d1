// The colours, as in src/picture/colours.rs.

export const COLOURS = {
  backdrop: "#ececef",
  floor: "#f8f7f3",
  dearest: "#60807a",
  wall: "#3a3d46",
  blocked: "#a8a8b0",
  offLimits: "#d8c4de",
  reach: "#56b4e9",
  route: "#0072b2",
  start: "#009e73",
  goal: "#1e2026",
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

// How far full shadow moves a colour towards ink, and full light towards white.
const [SHADOW, LIGHT] = [0.28, 0.22];
const [INK, WHITE] = [COLOURS.goal, "#ffffff"].map(pixel);

/** A colour as the four bytes of a pixel. */
export function pixel(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

export function blend(from, to, share) {
  const channel = (shift) => (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return 0xff000000 | channel(16) | channel(8) | channel(0);
}

/**
 * @param {number} colour a pixel
 * @param {number} shade from -1, in full shadow, to 1, in full light
 * @returns {number}
 */
export function shaded(colour, shade) {
  return shade < 0 ? blend(colour, INK, -shade * SHADOW) : blend(colour, WHITE, shade * LIGHT);
}
