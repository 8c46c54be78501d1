// The trade-offs, as a plot and a list, in either of which one is picked.
import { Front, TOTALS } from "./front.js";
import { figure } from "./numbers.js";

/** @import { Route, Scene } from "./scene.js" */

/** @type {Record<string, number | undefined>} how far each key moves in the list */
const LIST_KEYS = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  End: Infinity,
  Home: -Infinity,
};

/** @param {Scene} scene */
export function hasTradeoffs(scene) {
  return scene.routes.length > 1 && !scene.stranded;
}

/** @param {string[]} texts */
function makeRow(texts) {
  const row = document.createElement("div");
  row.append(...texts.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
  return row;
}

export class Tradeoffs {
  /**
   * @param {HTMLElement} element which it fills
   * @param {(route: Route, index: number) => void} onPick when the user picks another
   */
  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
    /** @type {Route[]} */
    this.routes = [];
    /** @type {HTMLElement[]} */
    this.rows = [];
    /** @type {Front | null} */
    this.front = null;
    this.chosen = 0;
    this.list = Object.assign(document.createElement("div"), { className: "choices", role: "radiogroup" });
    this.list.setAttribute("aria-label", "Trade-offs");
    this.list.addEventListener("keydown", (event) => this.type(event));
    element.classList.add("tradeoffs");
  }

  /**
   * Shows the first as chosen, as a view does, or nothing if there is no choice.
   * @param {Scene} scene
   */
  setScene(scene) {
    this.routes = hasTradeoffs(scene) ? scene.routes : [];
    this.rows = this.routes.map((route, index) => {
      const row = Object.assign(makeRow(TOTALS.map((total) => figure(route[total]))), { role: "radio" });
      row.setAttribute("aria-label", TOTALS.map((total) => `${total} ${figure(route[total])}`).join(", "));
      row.addEventListener("click", () => this.pick(index));
      return row;
    });
    this.front = this.routes.length ? new Front(this.routes, (index) => this.pick(index)) : null;
    if (!this.front) return this.element.replaceChildren();
    const heading = Object.assign(makeRow(TOTALS), { className: "heading", ariaHidden: "true" });
    this.list.replaceChildren(heading, ...this.rows);
    this.element.replaceChildren(this.front.svg, this.list);
    this.choose(0);
  }

  /**
   * Shows one as chosen, without calling `onPick`.
   * @param {number} index
   */
  choose(index) {
    const { list, rows } = this;
    this.chosen = index;
    this.front?.highlight(index);
    for (const [at, row] of rows.entries()) {
      Object.assign(row, { ariaChecked: String(at === index), tabIndex: at === index ? 0 : -1 });
    }
    // Only the list scrolls: scrollIntoView would move the plot away from under the pointer.
    const { offsetTop, offsetHeight } = rows[index];
    const [least, most] = [offsetTop + offsetHeight - list.clientHeight, offsetTop - offsetHeight];
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), most);
  }

  /** @param {number} index */
  pick(index) {
    if (index === this.chosen) return;
    this.choose(index);
    this.onPick(this.routes[index], index);
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const step = LIST_KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    this.pick(Math.min(Math.max(this.chosen + step, 0), this.rows.length - 1));
    this.rows[this.chosen].focus({ preventScroll: true });
  }
}
