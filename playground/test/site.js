// Serves the built playground on this machine, and drives it as a user would.
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({
  servedir: fileURLToPath(new URL("../dist", import.meta.url)),
  host: "127.0.0.1",
});
after(() => server.dispose());
export const ADDRESS = `http://127.0.0.1:${port}/`;

/** Waits until the answers have caught up with the puzzle, and gives the verdict. */
export async function verdict(page) {
  await page.waitForSelector("#status[aria-busy=false]");
  return page.textContent("#verdict");
}

/** The playground with a text pasted into it, once that is read and answered. */
export async function paste(page, text) {
  await verdict(page);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await page.waitForSelector("body:not(.reading)");
  return verdict(page);
}

/** What the dialog of the Link or the Command button offers. */
export async function shared(page, button) {
  await page.click(`#${button}`);
  await page.waitForSelector("#sharing[open]");
  const text = await page.inputValue("#shared");
  await page.keyboard.press("Escape");
  return text;
}
