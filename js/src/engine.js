// Loads the WebAssembly module. `scripts/build-js` writes its glue into ../wasm, and puts it beside the bundle.
import start from "../wasm/gridway.js";

export { Grid as NativeGrid, keywords, Searcher, Setting } from "../wasm/gridway.js";

const url = new URL("./gridway.wasm", import.meta.url);
// Node cannot fetch a file, and an import of its modules would trouble bundlers for the web.
const files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs");
await start({ module_or_path: files ? files.readFileSync(url) : url });
