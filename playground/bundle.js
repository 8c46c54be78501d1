// Puts the playground together in dist/, from its sources and the two WebAssembly modules.
import { copyFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
const entryPoints = ["main.js", "search-worker.js", "reader-worker.js", "style.css"].map(
  (name) => `src/${name}`,
);
await build({
  absWorkingDir: process.cwd(),
  entryPoints,
  outdir: "dist",
  bundle: true,
  format: "esm",
  minify: true,
  logLevel: "warning",
});
copyFileSync("src/index.html", "dist/index.html");
copyFileSync("../js/dist/gridway.wasm", "dist/gridway.wasm");
copyFileSync("wasm/readers_bg.wasm", "dist/readers.wasm");
