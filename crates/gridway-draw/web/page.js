// Connects the controls to the view.
import { format, unpack } from "./data.js";
import { plotFront } from "./front.js";
import { BANDS, COLOURS, View } from "./view.js";

const byId = (id) => document.getElementById(id);
const scene = await unpack(JSON.parse(byId("scene").textContent).data);
const map = byId("map");
const slider = /** @type {HTMLInputElement} */ (byId("time"));
const view = new View(map, scene);
const state = { time: scene.duration, route: scene.routes[0], cursor: null, playing: null, isDue: false };
// If each start has its own route, pointing at a start picks it.
const routesByStart = new Map(scene.stranded ? scene.routes.map((route) => [route.cells[0], route]) : []);
const countsSteps = Number.isInteger(scene.duration) && scene.routes.every((route) => !route.times);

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
  slider.valueAsNumber = state.time;
  byId("clock").textContent = `time ${format(scene.depart + state.time, scene.depart ? 9 : 6)}`;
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
  const { cost, height, arrival, leaveBy } = scene.layers;
  const facts = [
    ["position", cell && `row ${cell[0]}, col ${cell[1]}`],
    ["kind", ["floor", "wall", "blocked", "off limits"][scene.kinds[index]]],
    ["cost", scene.kinds[index] >= 2 ? "none" : show(cost, "huge", "")],
    ...(height ? [["height", show(height, "none", "")]] : []),
    ...(arrival
      ? [
          ["arrival", show(arrival, "never", "always")],
          ["leave by", show(leaveBy, "any time", "no way out")],
        ]
      : []),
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
  const [from, began] = [state.time < scene.duration ? state.time : 0, performance.now()];
  const milliseconds = countsSteps ? Math.min(8000, 300 * scene.duration + 1) : 8000;
  const tick = () => {
    const time = from + ((performance.now() - began) / milliseconds) * scene.duration;
    setTime(countsSteps ? Math.floor(time) : time);
    if (time < scene.duration) state.playing = requestAnimationFrame(tick);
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
  const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const action = { " ": "play", "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
  if ((!way && !action) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (action) return act(action);
  const stride = event.shiftKey ? 10 : 1;
  const moved = (at, axis) =>
    Math.min(Math.max(at + stride * way[axis], 0), [scene.rows, scene.cols][axis] - 1);
  setCursor(state.cursor?.map(moved) ?? scene.starts[0]);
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
byId("totals").hidden = !state.route;
const hasChoices = scene.routes.length > 1 && !scene.stranded;
byId("tradeoffs").hidden = !hasChoices;
if (hasChoices) plotFront(byId("front"), scene.routes, setRoute);
else if (state.route) setRoute(state.route);
Object.assign(slider, { max: scene.duration, step: countsSteps ? 1 : "any" });
slider.addEventListener("input", () => {
  setPlaying(false);
  setTime(slider.valueAsNumber);
});
for (const name of Object.keys(actions)) byId(name).addEventListener("click", () => act(name));
map.addEventListener("keydown", onKey);
watchPointers();
showLegend();
setCursor(null);
setTime(scene.duration);
view.fit();
new ResizeObserver(() => act("fit")).observe(map);
