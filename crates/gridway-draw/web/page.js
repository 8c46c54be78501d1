// Connects the controls to the view.
import { BANDS, COLOURS } from "./colours.js";
import { format, unpack, waitAt } from "./data.js";
import { factsOfRules, keysOfRules } from "./facts.js";
import { plotFront } from "./front.js";
import { Pace } from "./pace.js";
import { View } from "./view.js";

const byId = (id) => document.getElementById(id);
const scene = await unpack(JSON.parse(byId("scene").textContent).data);
const map = byId("map");
const slider = /** @type {HTMLInputElement} */ (byId("time"));
const view = new View(map, scene);
const state = { time: scene.duration, route: scene.routes[0], cursor: null, playing: null, isDue: false };
// If each start has its own route, pointing at a start picks it.
const routesByStart = new Map(scene.stranded ? scene.routes.map((route) => [route.cells[0], route]) : []);
const pace = new Pace(scene);

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

function list(id, entries) {
  byId(id).replaceChildren(
    ...entries.flatMap(([term, value]) => [element("dt", term), element("dd", value)]),
  );
}

function redraw() {
  if (state.isDue) return;
  state.isDue = true;
  requestAnimationFrame(() => {
    state.isDue = false;
    view.draw(state.time, state.route, state.cursor);
  });
}

function setTime(time) {
  state.time = Math.min(time, scene.duration);
  slider.valueAsNumber = pace.slider.positionOf(state.time);
  const clock = `time ${format(scene.depart + state.time, scene.depart || scene.rules.pace ? 9 : 6)}`;
  byId("clock").textContent = waitAt(state.route, state.time) ? `${clock}, waiting` : clock;
  slider.setAttribute("aria-valuetext", byId("clock").textContent);
  redraw();
}

function setCursor(cell) {
  state.cursor = cell;
  const index = cell ? cell[0] * scene.cols + cell[1] : 0;
  if (cell && routesByStart.has(index)) setRoute(routesByStart.get(index));
  const show = (layer, always, never) => {
    const value = layer.values[index];
    if (!Number.isFinite(value)) return value > 0 ? always : never;
    return layer.exact ? format(value, 9) : `≈ ${format(value, layer.digits)}`;
  };
  const { cost, height, arrival, leaves, leaveBy } = scene.layers;
  const facts = [
    ["position", cell && view.storeys.name(cell)],
    ["kind", ["floor", "wall", "blocked", "off limits"][scene.kinds[index]]],
    ["cost", scene.kinds[index] >= 2 ? "none" : show(cost, "huge", "")],
    ...(height ? [["height", show(height, "none", "")]] : []),
    ...(arrival ? [["arrival", show(arrival, "never", "always")]] : []),
    ...(leaves ? [["until", arrival.values[index] < Infinity ? show(leaves, "for ever", "–") : "–"]] : []),
    ...(leaveBy ? [["leave by", show(leaveBy, "any time", "no way out")]] : []),
    ...(cell ? factsOfRules(view, cell, state.route) : []),
  ];
  list(
    "cell",
    facts.map(([term, value]) => [term, cell ? value : "–"]),
  );
  redraw();
}

function setRoute(route) {
  state.route = route;
  const totals = ["cost", "steps", "breaches", "slack", "gap"].filter((total) => route[total] !== null);
  list(
    "route",
    totals.map((total) => [total, format(route[total])]),
  );
  redraw();
}

function setPlaying(plays) {
  cancelAnimationFrame(state.playing);
  state.playing = null;
  byId("play").textContent = plays ? "Pause" : "Play";
  if (!plays) return;
  const [from, began] = [
    state.time < scene.duration ? pace.play.positionOf(state.time) : 0,
    performance.now(),
  ];
  const tick = () => {
    const position = from + ((performance.now() - began) / pace.milliseconds) * pace.play.length;
    setTime(pace.snapped(pace.play.timeAt(position)));
    if (position < pace.play.length) state.playing = requestAnimationFrame(tick);
    else setPlaying(false);
  };
  tick();
}

const actions = {
  play: () => setPlaying(state.playing === null),
  in: () => view.zoom(1.5, ...(state.cursor ? view.centre(state.cursor) : [])),
  out: () => view.zoom(1 / 1.5),
  fit: () => view.fit(),
};

function act(name) {
  actions[name]();
  redraw();
}

function watchPointers() {
  const touches = new Map();
  const spread = () => {
    const [a, b] = touches.values();
    return b ? Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 : 1;
  };
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    touches.set(event.pointerId, [event.offsetX, event.offsetY]);
    setCursor(view.cellAt(event.offsetX, event.offsetY));
  });
  map.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
    const [before, apart] = [touches.get(pointerId), spread()];
    if (before) {
      touches.set(pointerId, [offsetX, offsetY]);
      view.left += (offsetX - before[0]) / touches.size;
      view.top += (offsetY - before[1]) / touches.size;
      view.zoom(spread() / apart, offsetX, offsetY);
    }
    setCursor(view.cellAt(offsetX, offsetY));
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    map.addEventListener(ending, (event) => touches.delete(event.pointerId));
  }
  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    view.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 12 : 400)), event.offsetX, event.offsetY);
    redraw();
  });
}

function onKey(event) {
  const arrows = { ArrowUp: [-1, 0, 0], ArrowDown: [1, 0, 0], ArrowLeft: [0, -1, 0], ArrowRight: [0, 1, 0] };
  const stairs = view.storeys.isBuilding ? { PageUp: [0, 0, 1], PageDown: [0, 0, -1] } : {};
  const way = { ...arrows, ...stairs }[event.key];
  const action = { " ": "play", "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
  if ((!way && !action) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (action) return act(action);
  const stride = event.shiftKey ? 10 : 1;
  const change = way.map((part) => stride * part);
  setCursor(state.cursor ? view.storeys.moved(state.cursor, change) : scene.starts[0]);
  view.reveal(state.cursor);
}

function showLegend() {
  const ramp = (colours) => `linear-gradient(to right, ${colours.join()})`;
  const span = (range) => range?.map((end) => format(end, 4)).join(" to ");
  const keys = [
    [true, "●", COLOURS.start, "start"],
    [scene.stranded?.length, "✖", COLOURS.stranded, "no route"],
    [scene.goals.length, "■", COLOURS.goal, "goal"],
    [scene.fires.length, "▲", COLOURS.source, "source"],
    [state.route, "━", COLOURS.route, "route"],
    [state.route && scene.stranded, "━", COLOURS.goal, "route of the start last pointed at"],
    [scene.routes.some((route) => route.breaches), "◆", COLOURS.breach, "breach"],
    [scene.routes.some((route) => route.tightest), "◯", COLOURS.goal, "tightest point"],
    [state.route?.waypoints.length, "•", COLOURS.goal, "waypoint"],
    [state.route && scene.body > 1, "□", COLOURS.route, "body"],
    [scene.layers.reach, "", COLOURS.reach, "within reach"],
    [scene.kinds.includes(1), "", COLOURS.wall, "wall"],
    [scene.kinds.includes(2), "", COLOURS.blocked, "blocked"],
    [scene.kinds.includes(3), "", COLOURS.offLimits, "off limits"],
    [
      scene.costRange[0] < scene.costRange[1],
      "",
      ramp([COLOURS.floor, COLOURS.dearest]),
      `cost ${span(scene.costRange)}`,
    ],
    [scene.arrivalRange, "", ramp(BANDS), `hazard arrives ${span(scene.arrivalRange)}`],
    ...keysOfRules(view),
  ];
  for (const [, symbol, paint, label] of keys.filter(([applies]) => applies)) {
    const sample = element("span", symbol);
    Object.assign(
      sample.style,
      symbol ? { color: paint } : { background: paint, width: paint.length > 7 ? "48px" : "" },
    );
    byId("legend").appendChild(element("li", label)).prepend(sample);
  }
}

document.title = scene.title;
byId("title").textContent = scene.title;
byId("caption").textContent = scene.caption;
if (view.storeys.isBuilding) byId("keys").append(" Page Up and Page Down change the storey.");
byId("totals").hidden = !state.route;
const hasChoices = scene.routes.length > 1 && !scene.stranded;
byId("tradeoffs").hidden = !hasChoices;
if (hasChoices) plotFront(byId("front"), scene.routes, setRoute);
else if (state.route) setRoute(state.route);
Object.assign(slider, { max: pace.slider.length, step: pace.countsSteps ? 1 : "any" });
// Room for the longest reading, or the slider would change its length while it is dragged.
if (scene.rules.pace) {
  byId("clock").style.minWidth = `${`time ${format(scene.depart + scene.duration, 9)}, waiting`.length}ch`;
}
slider.addEventListener("input", () => {
  setPlaying(false);
  setTime(pace.snapped(pace.slider.timeAt(slider.valueAsNumber)));
});
for (const name of Object.keys(actions)) byId(name).addEventListener("click", () => act(name));
map.addEventListener("keydown", onKey);
watchPointers();
showLegend();
setCursor(null);
setTime(scene.duration);
view.fit();
new ResizeObserver(() => act("fit")).observe(map);
