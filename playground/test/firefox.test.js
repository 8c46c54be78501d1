// Both pages in Firefox. FIREFOX names the browser, and GRIDWAY the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { COLOURS } from "../../crates/gridway-draw/web/colours.js";
import { ADDRESS } from "./site.js";

// Playwright drives only its own build of Firefox.
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
const folder = mkdtempSync(join(tmpdir(), "gridway-firefox-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

async function visit(context, address) {
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  context.after(() => assert.deepEqual(faults, []));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(address);
  return page;
}

/** Waits until an element says something, and the map has a line of the route's colour. */
async function showsRoute(page, id, words) {
  const colour = Number.parseInt(`ff${COLOURS.route.match(/\w\w/g).reverse().join("")}`, 16);
  const isShown = (id, words, colour) => {
    const map = document.getElementById("map");
    const pixels = new Uint32Array(
      map.getContext("2d").getImageData(0, 0, map.width, map.height).data.buffer,
    );
    return (
      document.getElementById(id).textContent.includes(words) &&
      pixels.filter((pixel) => pixel === colour).length > 200
    );
  };
  await page.waitForFunction(isShown, { polling: 100 }, id, words, colour);
}

test("the playground routes, follows a rule and reads an input", async (context) => {
  const page = await visit(context, ADDRESS);
  await showsRoute(page, "verdict", "35 steps");
  await page.type("[name=breaches]", "1");
  await showsRoute(page, "verdict", "1 breach");
  await page.click("#open");
  await page.type("#pasted", "2 3\n010\n110");
  await page.click("#read");
  await showsRoute(page, "verdict", "3 steps, 1 breach");
});

test("the replay page shows its route", async (context) => {
  const [map, file] = [
    fileURLToPath(new URL("../../examples/office-fire.txt", import.meta.url)),
    join(folder, "page.html"),
  ];
  execFileSync(process.env.GRIDWAY, ["route", map, "--draw", file]);
  await showsRoute(await visit(context, pathToFileURL(file).href), "clock", "time 19");
});
