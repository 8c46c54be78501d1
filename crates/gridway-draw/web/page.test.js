// Drives pages that the command has drawn: what they show of each rule.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { COLOURS } from "./colours.js";
import { centre, colourAt, rgb, values } from "./tests/browser.js";
import { folder, open } from "./tests/replay.js";

const MAP = "S.#.G\n..#..\n.3...\n#####\nF....\n";

test("scrubbing moves the fire and the traveller, and hovering shows the engine's numbers", async (context) => {
  const page = await open(context, "route", "map.txt", MAP, ["--fire", "2,0@9"]);
  const cell = await centre(page, [4, 3], [5, 5]);
  await page.locator("#time").fill("2");
  assert.equal(await page.textContent("#clock"), "time 2");
  assert.deepEqual(await colourAt(page, cell), [248, 247, 243]);
  await page.locator("#time").fill("3");
  assert.deepEqual(await colourAt(page, cell), [240, 134, 48]);
  assert.deepEqual(await colourAt(page, await centre(page, [2, 1], [5, 5])), [0, 114, 178]);
  await page.hover("#map", { position: await centre(page, [2, 1], [5, 5]) });
  assert.deepEqual(await values(page, "cell"), ["row 2, col 1", "floor", "3", "10", "10"]);
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("clock").textContent === "time 8");
});

test("cells that are off limits, waypoints and the gap to the goal are shown", async (context) => {
  const flags = ["--avoid", "0,3,2,3", "--nearest", "--waypoints", "--body", "2"];
  const page = await open(context, "route", "map.txt", "S......\n.....G.\n.......\n", flags);
  await page.hover("#map", { position: await centre(page, [2, 3], [3, 7]) });
  assert.deepEqual(await values(page, "cell"), ["row 2, col 3", "off limits", "none"]);
  assert.deepEqual(await values(page, "route"), ["2", "2", "0", "4"]);
  assert.match(await page.textContent("#legend"), /waypoint.*body.*off limits/);
});

test("a trade-off can be picked by pointer and by keyboard", async (context) => {
  const page = await open(context, "tradeoffs", "map.txt", MAP, ["--breaches", "1"]);
  const wall = await centre(page, [0, 2], [5, 5]);
  assert.deepEqual(
    [await values(page, "route"), await colourAt(page, wall)],
    [
      ["4", "4", "1"],
      [204, 121, 167],
    ],
  );
  await page.locator("#tradeoffs [role=radio]").nth(1).click();
  assert.deepEqual(
    [await values(page, "route"), await colourAt(page, wall)],
    [
      ["10", "8", "0"],
      [58, 61, 70],
    ],
  );
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await values(page, "route"), ["4", "4", "1"]);
});

test("knight's moves are drawn on their cells, on a clock that begins at the departure", async (context) => {
  const flags = ["--moves", "16", "--depart", "100", "--fire", "2,0@101"];
  const page = await open(context, "route", "map.txt", "S....\n.....\n....G\n", flags);
  const [middle, source] = [await centre(page, [1, 2], [3, 5]), await centre(page, [2.4, 0.4], [3, 5])];
  assert.equal(await page.textContent("#clock"), "time 102");
  assert.deepEqual(await colourAt(page, middle), [0, 114, 178]);
  assert.deepEqual(await colourAt(page, source), [224, 100, 30]);
  await page.locator("#time").fill("0");
  assert.equal(await page.textContent("#clock"), "time 100");
  assert.deepEqual(await colourAt(page, source), [248, 247, 243]);
});

test("the relief is shaded, and pointing at a start picks its route", async (context) => {
  writeFileSync(join(folder, "heights.csv"), "0,0,0,0,0,0\n0,0,0,0,0,0\n0,0,0,0,0,0\n9,6,3,0,0,0\n");
  const flags = ["--each-start", "--elevation", "heights.csv"];
  const page = await open(context, "route", "map.txt", "SG..S#\n....#S\n.....#\n......\n", flags);
  const at = (cell) => centre(page, cell, [4, 6]);
  assert.deepEqual(await values(page, "route"), ["1", "1", "0"]);
  assert.deepEqual(await colourAt(page, await at([0, 3])), [0, 114, 178]);
  assert.deepEqual(await colourAt(page, await at([1, 5])), [200, 20, 60]);
  assert.ok((await colourAt(page, await at([3, 3])))[0] < (await colourAt(page, await at([3, 5])))[0] - 10);
  await page.hover("#map", { position: await at([0, 4]) });
  assert.deepEqual(await values(page, "route"), ["3", "3", "0"]);
  await page.hover("#map", { position: await at([3, 1]) });
  assert.deepEqual(await values(page, "cell"), ["row 3, col 1", "floor", "1", "6"]);
  assert.ok(await page.locator("#tradeoffs").isHidden());
});

test("at phone width the keyboard moves the cursor and zooms, and names stay text", async (context) => {
  const name = `<img src=x onerror=alert(1)><!--<script>"data": null.txt`;
  const page = await open(context, "route", name, "S.#G\nF.#.\n", [], {
    viewport: { width: 360, height: 640 },
  });
  assert.deepEqual([await page.title(), await page.textContent("h1")], [name, name]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  assert.deepEqual((await values(page, "cell")).slice(0, 2), ["row 0, col 2", "wall"]);
  const beside = await centre(page, [0, 2.7], [2, 4]);
  assert.deepEqual(await colourAt(page, { ...beside, y: beside.y + 30 }), [248, 247, 243]);
  await page.keyboard.press("+");
  assert.deepEqual(await colourAt(page, { ...beside, y: beside.y + 30 }), [58, 61, 70]);
});

const CLOSED = [136, 34, 85];
const WAIT = [240, 228, 66];

test("closures come and go, and a long wait takes few of the slider's steps", async (context) => {
  const flags = ["--closed", "0,2@0:1000000000", "--closed", "2,0@2:3", "--period", "2000000000"];
  const page = await open(context, "route", "map.txt", "S...G\n#####\n.....\n", flags);
  const colour = async (cell) => colourAt(page, await centre(page, cell, [3, 5]));
  assert.equal(await page.getAttribute("#time", "max"), "22");
  await page.locator("#time").fill("2");
  assert.equal(await page.textContent("#clock"), "time 2, waiting");
  assert.deepEqual(
    [await colour([2.3, 0]), await colour([0.22, 2]), await colour([0, 1])],
    [CLOSED, CLOSED, WAIT],
  );
  await page.locator("#time").fill("21");
  assert.equal(await page.textContent("#clock"), "time 1000000001");
  assert.notDeepEqual(await colour([0.22, 2]), CLOSED);
  assert.deepEqual([await colour([0.15, 3]), await colour([0, 4])], [[0, 114, 178], rgb(COLOURS.goal)]);
  await page.hover("#map", { position: await centre(page, [2, 0], [3, 5]) });
  assert.equal((await values(page, "cell")).at(-1), "from 2 to 3, every 2000000000");
  assert.match(await page.textContent("#legend"), /closes every.*closed now.*wait/);
});

test("a hazard leaves again, and one-way cells have arrows", async (context) => {
  writeFileSync(join(folder, "ways.csv"), "15,15,15,15,15\n15,15,15,15,15\n15,15,15,15,4\n");
  const flags = ["--hazard-duration", "2", "--directions", "ways.csv"];
  const page = await open(context, "route", "map.txt", "S...G\n#####\nF..#.\n", flags);
  const [burnt, oneWay] = [await centre(page, [2, 1], [3, 5]), await centre(page, [2, 4], [3, 5])];
  const isFloor = [];
  for (const time of ["0", "1", "2", "3"]) {
    await page.locator("#time").fill(time);
    isFloor.push(String(await colourAt(page, burnt)) === "248,247,243");
  }
  assert.deepEqual(isFloor, [true, false, false, true]);
  assert.ok((await colourAt(page, oneWay))[0] < 128);
  await page.hover("#map", { position: oneWay });
  assert.equal((await values(page, "cell")).at(-1), "west");
  await page.hover("#map", { position: burnt });
  assert.deepEqual((await values(page, "cell")).slice(3), ["1", "3"]);
});

test("storeys lie side by side, or one under another on a phone, and positions name them", async (context) => {
  writeFileSync(join(folder, "upper.txt"), "S...\n....\n");
  const flags = ["--storey", "upper.txt", "--stairs", "1,0,3,0,0,3:2"];
  const layouts = [
    [{ width: 1000, height: 700 }, [2, 9], [0, 8], [1, 4]],
    [{ width: 360, height: 900 }, [5, 4], [3, 3], [2, 2]],
  ];
  for (const [viewport, shape, stairs, between] of layouts) {
    const page = await open(context, "route", "map.txt", "G...\n....\n", flags, { viewport });
    const at = async (cell) => {
      const { x, y } = await centre(page, cell, shape);
      return { x, y: y + 10 };
    };
    assert.deepEqual(await colourAt(page, await at(between)), [0, 0, 0]);
    assert.deepEqual(await colourAt(page, await at([stairs[0] + 0.1, stairs[1] + 0.1])), [51, 34, 136]);
    assert.deepEqual(await colourAt(page, await at([0, 1])), [0, 114, 178]);
    await page.hover("#map", { position: await at(stairs) });
    const facts = ["storey 1, row 0, col 3", "floor", "1", "to storey 0, row 0, col 3, cost 2"];
    assert.deepEqual(await values(page, "cell"), facts);
    for (const key of ["Tab", "PageDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal((await values(page, "cell"))[0], "storey 0, row 1, col 3");
    assert.doesNotMatch(await page.textContent("#legend"), /blocked/);
  }
});

test("a million cells of noise stay under 5 MB", async (context) => {
  let seed = 1;
  const noise = () => {
    seed = (seed * 48271) % 2147483647;
    return (1 + seed / 268435456).toFixed(7);
  };
  const costs = Array.from({ length: 1000 }, () => Array.from({ length: 1000 }, noise).join()).join("\n");
  const page = await open(context, "route", "noise.csv", costs, [
    "--fire",
    "999,0",
    "--fire-pace",
    "9.1",
    "--clock",
    "cost",
  ]);
  assert.ok(statSync(new URL(page.url())).size < 5e6);
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  assert.match((await values(page, "cell"))[2], /^≈ 1(\.000\d*)?$/);
});
