// Wires the playground together.
import { cellOf, FLOOR } from "../../crates/gridway-draw/web/cells.js";
import { Brush } from "./brush.js";
import { Controls } from "./controls.js";
import { byId, sentence } from "./dom.js";
import { EXAMPLES, puzzleOfExample } from "./examples.js";
import { showGallery } from "./gallery.js";
import { History } from "./history.js";
import { PREFIX, puzzleOf } from "./link.js";
import { Opening } from "./opening.js";
import { connectSharing } from "./sharing.js";
import { Solver } from "./solver.js";
import { Stage } from "./stage.js";
import { connectTools } from "./tools.js";

/** @import { Rectangle } from "../../crates/gridway-draw/web/cells.js" */
/** @import { Puzzle } from "./puzzle.js" */

const puzzle = puzzleOfExample(EXAMPLES[0]);
const steps = new History(puzzle);
const stage = new Stage(puzzle);
const solver = new Solver(puzzle, stage);
const brush = new Brush(steps, changed);
const exits = /** @type {HTMLInputElement} */ (byId("exits"));
const [undo, redo] = ["undo", "redo"].map((id) => /** @type {HTMLButtonElement} */ (byId(id)));

const controls = new Controls(byId("rules"), (name, value) => {
  const { [name]: _, ...others } = puzzle.rules;
  change({ rules: value === null ? others : { ...others, [name]: value } });
});
const markExample = showGallery(byId("gallery"), (example) => {
  open(puzzleOfExample(example));
  history.replaceState(null, "", `#${example.id}`);
});

/** @param {Rectangle | null} painted */
function changed(painted) {
  stage.edited(painted);
  solver.update();
  if (painted) return;
  controls.show(puzzle.rules);
  markExample(puzzle.title);
  exits.checked = !puzzle.goals.length;
  [undo.disabled, redo.disabled] = [!steps.past.length, !steps.future.length];
  byId("title").textContent = puzzle.title;
  byId("story").textContent = puzzle.story;
}

/** @param {Partial<Puzzle>} parts */
function change(parts) {
  steps.replace(parts);
  steps.commit();
  changed(null);
}

/** @param {Puzzle} other */
function open(other) {
  change(other);
  stage.say("", "found");
  stage.view.fit();
  stage.player.pause();
  stage.player.setTime(Infinity);
}

/** @param {"undo" | "redo"} way */
function travel(way) {
  steps[way]();
  changed(null);
}

async function followAddress() {
  const { hash } = location;
  const example = EXAMPLES.find(({ id }) => hash === `#${id}`);
  try {
    if (hash.startsWith(PREFIX)) open(await puzzleOf(hash));
    else if (example) open(puzzleOfExample(example));
    else if (hash) throw new Error("this link is not one that the playground knows");
  } catch (error) {
    opening.show(sentence(/** @type {Error} */ (error).message));
  }
}

const opening = new Opening((other) => {
  open(other);
  history.replaceState(null, "", location.pathname + location.search);
});
connectTools(brush, stage);
connectSharing(puzzle);
exits.addEventListener("input", () => {
  change({ goals: exits.checked ? [] : [cellOf(puzzle.kinds.lastIndexOf(FLOOR), puzzle.cols)] });
});
undo.addEventListener("click", () => travel("undo"));
redo.addEventListener("click", () => travel("redo"));
addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("hashchange", followAddress);

await followAddress();
// What the address asked for is where the user began.
steps.past.length = 0;
changed(null);
