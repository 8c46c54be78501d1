// Shows a puzzle and its answers, with the parts that the replay page is made of.
import { paddingOf } from "../../crates/gridway-draw/web/camera.js";
import { ANY_WAY, FLOOR, hasOneWay, indexOf, isSameCell } from "../../crates/gridway-draw/web/cells.js";
import { showCell, showTotals } from "../../crates/gridway-draw/web/facts.js";
import { showLegend } from "../../crates/gridway-draw/web/legend.js";
import { counted, figure } from "../../crates/gridway-draw/web/numbers.js";
import { Player } from "../../crates/gridway-draw/web/player.js";
import { showReasons } from "../../crates/gridway-draw/web/reasons.js";
import { makeRoute, makeScene } from "../../crates/gridway-draw/web/scene.js";
import { Tradeoffs } from "../../crates/gridway-draw/web/tradeoffs.js";
import { View } from "../../crates/gridway-draw/web/view.js";
import { byId, sentence } from "./dom.js";
import { fireCells } from "./puzzle.js";

/** @import { Cell, Rectangle } from "../../crates/gridway-draw/web/cells.js" */
/** @import { Route, Scene, SceneFields } from "../../crates/gridway-draw/web/scene.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Answer, Choices, Deadlines, Reasons } from "./search-worker.js" */

// These fade while the puzzle is newer than its answer.
const OF_THE_ANSWER = ["verdict", "why", "totals"];

/**
 * @param {Puzzle} puzzle
 * @returns {SceneFields} they share its layers, so what is painted shows at once
 */
function fieldsOf(puzzle) {
  const { rows, cols, kinds, costs, starts, goals, rules } = puzzle;
  const [margin, body] = [Number(rules.margin ?? 0), Number(rules.body ?? 1)];
  const ways = hasOneWay(puzzle.ways) ? puzzle.ways : null;
  const clock = rules.clock === "cost" ? "cost" : "steps";
  const fields = {
    rows,
    cols,
    kinds,
    cost: costs,
    ways,
    starts,
    goals,
    fires: fireCells(puzzle),
    margin,
    body,
  };
  return { ...fields, clock: /** @type {"cost" | "steps"} */ (clock) };
}

/** @param {Route} route */
function inWords({ cost, steps, breaches, gap }) {
  const totals = `cost ${figure(cost)}, ${counted(steps, "step", "steps")}, ${counted(breaches, "breach", "breaches")}`;
  return `${gap === null ? "Route" : "No route; the nearest cell"}: ${totals}`;
}

export class Stage {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** @type {Scene} */
    this.scene = makeScene(fieldsOf(puzzle));
    this.view = new View(byId("map"), this.scene);
    const parts = {
      button: byId("play"),
      slider: /** @type {HTMLInputElement} */ (byId("time")),
      clock: byId("clock"),
    };
    this.player = new Player(parts, this.scene, (time) => this.view.show({ time }));
    this.tradeoffs = new Tradeoffs(byId("tradeoffs"), (route) => this.showRoute(route));
  }

  /**
   * Shows a change while its answer is being found. The last answer stays until then, if it is of the same layers.
   * @param {Rectangle | null} painted
   */
  edited(painted) {
    const { scene, puzzle } = this;
    for (const id of ["choices", ...OF_THE_ANSWER]) byId(id).classList.add("stale");
    if (scene.kinds !== puzzle.kinds || scene.layers.cost.values !== puzzle.costs) return this.showBare();
    Object.assign(scene, { starts: puzzle.starts, goals: puzzle.goals });
    if (painted) this.showPaint(painted);
    else this.view.redraw();
  }

  /**
   * The scene shares the layers, but has its own list of fires, range of costs, and note of whether any way is barred.
   * @param {Rectangle} painted
   */
  showPaint(painted) {
    const { scene, puzzle } = this;
    const [least, most] = scene.costRange;
    for (let row = Math.max(painted.top, 0); row <= Math.min(painted.bottom, puzzle.rows - 1); row++) {
      for (let col = Math.max(painted.left, 0); col <= Math.min(painted.right, puzzle.cols - 1); col++) {
        const index = row * puzzle.cols + col;
        if (puzzle.kinds[index] !== FLOOR) continue;
        const cost = puzzle.costs[index];
        scene.costRange = [Math.min(scene.costRange[0], cost), Math.max(scene.costRange[1], cost)];
        if (puzzle.ways[index] !== ANY_WAY) scene.ways = puzzle.ways;
        const cell = /** @type {Cell} */ ([row, col]);
        if (puzzle.fires[index] && !scene.fires.some((fire) => isSameCell(fire, cell)))
          scene.fires.push(cell);
      }
    }
    scene.fires = scene.fires.filter((cell) => puzzle.fires[indexOf(cell, puzzle.cols)]);
    const isRescaled = scene.costRange[0] < least || scene.costRange[1] > most;
    this.view.repaint(isRescaled ? { top: 0, left: 0, bottom: puzzle.rows, right: puzzle.cols } : painted);
  }

  /** The map alone. */
  showBare() {
    this.show(makeScene(fieldsOf(this.puzzle)));
    this.say("", "found");
    byId("choices").hidden = true;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { view } = this;
    this.scene = scene;
    view.setScene(scene);
    // It makes room for an exit, but never takes that back, as the map would jump under the brush.
    if (view.scale === view.fitted && paddingOf(scene) > view.padding) view.fit();
    this.player.setScene(scene);
    // On a phone the canvas is no taller than the map needs.
    document.body.style.setProperty("--tallness", String(scene.rows / scene.cols));
    document.body.style.setProperty("--padding", `${2 * view.padding}px`);
    byId("why").hidden = !scene.impasse;
    byId("totals").hidden = !scene.routes.length;
    showReasons(byId("reasons"), scene);
    showTotals(byId("route"), scene, scene.routes[0] ?? null);
    showLegend(byId("legend"), scene);
    this.showCell();
  }

  showCell() {
    showCell(byId("cell"), this.scene, this.view.cursor, this.view.route);
  }

  /** @param {Route} route */
  showRoute(route) {
    const isAtEnd = this.player.time >= this.scene.duration;
    this.scene.duration = route.end;
    this.view.show({ route });
    this.player.setScene(this.scene);
    if (isAtEnd) this.player.setTime(route.end);
    this.player.setRoute(route);
    showTotals(byId("route"), this.scene, route);
    byId("verdict").textContent = inWords(route);
  }

  /**
   * @param {Answer & Partial<Reasons>} answer
   * @param {Puzzle} asked
   */
  onAnswer({ route, why, arrival, reach }, asked) {
    // It is of another map, or of one that has been undone.
    if (asked.kinds !== this.puzzle.kinds) return;
    const fields = fieldsOf(this.puzzle);
    const stay = /** @type {number | undefined} */ (asked.rules.hazardDuration);
    const passing =
      arrival && stay !== undefined
        ? { leaves: arrival.map((time) => time + stay), stayRange: [stay, stay] }
        : {};
    const routes = route ? [makeRoute(route, fields)] : [];
    const noRoute = why ? { ...why, attempt: why.attempt && makeRoute(why.attempt, fields) } : null;
    this.show(makeScene({ ...fields, .../** @type {object} */ (passing), arrival, reach, routes, noRoute }));
    // The remedies are in the package's words, which the controls do not use.
    if (why) this.say(`No route: ${why.reason.split("; try ")[0].replace("hazard", "fire")}`, "none");
    else if (route) this.say(inWords(routes[0]), "found");
    else this.say("No route", "none");
  }

  /** @param {Deadlines} deadlines */
  onDeadlines({ leaveBy }) {
    this.scene.layers.leaveBy = leaveBy && { ...this.scene.layers.cost, values: leaveBy };
    this.showCell();
  }

  /** @param {Choices | Error} choices */
  onChoices(choices) {
    const { scene } = this;
    const [best] = scene.routes;
    const found = choices instanceof Error ? [] : choices.tradeoffs.map((route) => makeRoute(route, scene));
    const isBest = (/** @type {Route} */ route) =>
      route.steps === best.steps &&
      route.breaches === best.breaches &&
      figure(route.cost) === figure(best.cost);
    // The best route keeps its own path, as another of the same totals may come with the trade-offs.
    const routes = found.map((route) => (isBest(route) ? best : route));
    const hasChoices = routes.length > 1 && routes.includes(best);
    byId("choices").hidden = !hasChoices && !(choices instanceof Error);
    byId("choices").classList.remove("stale");
    byId("unfound").textContent = choices instanceof Error ? sentence(choices.message) : "";
    this.tradeoffs.setScene({ ...scene, routes: hasChoices ? routes : [] });
    if (!hasChoices) return;
    scene.routes = routes;
    showLegend(byId("legend"), scene);
    this.tradeoffs.choose(routes.indexOf(best));
    this.showRoute(best);
  }

  /** @param {Error} error */
  onError(error) {
    this.showBare();
    this.say(sentence(error.message), "error");
  }

  /** @param {boolean} isBusy */
  onBusy(isBusy) {
    byId("status").ariaBusy = String(isBusy);
  }

  /**
   * @param {string} text
   * @param {"found" | "none" | "error"} kind
   */
  say(text, kind) {
    Object.assign(byId("verdict"), { textContent: text, className: kind });
    for (const id of OF_THE_ANSWER) byId(id).classList.remove("stale");
  }
}
