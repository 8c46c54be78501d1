// How time follows the slider and the Play button. It hurries through long waits, as src/timeline.rs has planned.

/** @import { Scene, Span } from "./scene.js" */

const LONGEST_PLAY = 8000;
const MILLISECONDS_A_STEP = 300;
const MOST_STEPS_ADDED = 30;
// Keeps a time that rounding left just short of a whole step from falling to the step before.
const NEARLY_WHOLE = 1e-6;

/** Positions and times, between which both run evenly. */
class Track {
  /** @param {Span[]} knots */
  constructor(knots) {
    this.knots = knots;
    this.length = knots[knots.length - 1][0];
  }

  /**
   * @param {number} value
   * @param {0 | 1} given 0 if it is a position, 1 if a time
   * @returns {number} the other of the two
   */
  convert(value, given) {
    const next = this.knots.findIndex((knot) => knot[given] > value);
    if (next <= 0) return this.knots[next < 0 ? this.knots.length - 1 : 0][1 - given];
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

/**
 * @param {Span[] | undefined} knots as planned
 * @param {number} duration which is longer than planned if the way closes later
 */
function trackOf(knots, duration) {
  if (!knots) return new Track([0, duration].map((time) => [time, time]));
  const [position, time] = knots[knots.length - 1];
  if (duration <= time) return new Track(knots);
  return new Track([...knots, [position + Math.min(Math.ceil(duration - time), MOST_STEPS_ADDED), duration]]);
}

export class Pace {
  /** @param {Scene} scene */
  constructor({ duration, clock, tracks }) {
    this.slider = trackOf(tracks?.slider, duration);
    this.play = trackOf(tracks?.play, duration);
    this.countsSteps = clock === "steps";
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
