// Says in words where the way closes when there is no route.
import { cellOf, WAYS } from "./cells.js";
import { closedTimes } from "./closures.js";
import { THREATS } from "./impasse.js";
import { counted, figure, figureAt, reading } from "./numbers.js";
import { nameOfCell } from "./storeys.js";

/** @import { Stop } from "./impasse.js" */
/** @import { Route, Scene } from "./scene.js" */

/** @type {Record<string, {lifted: string, cell: string}>} what an attempt does without, and what a cell of it is */
const CAUSES = {
  walls: { lifted: "", cell: "is a wall, and the budget has no breach left for it" },
  blocked: { lifted: "", cell: "is blocked" },
  keep_out: { lifted: "without the keep-out mask", cell: "is in the keep-out mask" },
  avoid: { lifted: "with no cells to avoid", cell: "is to be avoided, or too near a cell that is" },
  clearance: { lifted: "with no clearance", cell: "is too near an obstacle for the clearance" },
  body: { lifted: "for a body of one cell", cell: "has no room for the body" },
  slope: { lifted: "with no limit on slopes", cell: "is beyond a slope that is too steep" },
  directions: { lifted: "if no cell were one-way", cell: "is one-way" },
  hazard: { lifted: "without the hazard", cell: "cannot be reached safely" },
  closed: { lifted: "without the closures", cell: "cannot be reached safely" },
  margin: { lifted: "without the margin", cell: "cannot be reached with the margin to spare" },
};

/**
 * Fills an element with the sentences, and empties it if the scene has no impasse.
 * @param {HTMLElement} element
 * @param {Scene} scene
 */
export function showReasons(element, scene) {
  const paragraphs = reasons(scene).map((textContent) =>
    Object.assign(document.createElement("p"), { textContent }),
  );
  element.classList.add("reasons");
  element.replaceChildren(...paragraphs);
}

/**
 * @param {Scene} scene
 * @returns {string[]}
 */
export function reasons(scene) {
  const { impasse, noRoute } = scene;
  if (!impasse) return [];
  const sentences = [impasse.stop ? whyStopped(scene, impasse.stop) : howFar(scene, impasse.reached)];
  if (noRoute?.attempt) sentences.push(aboutAttempt(scene, noRoute.attempt));
  return sentences;
}

/** @param {Scene} scene */
export function nameOfHazard(scene) {
  return scene.fires.length ? "fire" : "hazard";
}

/**
 * @param {Scene} scene
 * @param {number} reached
 */
function howFar({ noRoute, impasse, margin }, reached) {
  if (!reached)
    return `No start is safe at the departure${margin ? `, with a margin of ${figure(margin)}` : ""}.`;
  const within = `The traveller can get to ${counted(reached, "cell", "cells")}`;
  if (impasse?.closing.length) {
    const isLate = THREATS.includes(noRoute?.cause ?? "hazard");
    const late = margin ? `unsafe by then, with a margin of ${figure(margin)}` : "unsafe by then";
    return `${within}. The crossed cells beyond them are ${isLate ? late : "off limits"}.`;
  }
  if (noRoute?.cause === "blocked")
    return `${within}. Blocked cells, which no breach opens, close every way on.`;
  return `${within}, and no further.`;
}

/**
 * @param {Scene} scene
 * @param {Stop} stop
 */
function whyStopped(scene, stop) {
  const { cell, step } = stop;
  const place = nameOfCell(scene, cellOf(cell, scene.cols));
  const cause = scene.noRoute?.cause ?? "";
  const fault = CAUSES[cause]?.cell ?? "cannot be reached";
  if (step < 0) return `The goal at ${place} ${fault}.`;
  if (THREATS.includes(cause) && stop.isLate) return aboutRace(scene, stop, place);
  if (THREATS.includes(cause) && scene.closures.byCell.has(cell)) return aboutClosure(scene, stop, place);
  if (cause === "directions" && scene.ways) {
    const allowed = scene.ways[cell];
    const names = WAYS.filter(({ bit }) => allowed & bit).map(({ name }) => name);
    const rule = names.length ? `can only be left to the ${names.join(" or ")}` : "cannot be left";
    return `The cell at ${place} ${rule}.`;
  }
  return `The cell at ${place} ${fault}.`;
}

/**
 * @param {Scene} scene
 * @param {Stop} stop
 * @param {string} place
 */
function aboutRace(scene, { cell, step, time }, place) {
  const { arrival, leaves } = scene.layers;
  const when = reading(scene, time);
  const traveller =
    step === 0
      ? `The start at ${place} is not safe: the traveller leaves at time ${when}`
      : `The traveller would get to ${place} at time ${when}`;
  const comes =
    arrival && arrival.values[cell] > -Infinity
      ? `gets there at ${figureAt(arrival, cell)}`
      : "is always there";
  const stays = leaves && leaves.values[cell] < Infinity ? ` and stays until ${figureAt(leaves, cell)}` : "";
  const lead = (arrival?.values[cell] ?? 0) - scene.depart - time;
  const race = `${traveller}, and the ${nameOfHazard(scene)} ${comes}${stays}.`;
  if (scene.margin && lead > 0) return `${race} With a margin of ${figure(scene.margin)} that is too late.`;
  return lead < 0 ? race : `${race} A tie goes to the ${nameOfHazard(scene)}.`;
}

/**
 * @param {Scene} scene
 * @param {Stop} stop
 * @param {string} place
 */
function aboutClosure(scene, { cell, step, time }, place) {
  const closed = `closed ${closedTimes(scene.closures, cell)}`;
  const margin = scene.margin ? `, with a margin of ${figure(scene.margin)} before` : "";
  const when = reading(scene, time);
  if (step === 0)
    return `The traveller leaves at time ${when}, and the start at ${place} is ${closed}${margin}.`;
  return `The traveller would get to ${place} at time ${when}, and it is ${closed}${margin}. Waiting does not help.`;
}

/**
 * @param {Scene} scene
 * @param {Route} attempt
 */
function aboutAttempt({ noRoute }, { steps, breaches }) {
  const lifted = CAUSES[noRoute?.cause ?? ""]?.lifted || `with ${counted(breaches, "breach", "breaches")}`;
  const isUnsafe = noRoute?.cause === "walls" && noRoute.breachesNeeded === null;
  const condition = isUnsafe ? `${lifted}, if every cell were safe` : lifted;
  return `The dashed line is the quickest route ${condition}: ${counted(steps, "step", "steps")}.`;
}
