// Generated queries, with the answers of a naive solver.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Building, Grid, PROJECT, ROOT } from "./installed.js";

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const plain = (rows) => rows.map((row) => Array.from(row));

function problem(query) {
  const renamed = Object.entries(query).map(([name, value]) => [camelCase(name), value]);
  const { map, zone = [], cost, baseCost, elevation, from, to, ...rules } = Object.fromEntries(renamed);
  const marked = (symbol) => map.map((row) => Array.from(row, (each) => each === symbol));
  const zones = zone.map(([a, b, c, d, cost]) => [[a, b], [c, d], cost === "blocked" ? Infinity : cost]);
  const ends = [from, to].map((given, side) => {
    if (given === "edge" || given.every((end) => end.length === 2)) return given;
    rules[["startCost", "goalCost"][side]] = given.map((end) => end[2] ?? 0);
    return given.map((end) => end.slice(0, 2));
  });
  return [
    new Grid({ walls: marked("#"), blocked: marked("X"), zones, cost, baseCost, elevation }),
    ends,
    rules,
  ];
}

function assertNear(actual, expected, tolerance, line) {
  const [got, wanted] = [actual, expected].map((value) => [value].flat(2));
  assert.equal(got.length, wanted.length, line);
  for (const [at, written] of wanted.entries()) {
    const value = { inf: Infinity, "-inf": -Infinity }[written] ?? written;
    // Some totals over steep ground are vast.
    const allowance = tolerance && Math.max(tolerance, 1e-12 * Math.abs(value));
    const isNear = Number.isFinite(value) && Math.abs((got[at] ?? Number.NaN) - value) <= allowance;
    assert.ok(got[at] === value || isNear, `${got[at]}: ${line}`);
  }
}

// All but the first are recorded to nine decimals.
for (const [name, tolerance] of Object.entries({
  model: 0,
  ties: 1e-9,
  traveller: 1e-8,
  terrain: 1e-8,
  time: 1e-8,
})) {
  test(`the recorded queries of ${name}`, (context) => {
    context.mock.method(console, "warn", () => {});
    const lines = readFileSync(join(ROOT, `crates/gridway/tests/data/${name}.jsonl`), "utf8")
      .trim()
      .split("\n");
    assert.ok(lines.length >= 300);
    for (const line of lines) {
      const { query, expect } = JSON.parse(line);
      const [grid, ends, rules] = problem(query);
      const route = grid.route(...ends, rules);
      assert.equal(route !== null, expect.found, line);
      const answer = route ?? grid.explain(...ends, rules);
      for (const key of ["cost", "steps", "breaches", "reached", "without_hazard", "breaches_needed"]) {
        if (key in expect) assertNear(answer[camelCase(key)], expect[key], tolerance, line);
      }
      if (expect.tradeoffs) {
        const totals = grid
          .tradeoffs(...ends, rules)
          .map(({ cost, steps, breaches }) => [cost, steps, breaches]);
        assertNear(totals, expect.tradeoffs, tolerance, line);
      }
      for (const kind of ["from_start", "to_goal", "leave_by"].filter((kind) => kind in expect)) {
        assertNear(plain(grid.field(kind.replace("_", "-"), ...ends, rules)), expect[kind], 1e-8, line);
      }
      grid.free();
    }
  });
}

function command(...flags) {
  const ran = spawnSync(process.env.GRIDWAY, ["route", "--json", ...flags.join(" ").split(" ")], {
    cwd: PROJECT,
  });
  assert.equal(ran.status, 0, String(ran.stderr));
  return JSON.parse(ran.stdout);
}

test("a route is the command's JSON", () => {
  const row = new Grid({ walls: [[0, 0, 0, 1, 0, 1]] });
  writeFileSync(join(PROJECT, "row.txt"), "...#.#\n");
  const asked = [
    [[0, 0], [0, 4], { breaches: 1, fire: [0, 0, 2] }, "--to 0,4 --breaches 1 --fire 0,0@2"],
    [[0, 0], "edge", { waypoints: true }, "--to edge --waypoints"],
    [[0, 0], [0, 4], { nearest: true }, "--to 0,4 --nearest"],
    [[0, 0], [0, 5], { snap: 1, link: [0, 2, 0, 4, 3] }, "--to 0,5 --snap 1 --link 0,2,0,4:3"],
    [[0, 0], [0, 2], { closed: [0, 1, 0, 9] }, "--to 0,2 --closed 0,1@0:9"],
  ];
  for (const [start, goal, rules, flags] of asked) {
    assert.deepEqual(row.route(start, goal, rules), command("row.txt --from 0,0", flags));
  }
});

test("coordinates are the command's too", () => {
  const head = "ncols 3\nnrows 2\nxllcorner 100.1\nyllcorner 50\ncellsize 0.3\n";
  writeFileSync(join(PROJECT, "placed.asc"), `${head}2 9 2\n2 2 2\n`);
  const grid = new Grid({
    cost: [
      [2, 9, 2],
      [2, 2, 2],
    ],
    transform: [100.1, 0.3, 0, 50.6, 0, -0.3],
  });
  // The second point is on a corner of four cells.
  const [start, goal] = [grid.places({ x: 100.9, y: 50.5 }), grid.places({ x: 100.1, y: 50.3 })];
  const flags = "placed.asc --from-xy 100.9,50.5 --to-xy 100.1,50.3 --preset robot";
  assert.deepEqual(grid.route(start, goal, { preset: "robot" }), command(flags));
  assert.deepEqual(grid.route(start, start), command("placed.asc --from 0,2 --to 0,2"));
});

test("a building's route is the command's JSON", () => {
  writeFileSync(join(PROJECT, "ground.txt"), "....\n");
  writeFileSync(join(PROJECT, "upper.txt"), "..\n.#\n");
  const storeys = [
    new Grid({ shape: [1, 4] }),
    new Grid({
      walls: [
        [0, 0],
        [0, 1],
      ],
    }),
  ];
  const house = new Building(storeys, { stairs: [[1, 0, 1], [0, 0, 1], 4] });
  const flags = "--stairs 1,0,1,0,0,1:4 --from 1,1,0 --to 0,0,3 --fire 0,0,0@9";
  const route = house.route([1, 1, 0], [0, 0, 3], { fire: [0, 0, 0, 9] });
  assert.deepEqual(route, command("ground.txt --storey upper.txt", flags));
});
