// The ways in which a puzzle goes out: as a link, and as a command.
import { commandOf } from "./command.js";
import { byId, sentence } from "./dom.js";
import { fragmentOf } from "./link.js";

/** @import { Puzzle } from "./puzzle.js" */

// Laying out more text than this would freeze the page.
const MOST_SHOWN = 100_000;

/**
 * Copies a text, and shows it too: a page that is not served securely has no clipboard.
 * @param {string} title
 * @param {() => Promise<string>} make
 */
async function offer(title, make) {
  const area = /** @type {HTMLTextAreaElement} */ (byId("shared"));
  let [text, outcome] = ["", "Copied to the clipboard."];
  try {
    text = await make();
    await navigator.clipboard.writeText(text);
    if (text.length > MOST_SHOWN) text = "";
  } catch (error) {
    outcome = text ? "Copy it from here." : sentence(/** @type {Error} */ (error).message);
  }
  byId("sharing-title").textContent = title;
  byId("outcome").textContent = outcome;
  Object.assign(area, { value: text, hidden: !text });
  /** @type {HTMLDialogElement} */ (byId("sharing")).showModal();
  area.focus();
  area.select();
  area.scrollTo(0, 0);
}

/** @param {Puzzle} puzzle */
export function connectSharing(puzzle) {
  byId("link").addEventListener("click", () =>
    offer(
      "A link to this map and its rules",
      async () => new URL(await fragmentOf(puzzle), location.href).href,
    ),
  );
  byId("command").addEventListener("click", () =>
    offer("The command that asks the same", async () => commandOf(puzzle)),
  );
}
