// Wires the playground together.
import { cellOf, FLOOR } from "../../crates/gridway-draw/web/cells.js";
import { Address } from "./address.js";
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
const address = new Address(puzzle);
const brush = new Brush(steps, changed);
const exits = /** @type {HTMLInputElement} */ (byId("exits"));
const [undo, redo] = ["undo", "redo"].map((id) => /** @type {HTMLButtonElement} */ (byId(id)));

const controls = new Controls(byId("rules"), (name, value) => {
  const { [name]: _, ...others } = puzzle.rules;
  change({ rules: value === null ? others : { ...others, [name]: value } });
});
const markExample = showGallery(byId("gallery"), (example) => {
  open(puzzleOfExample(example));
  address.set(`#${example.id}`);
});

/** @param {Rectangle | null} painted */
function changed(painted) {
  stage.edited(painted);
  solver.update();
  if (painted) return;
  address.follow();
  controls.show(puzzle.rules);
  markExample(puzzle.title);
  exits.checked = !puzzle.goals.length;
  [undo.disabled, redo.disabled] = [!steps.past.length, !steps.future.length];
  byId("title").textContent = puzzle.title;
  byId("story").textContent = puzzle.story;
}

/** @param {Partial<Puzzle>} parts */
function change(parts) {
  brush.end();
  steps.replace(parts);
  steps.commit();
  changed(null);
}

/** @param {Puzzle} other */
function open(other) {
  change(other);
  stage.view.fit();
  stage.player.pause();
  stage.player.setTime(Infinity);
}

/** @param {"undo" | "redo"} way */
function travel(way) {
  brush.end();
  steps[way]();
  changed(null);
}

/** @returns {Promise<string>} the fragment that was opened, if any */
async function openAddress() {
  const { hash } = location;
  const example = EXAMPLES.find(({ id }) => hash === `#${id}`);
  try {
    if (hash.startsWith(PREFIX)) open(await puzzleOf(hash));
    else if (example) open(puzzleOfExample(example));
    else if (hash) throw new Error("this link is not one that the playground knows");
    return hash;
  } catch (error) {
    opening.show(sentence(/** @type {Error} */ (error).message));
    return "";
  }
}

const opening = new Opening(open);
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
addEventListener("hashchange", async () => address.set(await openAddress()));

const opened = await openAddress();
// What the address asked for is where the user began.
steps.past.length = 0;
changed(null);
address.set(opened);
