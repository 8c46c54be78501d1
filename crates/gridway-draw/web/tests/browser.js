// What any test of a page with a map needs. CHROMIUM names the browser.
import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PADDING } from "../camera.js";

export const DESKTOP = { viewport: { width: 1000, height: 700 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** A browser that closes after the file's tests. */
export async function launch() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  after(() => browser.close());
  return browser;
}

/** Opens a page for one test, which fails if the page logs, throws or asks for anything from another origin. */
export async function visit(context, browser, url, device = DESKTOP) {
  const page = await browser.newPage(device);
  const faults = [];
  const isOwn = (other) => /^(file|data|blob):/.test(other) || new URL(other).origin === new URL(url).origin;
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  return page;
}

/** The values in a list of facts, without the notes on their meaning. */
export function values(page, id) {
  return page.locator(`#${id} dd:not(.meaning)`).allTextContents();
}

/** Where a cell's centre is on the canvas, while the whole map is in sight. */
export async function centre(page, [row, col], [rows, cols], padding = PADDING) {
  const { width, height } = await page.locator("#map").boundingBox();
  const scale = Math.min((width - 2 * padding) / cols, (height - 2 * padding) / rows);
  return { x: width / 2 + (col + 0.5 - cols / 2) * scale, y: height / 2 + (row + 0.5 - rows / 2) * scale };
}

/** Waits until what has been asked for is drawn. */
export function drawn(page) {
  return page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}

/** One of the page's colours as red, green and blue. */
export function rgb(hex) {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

/** The canvas's red, green and blue at a point, which are 0 off the map. */
export async function colourAt(page, point) {
  await drawn(page);
  return page.evaluate(({ x, y }) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = [x, y].map((along) => Math.round(along * devicePixelRatio));
    copy.drawImage(document.getElementById("map"), -left, -top);
    return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, point);
}

/** The box round the canvas's pixels of a colour, or round all that are drawn, with their count; null if there are none. */
export async function extentOf(page, hex = null) {
  await drawn(page);
  return page.evaluate((wanted) => {
    const map = document.getElementById("map");
    const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
    copy.drawImage(map, 0, 0);
    const { data } = copy.getImageData(0, 0, map.width, map.height);
    const box = { left: Infinity, top: Infinity, right: 0, bottom: 0, count: 0 };
    for (let pixel = 0; 4 * pixel < data.length; pixel++) {
      if (data[4 * pixel + 3] < 255 || wanted?.some((part, at) => data[4 * pixel + at] !== part)) continue;
      const [x, y] = [pixel % map.width, Math.floor(pixel / map.width)];
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
      [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + 1)];
      box.count++;
    }
    return box.count ? box : null;
  }, hex && rgb(hex));
}

/** Puts fingers on the canvas, moves them and lifts them. Each frame has an {x, y} for each finger that is down. */
export async function touch(page, frames) {
  const [box, session] = [await page.locator("#map").boundingBox(), await page.context().newCDPSession(page)];
  let down = 0;
  for (const fingers of frames) {
    const touchPoints = fingers.map(({ x, y }, id) => ({ x: box.x + x, y: box.y + y, id }));
    const type = fingers.length > down ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await drawn(page);
    down = fingers.length;
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}
