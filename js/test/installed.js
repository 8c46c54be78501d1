// The package as its users get it: installed from the tarball, outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const { version } = JSON.parse(readFileSync(join(ROOT, "js/package.json"), "utf8"));
export const TARBALL = join(ROOT, `js/gridway-${version}.tgz`);
export const PROJECT = mkdtempSync(join(tmpdir(), "gridway-js-"));
after(() => rmSync(PROJECT, { recursive: true }));

writeFileSync(join(PROJECT, "package.json"), '{"type": "module"}');
writeFileSync(join(PROJECT, "entry.js"), 'export * from "gridway";');
execFileSync("npm", ["install", "--silent", "--offline", "--no-audit", TARBALL], { cwd: PROJECT });
export const { Building, Grid } = await import(pathToFileURL(join(PROJECT, "entry.js")));
