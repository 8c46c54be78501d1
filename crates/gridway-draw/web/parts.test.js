// The parts as another page uses them: bundled, with scenes that it makes and changes itself.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { COLOURS } from "./colours.js";
import { centre, colourAt, drawn, extentOf, PHONE, rgb, touch, visit } from "./tests/browser.js";
import { browser, folder } from "./tests/replay.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const contents = `
  import { Player } from "./player.js";
  import { makeRoute, makeScene } from "./scene.js";
  import { Steering } from "./steering.js";
  import { View } from "./view.js";
  const plain = (rows, cols, more) =>
    makeScene({ rows, cols, kinds: new Uint8Array(rows * cols), cost: new Uint8Array(rows * cols), ...more });
  const view = new View(document.getElementById("map"), plain(10, 10));
  const calls = [];
  const note = (name) => (cell) => calls.push(cell ? name + " " + cell : name);
  new Steering(view, { drag: { begin: note("begin"), move: note("move"), end: note("end"), cancel: note("cancel") } });
  Object.assign(window, { plain, view, calls, makeRoute, Player });`;
const [script] = buildSync({ stdin: { contents, resolveDir: here }, bundle: true, write: false }).outputFiles;
writeFileSync(
  join(folder, "parts.html"),
  `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <style>${readFileSync(join(here, "parts.css"))}</style>
  <div style="width: 324px; height: 324px"><canvas id="map" class="map"></canvas></div>
  <button></button><input type="range"><output></output><script>${script.text}</script>`,
);
const openParts = (context, device) =>
  visit(context, browser, pathToFileURL(join(folder, "parts.html")).href, device);

test("a repaint shows on a map that is scaled down, and a pan paints no cell again", async (context) => {
  const page = await openParts(context);
  await page.evaluate(() => view.setScene(plain(1000, 1000)));
  await drawn(page);
  await page.evaluate(() => {
    view.scene.kinds.fill(1);
    view.repaint({ top: -5, left: 500, bottom: 99, right: 2000 });
  });
  const colour = async (cell) => colourAt(page, await centre(page, cell, [1000, 1000]));
  const expected = [COLOURS.wall, COLOURS.floor].map(rgb);
  assert.deepEqual([await colour([50, 750]), await colour([500, 500])], expected);
  await page.evaluate(() => {
    view.zoom(1.01);
    view.show({ cursor: [900, 100], time: 5 });
  });
  assert.deepEqual([await colour([50, 750]), await colour([500, 500])], expected);
});

test("a new scene keeps the zoom if it has the same shape, and the player follows its route", async (context) => {
  const page = await openParts(context);
  const scales = await page.evaluate(() => {
    const [button, slider, clock] = ["button", "input", "output"].map((name) => document.querySelector(name));
    const player = new Player({ button, slider, clock }, view.scene, (time) => view.show({ time }));
    const map = { rows: 10, cols: 10, clock: "cost", depart: 100 };
    const fields = { cells: [41, 40], times: [100, 102], cost: 5, steps: 2, breaches: 0, exits: true };
    view.zoom(2);
    view.setScene(plain(10, 10));
    const kept = view.scale;
    view.setScene(plain(20, 20));
    const fitted = view.scale;
    view.setScene(plain(10, 10));
    view.setScene(plain(10, 10, { ...map, routes: [makeRoute(fields, map)] }));
    player.setScene(view.scene);
    return [kept, fitted];
  });
  assert.deepEqual(scales, [60, 15]);
  assert.equal(await page.textContent("output"), "time 105");
  assert.ok((await extentOf(page, COLOURS.route)).left < 4, "it leaves to the west");
});

test("one pointer's drag can be claimed, while two fingers and the right button pan", async (context) => {
  const page = await openParts(context, PHONE);
  const at = (cell) => centre(page, cell, [10, 10]);
  const taken = () => page.evaluate(() => calls.splice(0));
  const [first, second, third] = [await at([1, 1]), await at([1, 4]), await at([8, 8])];
  await touch(page, [[first], [second]]);
  assert.deepEqual(await taken(), ["begin 1,1", "move 1,4", "end"]);
  await touch(page, [[first], [first, second], [first, third]]);
  assert.deepEqual(await taken(), ["begin 1,1", "cancel"]);

  const left = await page.evaluate(() => view.left);
  await page.mouse.move(150, 150);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(130, 150);
  await page.mouse.up({ button: "right" });
  assert.deepEqual([await taken(), await page.evaluate(() => view.left)], [[], left - 20]);
});
