// Pan, zoom and the controls of the replay page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COLOURS } from "./colours.js";
import { centre, extentOf, PHONE, touch } from "./tests/browser.js";
import { open } from "./tests/replay.js";

// Its one wall is in the middle.
const FIELD = "S........\n.........\n....#....\n.........\n........G\n";

const middleOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];
const widthOf = ({ left, right }) => right - left;

function assertNear(actual, expected) {
  assert.ok(
    actual.every((value, at) => Math.abs(value - expected[at]) <= 2),
    `${actual} is not near ${expected}`,
  );
}

test("on a phone the map fills its canvas, a swipe leaves it in sight, and a pinch zooms", async (context) => {
  const page = await open(context, "route", "map.txt", FIELD, [], PHONE);
  const { width, height } = await page.locator("#map").boundingBox();
  const [fitted, wall] = [await extentOf(page), await extentOf(page, COLOURS.wall)];
  assert.ok(fitted.count > 0.75 * width * height);
  const swipe = [[{ x: 380, y: height - 10 }], [{ x: 200, y: 50 }], [{ x: 5, y: -40 }]];
  await touch(page, swipe);
  assertNear(middleOf(await extentOf(page, COLOURS.wall)), middleOf(wall));

  const apart = (half) => [-half, half].map((aside) => ({ x: width / 2 + aside, y: height / 2 }));
  await touch(page, [apart(40), apart(60), apart(80)]);
  assertNear([widthOf(await extentOf(page, COLOURS.wall))], [2 * widthOf(wall)]);
  for (let count = 0; count < 3; count++) await touch(page, swipe);
  assert.ok((await extentOf(page)).count > 0.5 * width * height);
});

test("+ zooms about the middle wherever the pointer has been, and a resize keeps the zoom", async (context) => {
  const page = await open(context, "route", "map.txt", FIELD, []);
  const fitted = await extentOf(page, COLOURS.wall);
  await page.hover("#map", { position: await centre(page, [4, 7], [5, 9]) });
  await page.click("#in");
  const zoomed = await extentOf(page, COLOURS.wall);
  assertNear([...middleOf(zoomed), widthOf(zoomed)], [...middleOf(fitted), 1.5 * widthOf(fitted)]);

  await page.setViewportSize({ width: 900, height: 700 });
  const resized = await extentOf(page, COLOURS.wall);
  assertNear([middleOf(resized)[0], widthOf(resized)], [middleOf(zoomed)[0] - 50, widthOf(zoomed)]);
  await page.click("#fit");
  await page.setViewportSize({ width: 1000, height: 700 });
  assert.deepEqual(await extentOf(page, COLOURS.wall), fitted);
});

test("Play shows its focus, and the controls stay put as the clock runs", async (context) => {
  const flags = ["--moves", "8", "--clock", "cost", "--base-cost", "0.0001"];
  const page = await open(context, "route", "map.txt", FIELD, flags);
  const { x, y } = await page.locator("#play").boundingBox();
  const beside = () => page.screenshot({ clip: { x: x - 6, y: y + 10, width: 6, height: 10 } });
  const before = await beside();
  for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
  assert.notDeepEqual(await beside(), before);

  const places = new Set();
  for (const key of ["Tab", "Home", "ArrowRight", "ArrowRight", "End"]) {
    await page.keyboard.press(key);
    places.add(JSON.stringify(await page.locator("#time").boundingBox()));
    assert.ok(await page.locator("#clock").evaluate((clock) => clock.scrollHeight <= 20), "it fits one line");
  }
  assert.equal(places.size, 1);
});
