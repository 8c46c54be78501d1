// How time follows the slider and the Play button. It hurries through long waits, as src/timeline.rs has planned.

const LONGEST_PLAY = 8000;
const MILLISECONDS_A_STEP = 300;
// Keeps a time that rounding left just short of a whole step from falling to the step before.
const NEARLY_WHOLE = 1e-6;

/** Positions and times, between which both run evenly. */
class Track {
  /** @param {[number, number][]} knots */
  constructor(knots) {
    this.knots = knots;
    this.length = knots.at(-1)[0];
  }

  /**
   * @param {number} value
   * @param {0 | 1} given 0 if it is a position, 1 if a time
   * @returns {number} the other of the two
   */
  convert(value, given) {
    const next = this.knots.findIndex((knot) => knot[given] > value);
    if (next <= 0) return this.knots.at(next)[1 - given];
    const [from, to] = [this.knots[next - 1], this.knots[next]];
    const rate = (to[1 - given] - from[1 - given]) / (to[given] - from[given]);
    return from[1 - given] + rate * (value - from[given]);
  }

  /** @param {number} position */
  timeAt(position) {
    return this.convert(position, 0);
  }

  /** @param {number} time */
  positionOf(time) {
    return this.convert(time, 1);
  }
}

export class Pace {
  /** @param {{duration: number, routes: {times?: ArrayLike<number>}[], rules: {pace: any}}} scene */
  constructor({ duration, routes, rules: { pace } }) {
    const even = [0, duration].map((time) => [time, time]);
    this.slider = new Track(pace?.slider ?? even);
    this.play = new Track(pace?.play ?? even);
    this.countsSteps =
      pace?.countsSteps ?? (Number.isInteger(duration) && routes.every((route) => !route.times));
    const byStep = Math.min(LONGEST_PLAY, MILLISECONDS_A_STEP * this.play.length + 1);
    this.milliseconds = this.countsSteps ? byStep : LONGEST_PLAY;
  }

  /**
   * @param {number} time
   * @returns {number} the last step's time, if the clock counts steps
   */
  snapped(time) {
    return this.countsSteps ? Math.floor(time + NEARLY_WHOLE) : time;
  }
}
