// Connects the brush to the toolbar, the pointer and the keyboard.
import { COLOURS } from "../../crates/gridway-draw/web/colours.js";
import { Steering } from "../../crates/gridway-draw/web/steering.js";
import { byId } from "./dom.js";

/** @import { Cell } from "../../crates/gridway-draw/web/cells.js" */
/** @import { Brush, Tool } from "./brush.js" */
/** @import { Stage } from "./stage.js" */

// A finger takes an end from so many pixels away, if cells are smaller.
const FINGER = 18;

/**
 * @param {Brush} brush
 * @param {Stage} stage
 */
export function connectTools(brush, stage) {
  const { view } = stage;
  const form = /** @type {HTMLFormElement} */ (byId("tools"));
  const [cost, size] = ["brush-cost", "brush-size"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  const radios = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=tool]")]);
  const lift = () => brush.end();
  const readForm = () => {
    lift();
    brush.tool = /** @type {Tool} */ (radios.find((radio) => radio.checked)?.value);
    if (cost.checkValidity()) brush.cost = cost.valueAsNumber;
    brush.size = size.valueAsNumber;
    form.dataset.tool = brush.tool;
  };
  form.addEventListener("input", readForm);
  form.addEventListener("submit", (event) => event.preventDefault());
  readForm();

  const reach = (/** @type {number} */ pixels) => pixels / view.scale;
  const steering = new Steering(view, {
    onSpace: () => stage.player.toggle(),
    onCursor: (cell, byKey) => {
      if (byKey && cell) brush.move(cell);
      const isGrab = brush.tool === "pan" || (cell && brush.endAt(cell, reach(view.radius())));
      view.canvas.style.cursor = isGrab ? "grab" : "";
      stage.showCell();
    },
    drag: {
      begin: (cell, { pointerType }) => {
        lift();
        return brush.begin(cell, reach(pointerType === "touch" ? FINGER : view.radius()));
      },
      move: (cell) => brush.move(cell),
      end: () => brush.end(),
      cancel: () => brush.cancel(),
    },
  });
  view.canvas.addEventListener("blur", lift);
  view.canvas.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || repeat) return;
    if (key === "Escape") brush.cancel();
    // Enter puts the brush down, and lifts it again.
    if (key === "Enter" && brush.isDown) lift();
    else if (key === "Enter" && view.cursor) brush.begin(view.cursor, 0);
    radios[Number(key) - 1]?.click();
    view.redraw();
  });
  view.overlay = (pen) => view.cursor && outline(pen, view.cursor);
  byId("in").addEventListener("click", () => steering.zoomIn());
  byId("out").addEventListener("click", () => steering.zoomOut());
  byId("fit").addEventListener("click", () => view.fit());

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Cell} cell
   */
  function outline(pen, cell) {
    const { isDown } = brush;
    const { top, left, right } = brush.square(cell);
    if (left === right && !isDown) return;
    const side = (right - left + 1) * view.scale;
    Object.assign(pen, {
      strokeStyle: isDown ? COLOURS.stranded : COLOURS.route,
      lineWidth: isDown ? 4 : 1.5,
    });
    pen.strokeRect(view.left + left * view.scale, view.top + top * view.scale, side, side);
  }
}
