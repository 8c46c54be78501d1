// The ways in which a map comes in: the dialog, a paste and a dropped file.
import { byId, sentence } from "./dom.js";
import { Helper, Stopped } from "./helper.js";
import { PREFIX, puzzleOf } from "./link.js";
import { blank } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

const LARGEST_FILE = 256 << 20;
const ABOUT_FLAGS = "Such flags are the command's. Here, the list below can say what the input is.";

export class Opening {
  /** @param {(puzzle: Puzzle) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    this.dialog = /** @type {HTMLDialogElement} */ (byId("opening"));
    this.text = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
    this.format = /** @type {HTMLSelectElement} */ (byId("format"));
    this.picker = /** @type {HTMLInputElement} */ (byId("file"));
    /** @type {Helper | null} the one that is reading */
    this.reader = null;
    /** @type {Promise<void> | null} */
    this.listing = null;
    byId("open").addEventListener("click", () => this.show(""));
    byId("read").addEventListener("click", () => this.readText());
    byId("blank").addEventListener("submit", (event) => {
      event.preventDefault();
      const [rows, cols] = ["rows", "cols"].map(
        (id) => /** @type {HTMLInputElement} */ (byId(id)).valueAsNumber,
      );
      this.open(async () => blank(rows, cols));
    });
    this.picker.addEventListener("change", () => {
      this.readFile(this.picker.files?.[0], this.format.value);
      // Or the same file could not be chosen again.
      this.picker.value = "";
    });
    addEventListener("paste", (event) => this.paste(event));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.readFile(event.dataTransfer.files[0], "");
    });
  }

  /** @param {string} problem what went wrong, if anything */
  show(problem) {
    byId("problem").textContent = / --\w/.test(problem) ? `${problem} ${ABOUT_FLAGS}` : problem;
    if (!this.dialog.open) this.dialog.showModal();
    this.text.focus();
    this.listing ??= this.listProblems();
  }

  async listProblems() {
    const helper = new Helper("./reader-worker.js");
    try {
      /** @type {[string, string][]} */
      const problems = await helper.ask({});
      this.format.append(...problems.map(([id, title]) => new Option(`${id}: ${title}`, id)));
    } catch {
      // Reading will say what is wrong, and the next visit tries again.
      this.listing = null;
    }
    helper.stop();
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const { target, clipboardData } = event;
    const [file, text] = [clipboardData?.files[0], clipboardData?.getData("text")];
    // A number field would run the lines of a map together.
    const fields = text?.trim().includes("\n") ? "textarea" : "textarea, input[type=number]";
    const isTyping = target instanceof Element && target.matches(fields);
    if (isTyping || !(file || text)) return;
    event.preventDefault();
    if (!text) return this.readFile(file, "");
    this.text.value = text;
    if (!this.dialog.open) this.format.value = "";
    this.readText();
  }

  readText() {
    const text = this.text.value;
    const link = text.indexOf(PREFIX);
    if (link >= 0) return this.open(() => puzzleOf(text.slice(link).trim()));
    // Chats and blogs put code between fences. Blank lines take their place, so that messages count lines as the user does.
    this.readFile(new File([text.replace(/^[ \t]*```.*$/gm, "")], "Pasted map"), this.format.value);
  }

  /**
   * @param {File | undefined} file
   * @param {string} format
   */
  readFile(file, format) {
    if (!file) return;
    // Each file has a worker of its own, which gives all its memory back.
    this.reader?.stop();
    const reader = new Helper("./reader-worker.js");
    this.reader = reader;
    this.open(async () => {
      if (file.size > LARGEST_FILE)
        throw new Error("the file is too large for the playground; use the command");
      const bytes = new Uint8Array(await file.arrayBuffer());
      return reader.ask({ bytes, format, name: file.name }).finally(() => reader.stop());
    });
  }

  /** @param {() => Promise<Puzzle>} make */
  async open(make) {
    document.body.classList.add("reading");
    try {
      this.onOpen(await make());
      this.dialog.close();
      this.format.value = "";
    } catch (error) {
      if (!(error instanceof Stopped)) this.show(sentence(/** @type {Error} */ (error).message));
    }
    document.body.classList.remove("reading");
  }
}
