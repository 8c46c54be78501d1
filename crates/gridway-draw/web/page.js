// Wires the parts of the replay page together.
import { paddingOf } from "./camera.js";
import { indexOf } from "./cells.js";
import { unpack } from "./data.js";
import { showCell, showTotals } from "./facts.js";
import { showLegend } from "./legend.js";
import { Player } from "./player.js";
import { showReasons } from "./reasons.js";
import { Steering } from "./steering.js";
import { hasTradeoffs, Tradeoffs } from "./tradeoffs.js";
import { View } from "./view.js";

/** @import { Cell } from "./cells.js" */
/** @import { Route, Scene } from "./scene.js" */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Scene} scene */
function fillPanels(scene) {
  byId("why").hidden = !scene.impasse;
  byId("totals").hidden = !scene.routes.length;
  byId("choices").hidden = !hasTradeoffs(scene);
  if (scene.isBuilding) byId("keys").append(" Page Up and Page Down change the storey.");
  // On a phone the canvas is no taller than the map needs.
  const { rows, cols } = scene.layouts[scene.layouts.length - 1];
  document.body.style.setProperty("--tallness", String(rows / cols));
  document.body.style.setProperty("--padding", `${2 * paddingOf(scene)}px`);
  showReasons(byId("reasons"), scene);
  showTotals(byId("route"), scene, scene.routes[0] ?? null);
  showCell(byId("cell"), scene, null, null);
  showLegend(byId("legend"), scene);
}

/** @param {Scene} scene */
function connect(scene) {
  const view = new View(/** @type {HTMLCanvasElement} */ (byId("map")), scene);
  const slider = /** @type {HTMLInputElement} */ (byId("time"));
  const elements = { button: byId("play"), slider, clock: byId("clock") };
  const player = new Player(elements, scene, (time) => view.show({ time }));
  /** @param {Route} route */
  const setRoute = (route) => {
    view.show({ route });
    player.setRoute(route);
    showTotals(byId("route"), scene, route);
  };
  // If each start has its own route, pointing at a start picks it.
  const routesByStart = new Map(scene.stranded ? scene.routes.map((route) => [route.cells[0], route]) : []);
  /** @param {Cell | null} cell */
  const onCursor = (cell) => {
    const route = cell && routesByStart.get(indexOf(cell, scene.cols));
    if (route) setRoute(route);
    showCell(byId("cell"), scene, cell, view.route);
  };
  const steering = new Steering(view, { onCursor, onSpace: () => player.toggle() });
  byId("in").addEventListener("click", () => steering.zoomIn());
  byId("out").addEventListener("click", () => steering.zoomOut());
  byId("fit").addEventListener("click", () => view.fit());
  new Tradeoffs(byId("tradeoffs"), setRoute).setScene(scene);
}

const { data: packedPage } = JSON.parse(byId("scene").textContent ?? "");
const pageScene = await unpack(packedPage);
document.title = packedPage.title;
byId("title").textContent = packedPage.title;
byId("caption").textContent = packedPage.caption;
fillPanels(pageScene);
connect(pageScene);
