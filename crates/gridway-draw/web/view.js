// Draws a scene on a canvas, once a frame and only after something has changed.
import { Camera } from "./camera.js";
import { COLOURS } from "./colours.js";
import { Ground } from "./ground.js";
import { drawArrows, drawEnds, linksAt } from "./links.js";
import { drawMarks } from "./marks.js";
import { drawAttempt, drawBreaches, drawEvents, drawImpasse, drawLines, drawTraveller } from "./routes.js";
import { drawClosed, drawClosing, drawLabels, drawOneWay } from "./signs.js";
import { Storeys } from "./storeys.js";

/** @import { Cell, Rectangle } from "./cells.js" */
/** @import { Route, Scene } from "./scene.js" */

// The cell pointed at shows the arrows of no more links than this.
const MOST_POINTED_LINKS = 40;
const SMALLEST_CURSOR = 8;
// Smaller cells than this are blurred into each other.
const SHARP_CELL = 2;

/** CSS must give the canvas its size, as the class "map" does. */
export class View extends Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, scene) {
    super(canvas, scene);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.ground = new Ground(scene);
    /** Since the departure. */
    this.time = scene.duration;
    /** @type {Route | null} */
    this.route = scene.routes[0] ?? null;
    /** @type {Cell | null} */
    this.cursor = null;
    /** @type {((pen: CanvasRenderingContext2D) => void) | null} draws over all else, in CSS pixels */
    this.overlay = null;
    this.isDue = false;
    this.fit();
    new ResizeObserver(() => {
      this.resize();
      // The next frame would be too late: this one would show the old picture stretched.
      this.draw();
    }).observe(canvas);
  }

  /**
   * Shows the scene's first route. Pan, zoom and the cursor stay if the map has the same shape; the time always does.
   * @param {Scene} scene
   */
  setScene(scene) {
    const isSameShape = JSON.stringify(scene.storeys) === JSON.stringify(this.scene.storeys);
    const layout = this.scene.layouts.indexOf(this.storeys.layout);
    this.scene = scene;
    this.storeys = new Storeys(scene, isSameShape ? layout : 0);
    this.route = scene.routes[0] ?? null;
    if (isSameShape) {
      this.ground.setScene(scene);
      this.redraw();
    } else {
      this.ground = new Ground(scene);
      this.cursor = null;
      this.fit();
    }
  }

  /**
   * Call it after changing the scene's kinds, costs or ways in place.
   * @param {Rectangle} cells those that may have changed; it is cut to the map
   */
  repaint(cells) {
    this.ground.invalidate(cells);
    this.redraw();
  }

  /** @param {Partial<Pick<View, "time" | "route" | "cursor">>} changes */
  show(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  moved() {
    this.redraw();
  }

  /** Draws at the next frame. */
  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => this.isDue && this.draw());
  }

  /** Draws now. */
  draw() {
    const { pen, scene, route, cursor } = this;
    this.isDue = false;
    this.clear();
    this.drawGround();
    drawClosing(pen, this);
    drawArrows(pen, this, scene.arrows);
    if (cursor) drawArrows(pen, this, linksAt(scene, cursor).slice(0, MOST_POINTED_LINKS));
    if (scene.noRoute?.attempt) drawAttempt(pen, this, scene.noRoute.attempt);
    drawLines(pen, this);
    if (scene.isBuilding) drawLabels(pen, this);
    if (scene.ways) drawOneWay(pen, this, scene.ways);
    drawEnds(pen, this);
    drawClosed(pen, this, scene.depart + this.time);
    // The traveller goes under the marks, and grows to show round them.
    if (route) drawTraveller(pen, this, route);
    drawBreaches(pen, this, route ?? scene.noRoute?.attempt ?? null);
    drawMarks(pen, this);
    if (route) drawEvents(pen, this, route);
    if (scene.impasse) drawImpasse(pen, this, scene.impasse);
    if (cursor) this.drawCursor(cursor);
    this.overlay?.(pen);
  }

  clear() {
    const { canvas, pen } = this;
    const [width, height] = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
    // Setting a size allocates the canvas anew, even if it is the same.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      imageSmoothingEnabled: this.scale < SHARP_CELL,
      lineJoin: "round",
      lineCap: "round",
    });
  }

  drawGround() {
    const { pen, scene } = this;
    const source = this.ground.picture(this.time, this.scale * devicePixelRatio);
    const [across, down] = [source.width / scene.cols, source.height / scene.rows];
    Object.assign(pen, { strokeStyle: COLOURS.ink, lineWidth: 1 });
    for (const [storey, box] of this.boxes().entries()) {
      const { firstRow, rows, cols } = scene.storeys[storey];
      pen.drawImage(source, 0, firstRow * down, cols * across, rows * down, ...box);
      if (scene.isBuilding) pen.strokeRect(...box);
    }
  }

  /** @param {Cell} cell */
  drawCursor(cell) {
    const [[x, y], side] = [this.centre(cell), Math.max(this.scale, SMALLEST_CURSOR)];
    Object.assign(this.pen, { strokeStyle: COLOURS.route, lineWidth: 2 });
    this.pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}
