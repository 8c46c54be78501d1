// Serves the files in dist/ to this machine alone, and opens them in a browser.
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import open from "open";

const servedir = fileURLToPath(new URL("dist", import.meta.url));
const { port } = await (await context({})).serve({ servedir, host: "127.0.0.1" });
const address = `http://127.0.0.1:${port}/`;
console.log(`The playground is at ${address} until Ctrl-C.`);
await open(address);
