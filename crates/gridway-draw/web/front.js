// The plot of the trade-offs.
import { clamp, figure } from "./numbers.js";

/** @import { Route } from "./scene.js" */

/** @typedef {"cost" | "steps" | "breaches"} Total */
/** @typedef {{total: Total, least: number, most: number, shares: number[], distinct: number}} Axis */

/** @type {Total[]} */
export const TOTALS = ["cost", "steps", "breaches"];
const SVG = "http://www.w3.org/2000/svg";
// The plot's size, the lines of its axes, and how far inside them the points keep.
const PLOT = { width: 280, height: 170, left: 46, right: 276, top: 18, bottom: 136, inset: 10 };
// Two totals whose shares of their ranges differ by less than this say the same.
const SAME_SHARE = 1e-9;
const [SMALLEST_POINT, LARGEST_POINT] = [2.5, 5];
// A column of points is this share of the way to the next one wide, and at most that share of the axis.
const [SPREAD, WIDEST_SPREAD] = [0.55, 0.08];
const AXIS_DIGITS = 4;

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, name, attributes, text = "") {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * @param {Route[]} routes
 * @param {Total} total
 * @returns {Axis}
 */
function axisOf(routes, total) {
  const values = routes.map((route) => route[total]);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const shares = values.map((value) => (most > least ? (value - least) / (most - least) : 0.5));
  return { total, least, most, shares, distinct: new Set(values).size };
}

/**
 * The two totals that tell the routes apart best, and the third if it adds anything.
 * @param {Route[]} routes
 * @returns {{up: Axis, across: Axis, third: Axis | undefined}}
 */
function chooseAxes(routes) {
  const axes = TOTALS.map((total) => axisOf(routes, total));
  /** @type {(one: Axis, other: Axis) => boolean} */
  const follows = (one, other) =>
    one.shares.every((share, at) => Math.abs(share - other.shares[at]) < SAME_SHARE);
  const telling = axes.filter(
    (axis, at) => axis.distinct > 1 && !axes.slice(0, at).some((earlier) => follows(axis, earlier)),
  );
  const ranked = new Set([...telling.toSorted((a, b) => b.distinct - a.distinct), ...axes]);
  const best = [...ranked].slice(0, 2);
  const [up, across] = axes.filter((axis) => best.includes(axis));
  return { up, across, third: telling.find((axis) => !best.includes(axis)) };
}

export class Front {
  /**
   * @param {Route[]} routes at least one
   * @param {(index: number) => void} onPick
   */
  constructor(routes, onPick) {
    const { width, height, left, right, top, bottom, inset } = PLOT;
    const { up, across, third } = chooseAxes(routes);
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("role", "img");
    this.svg.setAttribute("aria-label", `${up.total} against ${across.total}`);
    /** @param {number} share */
    this.x = (share) => left + inset + share * (right - left - 2 * inset);
    /** @param {number} share */
    this.y = (share) => bottom - inset - share * (bottom - top - 2 * inset);
    this.drawAxes(up, across, third);
    // Routes of one column are spread a little by the third total, as they would lie on each other.
    const spread = Math.min(SPREAD / (across.most - across.least || 1), WIDEST_SPREAD);
    this.points = routes.map((_, at) => {
      const aside = spread * ((third?.shares[at] ?? 0.5) - 0.5);
      return [this.x(across.shares[at] + aside), this.y(up.shares[at])];
    });
    const r = clamp((right - left) / routes.length / 2.5, SMALLEST_POINT, LARGEST_POINT);
    for (const [at, [cx, cy]] of this.points.entries()) {
      addShape(this.svg, "circle", { class: "point", cx, cy, r, "fill-opacity": third?.shares[at] ?? 1 });
    }
    this.ring = addShape(this.svg, "circle", { class: "chosen", r: r + 3.5 });
    // The nearest point is picked, as a finger is wider than the points and their gaps.
    /** @param {PointerEvent} event */
    const pick = (event) => event.buttons === 1 && onPick(this.nearest(event));
    this.svg.addEventListener("click", (event) => onPick(this.nearest(event)));
    this.svg.addEventListener("pointermove", pick);
  }

  /**
   * @param {Axis} up
   * @param {Axis} across
   * @param {Axis | undefined} third
   */
  drawAxes(up, across, third) {
    const { height, left, right, top, bottom } = PLOT;
    /** @type {(x: number, y: number, anchor: string, text: string) => void} */
    const write = (x, y, anchor, text) => addShape(this.svg, "text", { x, y, "text-anchor": anchor }, text);
    /** @param {number} value */
    const tick = (value) => (Number.isInteger(value) ? figure(value) : figure(value, AXIS_DIGITS));
    addShape(this.svg, "path", { d: `M${left} ${top}V${bottom}H${right}` });
    write(left - 4, top - 6, "end", up.total);
    write((left + right) / 2, height - 6, "middle", across.total);
    if (third) write(right, top - 6, "end", `darker: more ${third.total}`);
    write(left - 4, this.y(0) + 4, "end", tick(up.least));
    write(left - 4, this.y(1) + 4, "end", tick(up.most));
    write(this.x(0), bottom + 14, "middle", tick(across.least));
    write(this.x(1), bottom + 14, "middle", tick(across.most));
  }

  /** @param {MouseEvent} event */
  nearest({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const distances = this.points.map((point) => Math.hypot(point[0] - x, point[1] - y));
    return distances.reduce((best, distance, at) => (distance < distances[best] ? at : best), 0);
  }

  /** @param {number} index */
  highlight(index) {
    this.ring.setAttribute("cx", String(this.points[index][0]));
    this.ring.setAttribute("cy", String(this.points[index][1]));
  }
}
