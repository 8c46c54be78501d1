// Storeys, which the engine holds as one grid. index.d.ts documents it.
import { nativeOf, surviving } from "./asking.js";
import { NativeGrid } from "./engine.js";
import { copyOf, Grid } from "./grid.js";
import { Layout } from "./layout.js";
import { links, positions } from "./positions.js";
import { groundOf, Searchable } from "./searchable.js";
import { options, whole, wrong } from "./values.js";

const OPTIONS = new Set(["stairs"]);

export class Building extends Searchable {
  #storeys;

  /**
   * @param {Grid[]} storeys
   * @param {{stairs?: unknown}} given
   */
  constructor(storeys, given = {}) {
    if (!Array.isArray(storeys) || !Array.from(storeys).every((storey) => storey instanceof Grid)) {
      throw wrong("storeys", "an array of grids", storeys);
    }
    const { stairs } = options("the second argument of new Building", given, OPTIONS);
    const [grounds, tops] = [storeys.map(groundOf), new Uint32Array(storeys.length)];
    const copies = () => grounds.map((ground) => nativeOf(ground).copy());
    const native = surviving(null, () => NativeGrid.stack(copies(), tops));
    const shapes = grounds.map((ground) => ground.layout.shape);
    const layout = new Layout(shapes, [...tops]);
    const placed = grounds.flatMap((ground) => ground.placements ?? []);
    const placements = placed.length === storeys.length ? placed : null;
    super({ native, layout, placements, stairs: links("stairs", stairs ?? [], layout) });
    this.#storeys = surviving(null, () => storeys.map(copyOf));
  }

  get shapes() {
    return groundOf(this).layout.shapes.map((shape) => [...shape]);
  }

  /** @param {number} number */
  storey(number) {
    groundOf(this).layout.cell("the corner", [whole("the storey", number), 0, 0]);
    return copyOf(this.#storeys[number]);
  }

  /** @type {Searchable["setKind"]} */
  setKind(where, kind) {
    // The one grid goes first, as it takes all of an edit or none.
    super.setKind(where, kind);
    for (const [storey, cells] of this.#byStorey(where)) storey.setKind(cells, kind);
  }

  /** @type {Searchable["setCost"]} */
  setCost(where, cost) {
    super.setCost(where, cost);
    for (const [storey, cells] of this.#byStorey(where)) storey.setCost(cells, cost);
  }

  /** @param {unknown} where */
  #byStorey(where) {
    /** @type {Map<Grid, number[][]>} */
    const cells = new Map(this.#storeys.map((storey) => [storey, []]));
    for (const [storey, ...cell] of positions("cell", where, groundOf(this).layout)) {
      cells.get(this.#storeys[storey])?.push(cell);
    }
    return [...cells].filter(([, own]) => own.length);
  }

  free() {
    super.free();
    for (const storey of this.#storeys) storey.free();
  }
}
