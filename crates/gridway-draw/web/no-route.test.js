// What the page shows and says when there is no route.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PADDING_FOR_EXITS } from "./camera.js";
import { BANDS, COLOURS } from "./colours.js";
import { centre, colourAt, extentOf, rgb } from "./tests/browser.js";
import { example, folder, open, redraw } from "./tests/replay.js";

const CORRIDOR = "S.....G\n###.###\n###F###\n";

test("a margin that closes the way is named with both times, and shown until the fire has come", async (context) => {
  const page = await open(context, "route", "map.txt", example("office-fire.txt"), ["--margin", "14"]);
  const at = (cell) => centre(page, cell, [13, 31], PADDING_FOR_EXITS);
  const colour = async (cell) => colourAt(page, await at(cell));
  assert.match(
    await page.textContent("#reasons"),
    /row 5, col 21 at time 7, and the fire gets there at 21\. With a margin of 14 that is too late.*without the margin: 19 steps/,
  );
  assert.equal(await page.textContent("#clock"), "time 21");
  assert.deepEqual(await colour([5, 20.7]), rgb(COLOURS.stranded));
  assert.ok(
    (await extentOf(page, COLOURS.ink)).bottom > (await at([12.5, 17])).y,
    "the attempt leaves the map",
  );

  assert.deepEqual(await colour([5.35, 18]), rgb(COLOURS.overrun));
  const swatch = page.locator("#legend li", { hasText: "reached before the fire" }).locator("span");
  assert.equal(
    await swatch.evaluate((sample) => sample.style.background),
    `rgb(${rgb(COLOURS.overrun).join(", ")})`,
  );

  // The fire gets to this cell at 20.
  const seen = [];
  for (const time of ["5", "6", "19", "20"]) {
    await page.locator("#time").fill(time);
    seen.push(await colour([5, 22]));
  }
  assert.deepEqual(seen, [COLOURS.floor, COLOURS.margin, COLOURS.margin, BANDS[3]].map(rgb));
});

test("under the clock of costs it runs until the way has closed, however small or large a unit is", async (context) => {
  const flags = (unit) =>
    ["--clock", "cost", "--base-cost", unit, "--fire-pace", 4 * unit, "--margin", 5 * unit].map(String);
  const page = await open(context, "route", "map.txt", CORRIDOR, flags(1000));
  assert.equal(await page.textContent("#clock"), "time 8000");
  assert.match(await page.textContent("#reasons"), /col 3 at time 3000, and the fire gets there at 8000/);
  await redraw(page, "route", "map.txt", CORRIDOR, flags(0.01));
  assert.equal(await page.textContent("#clock"), "time ≈ 0.08");
  assert.match(await page.textContent("#reasons"), /col 3 at time ≈ 0.03, and the fire gets there at ≈ 0.08/);
});

test("each cause is told where it closes the way", async (context) => {
  writeFileSync(join(folder, "ways.csv"), "15,15,12,15,15\n");
  writeFileSync(join(folder, "heights.csv"), "0,0,0,9,9\n");
  writeFileSync(join(folder, "mask.txt"), "..#..\n");
  const [line, door] = ["S...G\n", "...#...\n.S...G.\n...#...\n"];
  const cases = [
    [
      CORRIDOR,
      "",
      /col 3 at time 3, and the fire gets there at 2\.The dashed .* without the hazard: 6 steps/,
    ],
    [
      CORRIDOR,
      "--fire-pace 2 --depart 1",
      /col 3 at time 4, and the fire gets there at 4\. A tie goes to the fire/,
    ],
    [
      CORRIDOR,
      "--depart 9",
      /start at row 0, col 0 is not safe: the traveller leaves at time 9, .* there at 5/,
    ],
    [
      line,
      "--closed 0,3@2:inf",
      /col 3 at time 3, and it is closed from 2 on\. Waiting .* without the closures/,
    ],
    [
      "S#.#G\n",
      "--breaches 1",
      /col 3 is a wall, and the budget has no breach left.* with 2 breaches: 4 steps/,
    ],
    ["S..#\n", "--to 0,3", /^The goal at row 0, col 3 is a wall.* with 1 breach/],
    ["S.X.G\n", "", /^The traveller can get to 2 cells\. Blocked cells/],
    [line, "--directions ways.csv", /col 2 can only be left to the north or west/],
    [line, "--elevation heights.csv --max-climb 1", /col 3 is beyond a slope that is too steep/],
    [line, "--keep-out mask.txt", /col 2 is in the keep-out mask.* without the keep-out mask: 4 steps/],
    [line, "--avoid 0,2", /col 2 is to be avoided/],
    [door, "--clearance 0.6", /row 1, col 3 is too near an obstacle/],
    [door, "--body 2", /row 1, col 2 has no room for the body/],
    [
      CORRIDOR,
      "--no-explain",
      /^The traveller can get to 3 cells\. The crossed cells beyond them are unsafe/,
    ],
  ];
  const page = await open(context, "route", "map.txt", line, []);
  assert.ok(await page.locator("#why").isHidden());
  for (const [map, flags, words] of cases) {
    await redraw(page, "route", "map.txt", map, flags.split(" ").filter(Boolean));
    assert.match(await page.textContent("#reasons"), words);
  }
});
