// Painting, dragging and the rules, by mouse, touch and keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COLOURS } from "../../crates/gridway-draw/web/colours.js";
import {
  centre,
  colourAt,
  launch,
  PHONE,
  rgb,
  touch,
  values,
  visit,
} from "../../crates/gridway-draw/web/tests/browser.js";
import { ADDRESS, paste, shared, verdict } from "./site.js";

const browser = await launch();
const WIDE = { viewport: { width: 1366, height: 800 } };
const SHAPE = [5, 7];
const HALL = ".......\n.......\nS.....G\n.......\n.......\n";
const route = (cost, steps = cost, breaches = "0 breaches") =>
  `Route: cost ${cost}, ${steps} steps, ${breaches}`;

async function hall(context, device = WIDE) {
  const page = await visit(context, browser, ADDRESS, device);
  assert.equal(await paste(page, HALL), route(6));
  return page;
}

async function drag(page, tool, ...cells) {
  await page.check(`[value=${tool}]`);
  const box = await page.locator("#map").boundingBox();
  for (const [index, cell] of cells.entries()) {
    const { x, y } = await centre(page, cell, SHAPE);
    await page.mouse.move(box.x + x, box.y + y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
  return verdict(page);
}

async function mapOf(page) {
  return (await shared(page, "command")).split("\n").slice(-7, -2).join(" ");
}

test("the gallery begins with the three founding problems, and each example shows its point", async (context) => {
  const page = await visit(context, browser, ADDRESS, WIDE);
  const expected = [
    [/4179/, /^Route.* 35 steps/, /slack/],
    [/2206/, /1 breach$/, /Trade-offs/],
    [/1584/, /^Route: cost 108/, /blocked/],
    [/marsh/, /1 breach$/, /Trade-offs/],
    [/arrow/, /^Route: cost 36, 28 steps/, /one-way/],
    [/burns out/, /^Route: cost 20, 29 steps/, /wait/],
    [/before the fire/, /^No route: the margin/, /too late/],
    [/1000 x 1000/, /^Route/, /slack/],
  ];
  assert.equal(await page.locator("#gallery button").count(), expected.length);
  for (const [index, [story, answer, panel]] of expected.entries()) {
    if (index) await page.locator("#gallery button").nth(index).click();
    // The last one's trade-offs take seconds.
    await page.waitForFunction(() => document.getElementById("verdict").textContent);
    if (index < expected.length - 1) await verdict(page);
    assert.match(await page.textContent("#verdict"), answer);
    assert.match(await page.textContent("#story"), story);
    assert.match(await page.innerText("#answers"), new RegExp(panel, "i"));
  }
});

test("each tool paints, the route follows, and all can be undone and redone", async (context) => {
  const page = await hall(context);
  assert.equal(await drag(page, "wall", [0, 3], [3, 3]), route(10));
  assert.deepEqual(await colourAt(page, await centre(page, [1, 3], SHAPE)), rgb(COLOURS.wall));
  await page.check("[value=cost]");
  await page.fill("#brush-cost", "7");
  assert.equal(await drag(page, "cost", [4, 3]), route(16, 10));
  assert.match(await drag(page, "way", [4, 2], [4, 1]), /^No route: one-way cells/);
  assert.equal(await drag(page, "floor", [1, 3]), route(8));
  assert.match(await drag(page, "fire", [0, 4]), /^No route: the fire/);
  assert.match(await drag(page, "blocked", [0, 6]), /^No route: the fire/);
  assert.equal(await mapOf(page), "...#F.X ....... ...#... ...#... .<<7...");
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  assert.equal(await verdict(page), route(16, 10));
  await page.click("#redo");
  assert.equal(await mapOf(page), "...#... ...#... ...#... ...#... .<<7...");
  assert.equal(await drag(page, "wall", [2, 3]), route(6));
  assert.ok(await page.isDisabled("#redo"));
});

test("a slanting wall has no gap, and a wide brush spares the start", async (context) => {
  const page = await hall(context);
  await page.selectOption("[name=moves]", "8");
  await page.selectOption("[name=corners]", "always");
  assert.match(await drag(page, "wall", [0, 1], [4, 5]), /^No route: walls/);
  await page.click("#undo");
  await page.fill("#brush-size", "3");
  await drag(page, "wall", [1, 1]);
  assert.equal(await mapOf(page), "###.... ###.... .##.... ....... .......");
});

test("the ends are dragged with any tool, and the start stops short of a wall", async (context) => {
  const page = await hall(context);
  assert.equal(await drag(page, "fire", [2, 6], [0, 5], [0, 3]), route(5));
  await drag(page, "wall", [4, 3]);
  assert.equal(await drag(page, "wall", [2, 0], [3, 3], [4, 3]), route(3));
  assert.equal(await drag(page, "goal", [3, 5]), route(2));
  await page.click("#undo");
  assert.equal(await verdict(page), route(3));
});

test("undoing in the middle of a drag ends it, and an answer never outlives its map", async (context) => {
  const page = await hall(context);
  await paste(page, HALL.replaceAll(".......", "S......"));
  const [box, { x, y }] = [await page.locator("#map").boundingBox(), await centre(page, [4, 0], SHAPE)];
  await page.mouse.move(box.x + x, box.y + y);
  await page.mouse.down();
  await page.keyboard.press("Control+z");
  await page.mouse.move(box.x + x + 200, box.y + y);
  await page.mouse.up();
  assert.equal(await verdict(page), route(6));
  assert.equal((await shared(page, "command")).match(/--from/g).length, 1);
  const undone = () => {
    document.getElementById("undo").click();
    return document.getElementById("verdict").textContent;
  };
  assert.equal(await page.evaluate(undone), "");
});

test("the rules are controls, and the trade-offs and the race follow", async (context) => {
  const page = await hall(context);
  await drag(page, "wall", [0, 3], [3, 3]);
  await page.fill("[name=breaches]", "1");
  assert.equal(await verdict(page), route(6, 6, "1 breach"));
  await page.getByRole("radio", { name: "cost 10, steps 10, breaches 0" }).click();
  assert.deepEqual([await verdict(page), await page.textContent("#clock")], [route(10), "time 10"]);
  await page.fill("[name=firePace]", "2.5");
  await drag(page, "fire", [0, 6]);
  assert.match(await verdict(page), /^No route: the fire/);
  await page.check("[name=shelter]");
  await page.fill("[name=firePace]", "4");
  assert.deepEqual(
    [await verdict(page), (await values(page, "route")).at(-1)],
    [route(6, 6, "1 breach"), "7"],
  );
  await page.hover("#map", { position: await centre(page, [2, 0], SHAPE) });
  assert.equal((await values(page, "cell")).at(-1), "11");
  await page.fill("[name=firePace]", "0");
  assert.match(await verdict(page), /pace must be/i);
  await page.fill("[name=body]", "1.5");
  assert.equal(await page.getAttribute("[name=body]", "aria-invalid"), "true");
  await page.click("#undo");
  await page.check("#exits");
  assert.equal(await verdict(page), "Route: cost 1, 1 step, 0 breaches");
});

test("the keyboard alone paints and moves an end", async (context) => {
  const page = await hall(context);
  await page.focus("#map");
  const press = async (keys) => {
    for (const key of keys.split(" "))
      await page.keyboard.press(key.length > 1 && key !== "Enter" ? `Arrow${key}` : key);
    return verdict(page);
  };
  assert.equal(await press("Right Enter Up Enter"), route(7));
  assert.equal(await press("Right Up Enter Down Down Enter"), route(9));
  assert.equal(await press("3 Down Enter Enter"), route(11));
  assert.equal(await mapOf(page), ".#..... .#..... .#..... .5..... .......");
});

test("on a phone one finger paints, two zoom, and the answer is in sight with the map", async (context) => {
  const page = await hall(context, PHONE);
  const at = (cell) => centre(page, cell, SHAPE);
  await touch(page, [[await at([0, 3])], [await at([3, 3])]]);
  assert.equal(await verdict(page), route(10));
  const [left, right] = [await at([4, 2]), await at([4, 4])];
  await touch(page, [[left], [left, right], [await at([4, 0]), await at([4, 6])]]);
  assert.equal(await verdict(page), route(10));
  assert.equal(await mapOf(page), "...#... ...#... ...#... ...#... .......");
  assert.deepEqual(await colourAt(page, await at([0.5, 3.9])), rgb(COLOURS.wall));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  for (const part of ["#map", "#verdict", "#tools", "#route"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, part);
  }
});

test("a search that would take minutes leaves the page alive, and gives way to the next", async (context) => {
  const page = await visit(context, browser, `${ADDRESS}#million`, WIDE);
  await page.waitForFunction(() => document.getElementById("verdict").textContent);
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await page.selectOption("[name=moves]", "16");
  for (const [name, value] of Object.entries({ turnCost: "3", breaches: "200", breachCost: "0.37" })) {
    await page.fill(`[name=${name}]`, value);
  }
  await page.click("#play");
  await page.waitForFunction(() => /^time [1-9]/.test(document.getElementById("clock").textContent));
  assert.equal(await page.getAttribute("#status", "aria-busy"), "true");
  await page.locator("#gallery button").nth(1).click();
  assert.match(await verdict(page), /84 steps, 1 breach$/);
  assert.ok(workers.length > 0, "no search was stopped");
});
