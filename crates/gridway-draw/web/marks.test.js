// The marks, the numbers and the trade-offs can be read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PADDING_FOR_EXITS } from "./camera.js";
import { COLOURS } from "./colours.js";
import { centre, colourAt, extentOf, PHONE, rgb, values } from "./tests/browser.js";
import { open, redraw } from "./tests/replay.js";

test("a goal, the breach into it and the traveller all show at the end", async (context) => {
  const page = await open(context, "route", "map.txt", "S..#.\n", ["--to", "0,3", "--breaches", "1"]);
  const { x, y } = await centre(page, [0, 3], [1, 5]);
  assert.deepEqual(await colourAt(page, { x, y }), rgb(COLOURS.goal));
  assert.deepEqual(await colourAt(page, { x, y: y + 30 }), rgb(COLOURS.breach));
  assert.deepEqual(await colourAt(page, { x: x + 26, y: y - 26 }), rgb(COLOURS.route));
});

test("an escape takes its last step, off the map, under either clock", async (context) => {
  const map = "#####\n#S..3\n#####\n";
  const page = await open(context, "route", "map.txt", map, []);
  const edge = (await centre(page, [1, 4.5], [3, 5], PADDING_FOR_EXITS)).x;
  assert.equal(await page.textContent("#clock"), "time 4");
  assert.ok((await extentOf(page, COLOURS.route)).right > edge + 20);
  assert.match(await page.textContent("#legend"), /exit/);
  await page.locator("#time").fill("3");
  assert.ok((await extentOf(page, COLOURS.route)).right < edge);
  await redraw(page, "route", "map.txt", map, ["--clock", "cost"]);
  assert.equal(await page.textContent("#clock"), "time 8");
});

test("rounded totals have their sign, and the terms say what they mean", async (context) => {
  const page = await open(context, "route", "map.txt", "S..F\n.G..\n", ["--moves", "8"]);
  assert.deepEqual(await values(page, "route"), ["≈ 1.41421", "1", "0", "2"]);
  assert.match(await page.textContent("#route"), /slack2The traveller's least lead over the fire/);
  assert.match(await page.textContent("#cell"), /fire arrives.*leave by.*too late/);
  // These costs sum to 0.30000000000000004.
  await redraw(page, "route", "map.txt", "S..G\n", ["--base-cost", "0.1"]);
  assert.equal((await values(page, "route"))[0], "0.3");
});

/** A map of 30 x 40 cells with walls and costs all over. */
function roughMap() {
  let seed = 7;
  const symbol = () => {
    seed = (seed * 48271) % 2147483647;
    return "######.......23456789"[seed % 21];
  };
  const text = Array.from({ length: 30 }, () => Array.from({ length: 40 }, symbol).join("")).join("\n");
  return `S${text.slice(1, -1)}G\n`;
}

test("on a phone, many trade-offs lie apart in the plot, and are in sight with their list and the map", async (context) => {
  const page = await open(context, "tradeoffs", "map.txt", roughMap(), ["--breaches", "12"], PHONE);
  const rows = page.getByRole("radio");
  const points = await page
    .locator("#tradeoffs .point")
    .evaluateAll((all) =>
      all.map(({ cx, cy, r }) => ({ x: cx.baseVal.value, y: cy.baseVal.value, radius: r.baseVal.value })),
    );
  assert.ok(points.length >= 20, String(points.length));
  assert.equal(await rows.count(), points.length);
  for (const [at, { x, y, radius }] of points.entries()) {
    assert.ok(points.slice(0, at).every((other) => Math.hypot(other.x - x, other.y - y) > radius));
  }
  for (const part of ["#map", "#tradeoffs svg", "#tradeoffs .choices", "#route"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, part);
  }

  const last = await page.locator("#tradeoffs .point").last().boundingBox();
  await page.touchscreen.tap(last.x + last.width / 2, last.y + last.height / 2);
  assert.equal(await rows.last().getAttribute("aria-checked"), "true");
  assert.deepEqual(await values(page, "route"), await rows.last().locator("span").allTextContents());
  const [row, list] = [await rows.last().boundingBox(), await page.locator(".choices").boundingBox()];
  assert.ok(row.y + row.height <= list.y + list.height, "the list has scrolled to it");
});

test("the plot's axes are the totals that vary", async (context) => {
  const page = await open(context, "tradeoffs", "map.txt", "S#G\n.#.\n...\n", ["--breaches", "1"]);
  assert.equal(await page.getAttribute("#tradeoffs svg", "aria-label"), "cost against breaches");
  await redraw(page, "tradeoffs", "map.txt", "S#G\n.#.\n...\n", ["--breaches", "1", "--base-cost", "0"]);
  assert.equal(await page.getAttribute("#tradeoffs svg", "aria-label"), "steps against breaches");
});
