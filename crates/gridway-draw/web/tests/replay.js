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

export function example(name) {
  return readFileSync(new URL(`../../../../examples/${name}`, import.meta.url), "utf8");
}

export async function open(context, command, name, map, flags, device) {
  writeFileSync(join(folder, name), map);
  const ran = spawnSync(process.env.GRIDWAY, [command, name, "--draw", "page.html", ...flags], {
    cwd: folder,
  });
  assert.ok(ran.status === 0 || ran.status === 1, String(ran.error ?? ran.stderr));
  const page = await visit(context, browser, pathToFileURL(join(folder, "page.html")).href, device);
  await page.waitForSelector("#legend li");
  return page;
}
