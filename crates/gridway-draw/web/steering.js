// Pans and zooms a view, and moves its cursor, by pointer, wheel and keyboard.
import { isSameCell } from "./cells.js";

/** @import { Point } from "./camera.js" */
/** @import { Cell } from "./cells.js" */
/** @import { View } from "./view.js" */

/**
 * Takes over a drag by one pointer. Its cells may be off the map, so that a stroke can cross the edge, and need not be
 * neighbours. Every `begin` that returns true is followed by one `end` or one `cancel`.
 * @typedef {object} Drag
 * @property {(cell: Cell, event: PointerEvent) => boolean} begin whether it claims the drag, which else pans
 * @property {(cell: Cell, event: PointerEvent) => void} move when the pointer enters another cell
 * @property {() => void} end
 * @property {() => void} cancel when a second finger makes it a pinch, on Escape, or if the browser takes the pointer
 */

/**
 * @typedef {object} Hooks
 * @property {(cell: Cell | null, byKey: boolean) => void} [onCursor] after the cursor has moved
 * @property {() => void} [onSpace]
 * @property {Drag} [drag] two fingers, and the middle or right button, pan without asking it
 */

const ZOOM_STEP = 1.5;
const LONG_STRIDE = 10;
// How far the wheel turns to zoom by a factor of e, if it counts pixels and if it counts lines.
const [WHEEL_PIXELS, WHEEL_LINES] = [400, 12];
const MAIN_BUTTON = 0;
/** @type {Record<string, number[] | undefined>} the change of row, column and storey */
const KEY_MOVES = {
  ArrowUp: [-1, 0, 0],
  ArrowDown: [1, 0, 0],
  ArrowLeft: [0, -1, 0],
  ArrowRight: [0, 1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};

export class Steering {
  /**
   * @param {View} view
   * @param {Hooks} hooks
   */
  constructor(view, hooks = {}) {
    this.view = view;
    this.hooks = hooks;
    /** @type {Map<number, Point>} the pointers that are down */
    this.pointers = new Map();
    /** @type {Cell | null} where the claimed drag is, if there is one */
    this.dragged = null;
    this.isCursorByKey = false;
    const { canvas } = view;
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.slide(event));
    canvas.addEventListener("pointerup", (event) => this.release(event, "end"));
    canvas.addEventListener("pointercancel", (event) => this.release(event, "cancel"));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.type(event));
  }

  zoomIn() {
    this.zoomBy(ZOOM_STEP);
  }

  zoomOut() {
    this.zoomBy(1 / ZOOM_STEP);
  }

  /**
   * About the middle, or about a cursor that the keys have placed. A pointer's is just where it happened to leave.
   * @param {number} factor
   */
  zoomBy(factor) {
    const { view } = this;
    const point = this.isCursorByKey && view.cursor ? view.centre(view.cursor) : null;
    if (point && view.shows(point, 0)) view.zoom(factor, ...point);
    else view.zoom(factor);
  }

  /**
   * @param {Cell | null} cursor
   * @param {boolean} byKey
   */
  point(cursor, byKey) {
    this.isCursorByKey = byKey;
    if (isSameCell(cursor, this.view.cursor)) return;
    this.view.show({ cursor });
    this.hooks.onCursor?.(cursor, byKey);
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { view, pointers } = this;
    const { pointerId, offsetX, offsetY } = event;
    view.canvas.setPointerCapture(pointerId);
    pointers.set(pointerId, [offsetX, offsetY]);
    if (pointers.size > 1) return this.finishDrag("cancel");
    this.point(view.cellAt(offsetX, offsetY), false);
    // The middle button would otherwise begin to scroll the page.
    if (event.button !== MAIN_BUTTON) return event.preventDefault();
    const cell = view.placeAt(offsetX, offsetY);
    if (this.hooks.drag?.begin(cell, event)) this.dragged = cell;
  }

  /** @param {PointerEvent} event */
  slide(event) {
    const { view, pointers } = this;
    const { pointerId, offsetX, offsetY } = event;
    const isDown = pointers.has(pointerId);
    if (isDown && !this.dragged) return this.panWith(pointerId, [offsetX, offsetY]);
    this.point(view.cellAt(offsetX, offsetY), false);
    if (!isDown) return;
    pointers.set(pointerId, [offsetX, offsetY]);
    const cell = view.placeAt(offsetX, offsetY);
    if (isSameCell(cell, this.dragged)) return;
    this.dragged = cell;
    this.hooks.drag?.move(cell, event);
  }

  /**
   * The map follows the point between the fingers, and grows with their distance.
   * @param {number} pointerId
   * @param {Point} point
   */
  panWith(pointerId, point) {
    const before = this.grip();
    this.pointers.set(pointerId, point);
    const { x, y, spread } = this.grip();
    if (spread !== before.spread) this.view.zoom(spread / before.spread, before.x, before.y);
    this.view.pan(x - before.x, y - before.y);
  }

  grip() {
    const [one, other = one] = this.pointers.values();
    const spread = Math.hypot(one[0] - other[0], one[1] - other[1]) || 1;
    return { x: (one[0] + other[0]) / 2, y: (one[1] + other[1]) / 2, spread };
  }

  /**
   * @param {PointerEvent} event
   * @param {"end" | "cancel"} how
   */
  release({ pointerId }, how) {
    if (this.pointers.delete(pointerId)) this.finishDrag(how);
  }

  /** @param {"end" | "cancel"} how */
  finishDrag(how) {
    if (!this.dragged) return;
    this.dragged = null;
    this.hooks.drag?.[how]();
  }

  /** @param {WheelEvent} event */
  roll(event) {
    event.preventDefault();
    const factor = Math.exp(-event.deltaY / (event.deltaMode ? WHEEL_LINES : WHEEL_PIXELS));
    this.view.zoom(factor, event.offsetX, event.offsetY);
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  actionOf({ key, shiftKey }) {
    const way = KEY_MOVES[key];
    if (way && (!way[2] || this.view.scene.isBuilding))
      return () => this.step(way, shiftKey ? LONG_STRIDE : 1);
    if (key === "+" || key === "=") return () => this.zoomIn();
    if (key === "-") return () => this.zoomOut();
    if (key === "0") return () => this.view.fit();
    if (key === "Escape" && this.dragged) return () => this.abandonDrag();
    return key === " " ? this.hooks.onSpace : undefined;
  }

  abandonDrag() {
    // The pointer is still down, and must not go on to pan.
    this.pointers.clear();
    this.finishDrag("cancel");
  }

  /**
   * @param {number[]} way
   * @param {number} stride
   */
  step(way, stride) {
    const { view } = this;
    const change = way.map((part) => stride * part);
    const cursor = view.cursor ? view.storeys.moved(view.cursor, change) : (view.scene.starts[0] ?? [0, 0]);
    view.reveal(cursor);
    this.point(cursor, true);
  }
}
