// The plot of the trade-offs.
import { format } from "./data.js";

function shape(parent, name, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** Plots two totals, with the third as the points' size, and calls `pick` with the route that is chosen. */
export function plotFront(svg, routes, pick) {
  const range = (total) =>
    routes.reduce(
      ([least, most], route) => [Math.min(least, route[total]), Math.max(most, route[total])],
      [Infinity, -Infinity],
    );
  const share = (route, total) => {
    const [least, most] = range(total);
    return most > least ? (route[total] - least) / (most - least) : 0.5;
  };
  const stepsFollowCost = routes.every(
    (route) => Math.abs(share(route, "steps") - share(route, "cost")) < 1e-9,
  );
  const [across, size] = stepsFollowCost ? ["breaches", null] : ["steps", "breaches"];
  shape(svg, "path", { d: "M52 6V170H276" });
  shape(
    svg,
    "text",
    { x: 164, y: 196, "text-anchor": "middle" },
    size ? "steps (larger: more breaches)" : across,
  );
  shape(svg, "text", { x: 46, y: 90, "text-anchor": "end" }, "cost");
  for (const end of [0, 1]) {
    shape(svg, "text", { x: 66 + 196 * end, y: 183, "text-anchor": "middle" }, range(across)[end]);
    shape(svg, "text", { x: 46, y: 160 - 138 * end, "text-anchor": "end" }, format(range("cost")[end], 4));
  }
  const points = routes.map((route) => {
    const label = `cost ${format(route.cost)}, steps ${route.steps}, breaches ${route.breaches}`;
    const point = shape(svg, "circle", {
      cx: 66 + 196 * share(route, across),
      cy: 156 - 138 * share(route, "cost"),
      r: size ? 5 + 4 * share(route, size) : 7,
      role: "radio",
      "aria-label": label,
    });
    shape(point, "title", {}, label);
    return point;
  });
  const choose = (chosen) => {
    for (const [index, point] of points.entries()) {
      point.setAttribute("aria-checked", index === chosen);
      point.setAttribute("tabindex", index === chosen ? 0 : -1);
    }
    pick(routes[chosen]);
  };
  for (const [index, point] of points.entries()) {
    point.addEventListener("click", () => choose(index));
    point.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = (index + step + points.length) % points.length;
      choose(next);
      points[next].focus();
    });
  }
  choose(0);
}
