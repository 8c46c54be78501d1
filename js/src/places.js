// Starts, goals, fires or obstacles that have ids.

export class Places {
  /**
   * @param {(number | string)[]} ids
   * @param {number[][]} cells one for each
   */
  constructor(ids, cells) {
    this.ids = ids;
    this.cells = cells;
  }
}
