// The Play button, the slider and the clock.
import { digitsOfTimes, reading } from "./numbers.js";
import { Pace } from "./pace.js";
import { waitAt } from "./progress.js";

/** @import { Route, Scene } from "./scene.js" */

const WAITING = ", waiting";

export class Player {
  /**
   * Begins at the scene's end, and tells `onTime` so.
   * @param {{button: HTMLElement, slider: HTMLInputElement, clock: HTMLElement}} elements
   * @param {Scene} scene
   * @param {(time: number) => void} onTime is given each new time, since the departure
   */
  constructor({ button, slider, clock }, scene, onTime) {
    this.button = button;
    this.slider = slider;
    this.clock = clock;
    this.onTime = onTime;
    this.scene = scene;
    this.pace = new Pace(scene);
    this.time = scene.duration;
    /** @type {Route | null} */
    this.route = null;
    /** @type {number | null} the frame that has been asked for, while it plays */
    this.frame = null;
    button.addEventListener("click", () => this.toggle());
    slider.addEventListener("input", () => {
      this.pause();
      this.setTime(this.pace.snapped(this.pace.slider.timeAt(slider.valueAsNumber)));
    });
    this.setScene(scene);
  }

  /**
   * If it was at the end it goes to the new end. Otherwise it keeps its time, and plays on if it was playing.
   * @param {Scene} scene
   */
  setScene(scene) {
    const [wasAtEnd, wasPlaying] = [this.time >= this.scene.duration, this.frame !== null];
    this.pause();
    this.scene = scene;
    this.pace = new Pace(scene);
    this.route = scene.routes[0] ?? null;
    const step = this.pace.countsSteps ? 1 : "any";
    Object.assign(this.slider, { min: 0, max: this.pace.slider.length, step });
    // Room for the longest reading, or the slider would change its length while it is dragged.
    this.clock.style.width = `${this.longestReading()}ch`;
    this.setTime(wasAtEnd ? scene.duration : this.pace.snapped(this.time));
    if (wasPlaying && this.time < scene.duration) this.play();
  }

  /** @returns {number} in characters */
  longestReading() {
    const { scene } = this;
    const ends = [0, scene.duration].map((time) => reading(scene, time).length);
    const isWhole = this.pace.countsSteps && Number.isInteger(scene.depart);
    const zeros = Math.max(0, -Math.floor(Math.log10(scene.duration || 1)));
    const between = isWhole ? 0 : "≈ 0.".length + zeros + digitsOfTimes(scene);
    const waits = scene.routes.some((route) => route.waits.length);
    return "time ".length + Math.max(between, ...ends) + (waits ? WAITING.length : 0);
  }

  /** @param {Route | null} route the one whose waits the clock tells of */
  setRoute(route) {
    this.route = route;
    this.setTime(this.time);
  }

  /** @param {number} time since the departure */
  setTime(time) {
    this.time = Math.min(time, this.scene.duration);
    const text = `time ${reading(this.scene, this.time)}${waitAt(this.route, this.time) ? WAITING : ""}`;
    this.clock.textContent = text;
    this.slider.valueAsNumber = this.pace.slider.positionOf(this.time);
    this.slider.setAttribute("aria-valuetext", text);
    this.onTime(this.time);
  }

  toggle() {
    if (this.frame === null) this.play();
    else this.pause();
  }

  /** From the departure, if it is at the end. */
  play() {
    this.pause();
    const { pace } = this;
    const from = this.time < this.scene.duration ? pace.play.positionOf(this.time) : 0;
    const began = performance.now();
    const tick = () => {
      const position = from + ((performance.now() - began) / pace.milliseconds) * pace.play.length;
      if (position < pace.play.length) this.frame = requestAnimationFrame(tick);
      else this.pause();
      this.setTime(pace.snapped(pace.play.timeAt(position)));
    };
    this.button.textContent = "Pause";
    tick();
  }

  pause() {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    this.button.textContent = "Play";
  }
}
