// Opens pages that the command has drawn. GRIDWAY names the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, visit } from "./browser.js";

export const folder = mkdtempSync(join(tmpdir(), "gridway-page-"));
export const browser = await launch();
after(() => rmSync(folder, { recursive: true }));
let pages = 0;

export function example(name) {
  return readFileSync(new URL(`../../../../examples/${name}`, import.meta.url), "utf8");
}

/** @returns the address of a new page */
function draw(command, name, map, flags) {
  const file = `page-${++pages}.html`;
  writeFileSync(join(folder, name), map);
  const ran = spawnSync(process.env.GRIDWAY, [command, name, "--draw", file, ...flags], { cwd: folder });
  assert.ok(ran.status === 0 || ran.status === 1, String(ran.error ?? ran.stderr));
  return pathToFileURL(join(folder, file)).href;
}

export async function open(context, command, name, map, flags, device) {
  const page = await visit(context, browser, draw(command, name, map, flags), device);
  await page.waitForSelector("#legend li", { state: "attached" });
  return page;
}

/** Loads another drawing into an open page, which is quicker than opening one. */
export async function redraw(page, command, name, map, flags) {
  await page.goto(draw(command, name, map, flags));
  await page.waitForSelector("#legend li", { state: "attached" });
}
