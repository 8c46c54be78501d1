// Keeps the answers up with a puzzle that changes faster than it can be searched.
import { Helper, Stopped } from "./helper.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Answer, Choices, Deadlines, Reasons } from "./search-worker.js" */
/**
 * @typedef {object} Listener
 * @property {(answer: Answer & Partial<Reasons>, asked: Puzzle) => void} onAnswer the puzzle's layers may have changed since
 * @property {(deadlines: Deadlines) => void} onDeadlines
 * @property {(choices: Choices | Error) => void} onChoices
 * @property {(error: Error) => void} onError if there is no answer
 * @property {(isBusy: boolean) => void} onBusy
 */

// A search that is out of date may run so many milliseconds in all. Stopping it costs a new worker, and during a stroke
// a late answer is better than none.
const GRACE = { answer: 1000, reasons: 300, deadlines: 150, choices: 150 };
// That there is no route is shown after so long without its reasons. At once, it would flicker on a small map.
const PATIENCE_FOR_REASONS = 100;
// The trade-offs can be too many to find at all.
const PATIENCE_FOR_CHOICES = 10_000;

export class Solver {
  /**
   * @param {Puzzle} puzzle
   * @param {Listener} listener
   */
  constructor(puzzle, listener) {
    this.puzzle = puzzle;
    this.listener = listener;
    this.helper = new Helper("./search-worker.js");
    this.isStale = false;
    this.isBusy = false;
    /** When the running search is to be stopped, if it is out of date by then. */
    this.deadline = Infinity;
    /** @type {number | undefined} */
    this.timer = undefined;
  }

  /** Call it after every change of the puzzle. */
  update() {
    this.isStale = true;
    if (!this.isBusy) this.catchUp();
    else if (this.deadline < Infinity) this.stopAt(this.deadline, new Stopped());
  }

  async catchUp() {
    this.isBusy = true;
    this.listener.onBusy(true);
    while (this.isStale) {
      try {
        await this.helper.start();
        this.isStale = false;
        await this.answerAll();
      } catch (error) {
        if (!(error instanceof Stopped)) this.listener.onError(/** @type {Error} */ (error));
        // A worker that cannot start would be tried for ever.
        if (!(error instanceof Stopped) && !this.helper.worker) this.isStale = false;
      }
    }
    this.isBusy = false;
    this.listener.onBusy(false);
  }

  async answerAll() {
    const asked = { ...this.puzzle };
    const answer = await this.ask("answer", asked);
    try {
      if (answer.route) this.listener.onAnswer(answer, asked);
      else await this.explain(answer, asked);
      if (this.isStale) return;
      const deadlines = await this.ask("deadlines");
      if (this.isStale) return;
      this.listener.onDeadlines(deadlines);
      const choices = answer.route ? await this.ask("choices") : { tradeoffs: [] };
      if (!this.isStale) this.listener.onChoices(choices);
    } catch (error) {
      if (!this.isStale) this.listener.onChoices(/** @type {Error} */ (error));
    }
  }

  /**
   * @param {Answer} answer
   * @param {Puzzle} asked
   */
  async explain(answer, asked) {
    const timer = setTimeout(() => this.listener.onAnswer(answer, asked), PATIENCE_FOR_REASONS);
    let reasons = {};
    try {
      reasons = await this.ask("reasons");
    } finally {
      clearTimeout(timer);
      this.listener.onAnswer({ ...answer, ...reasons }, asked);
    }
  }

  /**
   * @param {keyof typeof GRACE} question
   * @param {Puzzle} [puzzle] if it is not the one before
   */
  async ask(question, puzzle) {
    const now = performance.now();
    this.deadline = now + GRACE[question];
    if (this.isStale) this.stopAt(this.deadline, new Stopped());
    else if (question === "choices") {
      this.stopAt(now + PATIENCE_FOR_CHOICES, new Error("there are too many to find in ten seconds"));
    }
    try {
      return await this.helper.ask({ question, puzzle });
    } finally {
      clearTimeout(this.timer);
      this.deadline = Infinity;
    }
  }

  /**
   * @param {number} time
   * @param {Error} reason
   */
  stopAt(time, reason) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.helper.stop(reason), time - performance.now());
  }
}
