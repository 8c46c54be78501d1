// What holds of the package as a whole.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Grid, PROJECT, ROOT, TARBALL } from "./installed.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const node = (script, ...flags) =>
  execFileSync("node", [...flags, "--input-type=module", "--eval", script], {
    cwd: PROJECT,
    encoding: "utf8",
  });

test("the tarball is under 400 KB, and has the workspace's version", () => {
  assert.ok(statSync(TARBALL).size < 400_000, `${statSync(TARBALL).size} bytes`);
  assert.equal(
    JSON.parse(read("js/package.json")).version,
    read("Cargo.toml").match(/^version = "(.*)"/m)[1],
  );
});

test("the rules are Python's in camel case, in the types and in the code", () => {
  const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name).sort();
  const python = read("python/gridway/_rules.py").match(/class Rules\(.*?\n\n\n/s)[0];
  const expected = namesIn(
    python.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    /^ {4}(\w+):/gm,
  );
  const typed = read("js/src/index.d.ts").match(/interface AllRules.*?\n}/s)[0];
  assert.deepEqual(namesIn(typed, /^ {2}(\w+):/gm), expected);
  assert.throws(
    () => new Grid({ shape: [1, 1] }).route([0, 0], [0, 0], { unknown: 1 }),
    ({ message }) => !assert.deepEqual(message.split("choose from ")[1].split(", ").sort(), expected),
  );
});

test("the types take right programs and refuse wrong ones", () => {
  copyFileSync(join(ROOT, "js/test/typed.ts"), join(PROJECT, "typed.ts"));
  const options = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
  writeFileSync(join(PROJECT, "tsconfig.json"), JSON.stringify({ compilerOptions: options }));
  const ran = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: PROJECT, encoding: "utf8" });
  assert.equal(ran.status, 0, ran.stdout);
});

test("a dropped grid frees its memory", () => {
  const script = `
    import { Grid } from "gridway";
    const cost = Float64Array.from({ length: 1e6 }, (_, at) => 1 + (at % 7) / 10);
    for (let round = 0; round < 60; round++) {
      new Grid({ cost, shape: [1000, 1000] }).route([0, 0], [9, 9]);
      gc();
      await new Promise((resolve) => setTimeout(resolve));
    }
    console.log(process.memoryUsage().external);`;
  // The grids take 8 MB each.
  assert.ok(Number(node(script, "--expose-gc")) < 100e6);
});

test("running out of memory throws, and leaves the module usable", () => {
  const script = `
    import { Grid } from "gridway";
    const [grid, held, messages] = [new Grid({ shape: [1500, 1500] }), [], new Set()];
    for (const side of [2000, 300, 40, 1]) {
      try {
        for (;;) held.push(new Grid({ shape: [side, side] }));
      } catch (error) {
        messages.add(error.message);
      }
    }
    try {
      grid.route([0, 0], [1499, 1499]);
    } catch (error) {
      messages.add(error.message);
    }
    for (const other of held) other.free();
    grid.setKind([0, 1], "wall");
    console.log(JSON.stringify([grid.route([0, 0], [0, 2]).cost, ...messages]));`;
  const [cost, ...messages] = JSON.parse(node(script, "--wasm-max-mem-pages=500"));
  assert.equal(cost, 4);
  assert.ok(
    messages.some((message) => /engine stopped/.test(message)),
    "nothing trapped",
  );
  for (const message of messages) assert.match(message, /memory/);
});

for (const page of ["README.md", "docs/javascript.md", "js/README.md"]) {
  test(`the code in ${page} prints what its comments say`, () => {
    const code = [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, block]) => block).join("");
    const said = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, comment]) => comment);
    const json =
      "const log = console.log; console.log = (...all) => log(all.map((x) => JSON.stringify(x)).join(' '));";
    assert.ok(said.length > 0);
    assert.deepEqual(node(`${json}\n${code}`).trim().split("\n"), said);
  });
}
