// The legend: an entry for each thing that a scene shows.
import { BLOCKED, hasOneWay, OFF_LIMITS, WALL } from "./cells.js";
import { BANDS, COLOURS } from "./colours.js";
import { drawExit, MARKERS } from "./marks.js";
import { figure } from "./numbers.js";
import { nameOfHazard } from "./reasons.js";
import { drawPause } from "./signs.js";

/** @import { Marker } from "./marks.js" */
/** @import { Route, Scene, Span } from "./scene.js" */

/** @typedef {[applies: unknown, sample: () => HTMLElement, label: string]} Key */

// In pixels: the side of a sample, the radius of a marker on it, and the length of a line.
const [SAMPLE_SIDE, SAMPLE_RADIUS, SAMPLE_LINE] = [22, 7, 18];
const SCALE_DIGITS = 4;

/** @param {Marker} marker */
function drawn(marker) {
  return () => {
    const side = Math.round(SAMPLE_SIDE * devicePixelRatio);
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(pen, { lineJoin: "round", lineCap: "round" }).scale(devicePixelRatio, devicePixelRatio);
    marker(pen, [SAMPLE_SIDE / 2, SAMPLE_SIDE / 2], SAMPLE_RADIUS);
    return canvas;
  };
}

/**
 * @param {string} colour
 * @param {number[]} dashes
 */
function line(colour, dashes = []) {
  return drawn((pen, [x, y]) => {
    pen.setLineDash(dashes);
    pen.moveTo(x - SAMPLE_LINE / 2, y);
    pen.lineTo(x + SAMPLE_LINE / 2, y);
    Object.assign(pen, { lineWidth: dashes.length ? 3 : 4, lineCap: "butt", strokeStyle: colour }).stroke();
  });
}

/** @param {string[]} colours more than one make a ramp */
function swatch(...colours) {
  return () => {
    const sample = document.createElement("span");
    sample.className = colours.length > 1 ? "swatch ramp" : "swatch";
    sample.style.background =
      colours.length > 1 ? `linear-gradient(to right, ${colours.join()})` : colours[0];
    return sample;
  };
}

/**
 * @param {string} textContent
 * @param {string} colour
 */
function symbol(textContent, colour) {
  return () => {
    const sample = Object.assign(document.createElement("span"), { textContent });
    sample.style.color = colour;
    return sample;
  };
}

/** @param {Span | null} span */
function spanInWords(span) {
  /** @param {number} end */
  const inWords = (end) => (Number.isInteger(end) ? figure(end) : figure(end, SCALE_DIGITS));
  return [...new Set(span)].map(inWords).join(" to ");
}

/**
 * @param {HTMLElement} list a <ul>
 * @param {Scene} scene
 */
export function showLegend(list, scene) {
  const keys = [...keysOfMarks(scene), ...keysOfGround(scene), ...keysOfRules(scene)];
  const items = keys
    .filter(([applies]) => applies)
    .map(([, sample, label]) => {
      const item = document.createElement("li");
      item.append(sample(), label);
      return item;
    });
  list.classList.add("legend");
  list.replaceChildren(...items);
}

/**
 * @param {Scene} scene
 * @returns {Key[]}
 */
function keysOfMarks({ starts, goals, fires, routes, stranded, noRoute, impasse, body }) {
  const attempt = noRoute?.attempt;
  /** @param {(route: Route) => unknown} has */
  const any = (has) => routes.some(has) || (attempt && has(attempt));
  /** @type {Marker} */
  const exit = (pen, centre, radius) =>
    drawExit(pen, centre, 1.2 * radius, [0, 1], attempt ? COLOURS.ink : COLOURS.route);
  return [
    [starts.length, drawn(MARKERS.start), "start"],
    [stranded?.length, drawn(MARKERS.cross), "no route"],
    [goals.length, drawn(MARKERS.goal), "goal"],
    [any((route) => route.exit), drawn(exit), "exit"],
    [fires.length, drawn(MARKERS.source), "fire"],
    [routes.length, drawn(MARKERS.traveller), "traveller"],
    [routes.length, line(COLOURS.route), "route"],
    [routes.length && stranded, line(COLOURS.ink), "route of the start last pointed at"],
    [attempt, line(COLOURS.ink, [4, 3]), "would-be route"],
    [impasse?.stop, drawn(MARKERS.stop), "where it fails"],
    [impasse?.closing.length, drawn((pen, centre) => MARKERS.cross(pen, centre, 5)), "turned back"],
    [any((route) => route.breaches), drawn(MARKERS.breach), "breach"],
    [routes.some((route) => route.tightest), drawn(MARKERS.tightest), "tightest point"],
    [routes[0]?.waypoints.length, symbol("•", COLOURS.ink), "waypoint"],
    [routes.length && body > 1, symbol("□", COLOURS.route), "body"],
  ];
}

/**
 * @param {Scene} scene
 * @returns {Key[]}
 */
function keysOfGround(scene) {
  const { kinds, costRange, arrivalRange, stayRange, margin, impasse } = scene;
  const hazard = nameOfHazard(scene);
  return [
    [impasse?.reached, swatch(COLOURS.reach), "within reach"],
    [impasse?.reached && arrivalRange, swatch(COLOURS.overrun), `reached before the ${hazard}`],
    [kinds.includes(WALL), swatch(COLOURS.wall), "wall"],
    [kinds.includes(BLOCKED), swatch(COLOURS.blocked), "blocked"],
    [kinds.includes(OFF_LIMITS), swatch(COLOURS.offLimits), "off limits"],
    [costRange[0] < costRange[1], swatch(COLOURS.floor, COLOURS.dearest), `cost ${spanInWords(costRange)}`],
    [arrivalRange, swatch(...BANDS), `${hazard} arrives ${spanInWords(arrivalRange)}`],
    [arrivalRange && margin, swatch(COLOURS.margin), `within the margin of ${figure(margin)}`],
    [stayRange, swatch(COLOURS.floor), `${hazard} leaves after ${spanInWords(stayRange)}`],
  ];
}

/**
 * @param {Scene} scene
 * @returns {Key[]}
 */
function keysOfRules({ links, routes, ways, closures }) {
  const closes = closures.period ? `closes every ${figure(closures.period)}` : "closes at some time";
  /** @type {Marker} */
  const pause = (pen, centre, radius) => drawPause(pen, centre, radius, false);
  return [
    [links.some((link) => link.isStairs), symbol("▟↔▟", COLOURS.stairs), "stairs"],
    [links.some((link) => !link.isStairs), symbol("▼→○", COLOURS.link), "one-way link"],
    [routes.some((route) => route.hops.size), symbol("•••", COLOURS.route), "route by a link"],
    [ways && hasOneWay(ways), symbol("→", COLOURS.ink), "one-way cell"],
    [ways?.includes(0), symbol("×", COLOURS.ink), "cannot be left"],
    [closures.byCell.size, symbol("□", COLOURS.closed), closes],
    [closures.byCell.size, swatch(COLOURS.closed), "closed now"],
    [routes.some((route) => route.waits.length), drawn(pause), "wait"],
  ];
}
