// The examples, as buttons with a picture of each.

import { COLOURS } from "../../crates/gridway-draw/web/colours.js";
import { Ground } from "../../crates/gridway-draw/web/ground.js";
import { makeScene } from "../../crates/gridway-draw/web/scene.js";
import { element } from "./dom.js";
import { EXAMPLES, puzzleOfExample } from "./examples.js";
import { fireCells } from "./puzzle.js";

/** @import { Example } from "./examples.js" */

const [WIDTH, HEIGHT] = [216, 112];
const DOT = 6;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Example} example
 */
function drawThumbnail(canvas, example) {
  const puzzle = puzzleOfExample(example);
  const { rows, cols, kinds, costs } = puzzle;
  const scale = Math.min(WIDTH / cols, HEIGHT / rows);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.translate((WIDTH - scale * cols) / 2, (HEIGHT - scale * rows) / 2);
  pen.imageSmoothingEnabled = scale < 1;
  const ground = new Ground(makeScene({ rows, cols, kinds, cost: costs }));
  pen.drawImage(ground.picture(0, scale), 0, 0, scale * cols, scale * rows);
  const marks = {
    [COLOURS.start]: puzzle.starts,
    [COLOURS.goal]: puzzle.goals,
    [COLOURS.source]: fireCells(puzzle),
  };
  for (const [colour, cells] of Object.entries(marks)) {
    for (const [row, col] of cells) {
      Object.assign(pen, { fillStyle: colour, strokeStyle: COLOURS.ink }).beginPath();
      pen.arc((col + 0.5) * scale, (row + 0.5) * scale, DOT, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }
}

/**
 * @param {HTMLElement} list which it fills
 * @param {(example: Example) => void} onPick
 * @returns {(title: string) => void} marks the example of this title as the one that is open
 */
export function showGallery(list, onPick) {
  const buttons = EXAMPLES.map((example) => {
    const canvas = element("canvas", { width: WIDTH, height: HEIGHT });
    // Each in a task of its own, after the page has first been drawn.
    setTimeout(() => drawThumbnail(canvas, example));
    return element("button", { type: "button", onclick: () => onPick(example) }, canvas, example.title);
  });
  list.replaceChildren(...buttons);
  return (title) => {
    for (const button of buttons) {
      const isOpen = button.textContent === title;
      if (isOpen && !button.ariaCurrent) button.scrollIntoView({ block: "nearest", inline: "nearest" });
      button.ariaCurrent = isOpen ? "true" : null;
    }
  };
}
