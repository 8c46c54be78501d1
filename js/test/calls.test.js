// Each call, and each form that its arguments may take.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Building, Grid } from "./installed.js";

const plain = (rows) => rows.map((row) => Array.from(row));
const WALLS = [
  [0, 1, 0],
  [0, 0, 0],
];

test("layers may be nested, typed, boolean or flat", () => {
  const forms = [
    { walls: WALLS },
    { walls: WALLS.map((row) => row.map(Boolean)) },
    { walls: WALLS.map((row) => Float32Array.from(row)) },
    { walls: Uint8Array.from(WALLS.flat()), shape: [2, 3] },
    {
      walls: WALLS.flat(),
      cost: [
        [1, 1, 1],
        [1, 1, 1],
      ],
    },
  ];
  for (const form of forms) assert.deepEqual(plain(new Grid(form).walls), WALLS);
  const grid = new Grid({
    cost: [[2, null, Infinity, 3]],
    zones: [[[-5, 3], [9, 9], 7]],
    elevation: [[1, 2, 3, 4]],
  });
  assert.deepEqual([plain(grid.cost), plain(grid.blocked)], [[[2, Infinity, Infinity, 7]], [[0, 1, 1, 0]]]);
  assert.deepEqual(
    [grid.shape, grid.elevation[0][3], new Grid({ walls: WALLS }).elevation],
    [[1, 4], 4, null],
  );
});

test("cells may be one, many, a set or a mask", () => {
  const grid = new Grid({ shape: [2, 3] });
  const mask = [
    [false, false, true],
    [true, false, false],
  ];
  const bytes = mask.map((row) => Uint8Array.from(row));
  const many = [
    [0, 2],
    [1, 0],
  ];
  for (const cells of [
    many,
    new Set(many),
    many.map((cell) => Int32Array.from(cell)),
    mask,
    mask.flat(),
    bytes,
  ]) {
    assert.deepEqual(plain(grid.field("from-start", cells)), [
      [1, 1, 0],
      [0, 1, 1],
    ]);
    assert.deepEqual(plain(grid.field("arrival", null, null, { fire: cells })), [
      [1, 1, 0],
      [0, 1, 1],
    ]);
    assert.deepEqual(plain(grid.field("clearance", null, null, { avoid: cells }))[0], [0.5, 0.5, 0]);
  }
  assert.equal(grid.route(Uint8Array.of(0, 1), Uint8Array.of(0, 0, 0, 0, 0, 1)).steps, 2);
});

test("what could be a mask or positions is read one way, and said to be", (context) => {
  const [warn, grid] = [context.mock.method(console, "warn", () => {}).mock, new Grid({ shape: [3, 3] })];
  const sources = (fire) =>
    grid
      .field("arrival", null, null, { fire })
      .flatMap((row) => [...row])
      .filter((time) => !time).length;
  const ones = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 1, 0],
  ];
  assert.deepEqual([sources(ones.map((row) => Uint8Array.from(row))), warn.callCount()], [1, 0]);
  assert.deepEqual([sources(ones), warn.callCount()], [2, 1]);
  assert.throws(() => sources(new Grid({ shape: [2, 3] }).walls), /fire has 2 rows/);
  assert.throws(
    () =>
      grid.route([0, 0], [2, 2], {
        closed: [
          [0, 1],
          [2, 5],
        ],
      }),
    /from, until/,
  );
  assert.equal(grid.route([0, 0], [0, 2], { closed: [[0, 1], 0, 9] }).steps, 10);
});

test("null and undefined are the default everywhere", () => {
  const grid = new Grid({ shape: [1, 2] });
  for (const none of [null, undefined]) {
    assert.equal(grid.route([0, 0], [0, 1], none).cost, 1);
    assert.equal(grid.routes([0, 0], [0, 1], { errors: none, moves: none, maxMemory: Infinity })[0].cost, 1);
    assert.equal(grid.flow([0, 1], { kind: none })[0][0][0], 1);
  }
  const house = new Building([grid, grid]);
  assert.equal(house.route([1, 0, 0], [1, 0, 1], { arrival: [null, [[5, 5]]] }).slack, 4);
});

test("rectangles are avoided, and two cells are not one", () => {
  const grid = new Grid({ shape: [4, 3] });
  const steps = (avoid) => grid.route([1, 0], [1, 2], { avoid })?.steps;
  assert.deepEqual(
    [
      [
        [0, 1],
        [2, 1],
      ],
      [2, 1, 0, 1],
      [
        [
          [0, 1],
          [2, 1],
        ],
      ],
      [0, 1, 99, 1],
    ].map(steps),
    [2, 6, 6, undefined],
  );
});

test("edits hold, and arrays are read anew for each search", () => {
  const [grid, arrival] = [new Grid({ shape: [1, 3] }), Float64Array.of(9, 9, 9)];
  assert.equal(grid.route([0, 0], [0, 2], { arrival }).slack, 7);
  arrival[2] = 3;
  assert.equal(grid.route([0, 0], [0, 2], { arrival }).slack, 1);
  grid.setCost(
    [
      [0, 1],
      [0, 2],
    ],
    4,
  );
  assert.equal(grid.route([0, 0], [0, 2]).cost, 8);
  grid.setKind([0, 1], "wall");
  assert.equal(grid.route([0, 0], [0, 2]), null);
});

test("a rule that is given wins over the preset, whatever their order", () => {
  const grid = new Grid({ shape: [2, 2], transform: [0, 10, 0, 0, 0, -10] });
  assert.equal(grid.route([0, 0], [1, 1], { moves: 4, preset: "robot" }).cost, 20);
});

test("the hazard can be taken away, and explained", () => {
  const [grid, rules] = [new Grid({ walls: WALLS }), { fire: [1, 1], closed: [1, 0, 0, Infinity] }];
  assert.equal(grid.route([0, 0], [0, 2], { ...rules, noHazard: true }).steps, 4);
  assert.deepEqual(grid.explain([0, 0], [0, 2], { fire: [1, 1, 1] }), {
    withoutHazard: true,
    breachesNeeded: 1,
    cause: "hazard",
    atGoal: false,
    reason:
      "the hazard cuts off every way; 1 breach would get through; try breaches: 1, or nearest to get as close as possible",
  });
  assert.equal(grid.explain([0, 0], [0, 2]).cause, null);
});

test("routes go in pairs, and a bad pair can keep its error", () => {
  const grid = new Grid({ walls: WALLS });
  const costs = (...given) => grid.routes(...given).map((route) => route.cost ?? route.message.slice(0, 26));
  assert.deepEqual(
    costs(
      [
        [0, 0],
        [1, 1],
      ],
      [0, 2],
      { goalCost: [10, 20] },
    ),
    [14, 22],
  );
  assert.deepEqual(
    costs(
      [
        [0, 0],
        [1, 1],
      ],
      "edge",
    ),
    [1, 1],
  );
  const starts = [
    [0, 1],
    [-1, 0],
    [1, 2],
  ];
  const messages = ["pair 0: the start (0, 1) i", "pair 1: start [-1, 0] is o", 1];
  assert.deepEqual(costs(starts, [0, 2], { errors: "return" }), messages);
  assert.throws(() => grid.routes(starts, [0, 2]), /pair 0/);
  assert.throws(() => grid.routes(starts, [0, 2], { errors: "return", margin: -1 }), /margin/);
});

test("next moves lead to the goal, also by a link", () => {
  const [totals, moves] = new Grid({
    blocked: [
      [0, 0, 1, 0],
      [0, 1, 1, 0],
    ],
  }).flow([0, 3], { link: [0, 1, 1, 3] });
  assert.deepEqual(plain(totals), [
    [3, 2, Infinity, 0],
    [4, Infinity, Infinity, 1],
  ]);
  assert.deepEqual(moves, [
    [
      [0, 1],
      [1, 2],
      [0, 0],
      [0, 0],
    ],
    [
      [-1, 0],
      [0, 0],
      [0, 0],
      [-1, 0],
    ],
  ]);
  assert.deepEqual(plain(new Grid({ shape: [1, 3] }).flow([0, 2], { kind: "leave-by", fire: [0, 0] })[0]), [
    [0, 1, 2],
  ]);
});

test("moves that differ are told apart on a map of any width", () => {
  for (let cols = 1; cols < 6; cols++) {
    const grid = new Grid({ shape: [7, cols] });
    const [totals, moves] = grid.flow([3, cols >> 1], { moves: 16 });
    for (const [row, col] of moves.flatMap((each, row) => each.map((_, col) => [row, col]))) {
      const [down, right] = moves[row][col];
      assert.ok(
        Math.abs(totals[row][col] - totals[row + down][col + right] - Math.hypot(down, right)) < 1e-9,
      );
    }
  }
});

test("allocations, trips and matrices go by the order given, or by ids", (context) => {
  const warn = context.mock.method(console, "warn", () => {}).mock;
  const grid = new Grid({ walls: [[0, 0, 0, 0, 0, 1]], transform: [0, 1, 0, 1, 0, -1] });
  const goals = grid.places({ x: [4.5, 0.5], y: [0.5, 0.5], ids: [70, 30] });
  assert.deepEqual(plain(grid.allocation("to-goal", null, goals.cells)[1]), [[2, 2, 1, 1, 1, 0]]);
  assert.deepEqual(plain(grid.allocation("to-goal", null, goals)[1]), [[30, 30, 70, 70, 70, 0]]);
  const starts = [
    [0, 9],
    [0, 3],
    [0, 5],
    [0, 1],
  ];
  const trips = grid.eachStart(starts, goals, { fire: [0, 2, 5] });
  assert.deepEqual(
    trips.map(({ startId, goalId, route, leaveBy, error }) => [
      startId,
      goalId,
      route?.steps,
      leaveBy,
      !!error,
    ]),
    [
      [1, null, undefined, null, true],
      [2, 70, 1, 6, false],
      [3, null, undefined, null, true],
      [4, 30, 1, 6, false],
    ],
  );
  const none = [Number.NaN, Number.NaN];
  assert.deepEqual(plain(grid.matrix(starts, goals, { startCost: [0, 10, 0, 20] })), [
    none,
    [11, 13],
    none,
    [23, 21],
  ]);
  assert.deepEqual(plain(grid.matrix(goals)), [
    [0, 4],
    [4, 0],
  ]);
  assert.equal(warn.callCount(), 2);
});

test("a building takes and gives a sheet for each storey", () => {
  const ground = new Grid({ shape: [1, 3] });
  const house = new Building(
    [
      ground,
      new Grid({
        cost: [
          [1, 2],
          [1, 1],
        ],
      }),
    ],
    { stairs: [0, 0, 0, 1, 0, 0] },
  );
  ground.free();
  assert.deepEqual(house.shapes, [
    [1, 3],
    [2, 2],
  ]);
  assert.deepEqual(house.field("to-goal", null, [0, 0, 2]).map(plain), [
    [[2, 1, 0]],
    [
      [3, 4],
      [4, 5],
    ],
  ]);
  assert.deepEqual(house.flow([0, 0, 2])[1][1][0], [
    [-1, 0, 0],
    [0, 0, -1],
  ]);
  assert.equal(house.route([1, 1, 1], [0, 0, 2], { arrival: [[[9, 9, 6]], [null, null, 9, 9]] }).slack, 1);
  assert.equal(
    house.route([1, 1, 1], [0, 0, 2], {
      directions: [
        null,
        [
          [15, 15],
          [15, 8],
        ],
      ],
    }).cost,
    6,
  );
  house.setKind(
    [
      [[false, true, false]],
      [
        [false, false],
        [true, false],
      ],
    ],
    "wall",
  );
  assert.deepEqual(plain(house.storey(1).walls), [
    [0, 0],
    [1, 0],
  ]);
  assert.equal(house.explain([1, 1, 1], [0, 0, 2]).breachesNeeded, 1);
  assert.throws(() => house.route([1, 0, 2], "edge"), /start \[1, 0, 2\] is outside storey 1/);
  assert.throws(() => house.route([2, 0, 0], "edge"), /storeys are 0 to 1/);
});

test("bad input throws an Error that says what is wrong, and leaves the grid usable", () => {
  const grid = new Grid({ walls: WALLS });
  const route = (rules) => () => grid.route([0, 0], [0, 2], rules);
  const faults = [
    [() => new Grid(), /must be an object/],
    [() => new Grid(WALLS), /must be an object with keys such as walls/],
    [() => new Grid({ wall: WALLS }), /did you mean walls/],
    [() => new Grid({ walls: new Uint8Array(6) }), /needs a shape/],
    [() => new Grid({ walls: [[0, 0], [0]] }), /row 1 of walls has 1 values/],
    [() => new Grid({ walls: [["#", "."]] }), /has "#" at \(0, 0\)/],
    [() => new Grid({ walls: [[0, Number.NaN]] }), /neither true nor false/],
    [() => new Grid({ walls: WALLS, cost: [[1]] }), /cost has 1 rows, but the grid is 2 x 3/],
    [() => new Grid({ cost: [[1, -2]] }), /-2/],
    [() => new Grid({ shape: [0, 3] }), /from 1 to/],
    [() => new Grid({ shape: [2 ** 32 + 1, 1] }), /from 1 to/],
    [() => new Grid({ shape: [1, 1], transform: [0, 0, 0, 0, 0, 0] }), /area/],
    [() => new Grid({ shape: [1, 1], zones: [[[4, 4], [5, 5], 1]] }), /outside/],
    [() => new Building([]), /needs a storey/],
    [() => grid.route(), /start/],
    [() => grid.route({ x: 0, y: 0 }, [0, 2]), /start must be .*\[row, col\]/],
    [() => grid.route([0, 0.5], [0, 2]), /whole numbers/],
    [() => grid.route([0, 0], [2 ** 32, 2]), /outside the grid/],
    [() => grid.route([0, -1], [0, 2]), /outside the grid/],
    [() => grid.route([0, 1], [0, 2]), /start \(0, 1\) is a wall/],
    [() => grid.route([0, 0], "egde"), /"edge"/],
    [() => grid.route([0, 0], WALLS), /mask of booleans/],
    [() => grid.field("from_start", [0, 0]), /kind must be one of from-start/],
    [() => grid.setKind([0, 0], "lava"), /floor, wall, blocked/],
    [
      () =>
        grid.setCost(
          [
            [0, 0],
            [5, 5],
          ],
          3,
        ),
      /outside/,
    ],
    [
      () =>
        grid.routes(
          [
            [0, 0],
            [1, 0],
          ],
          [
            [0, 0],
            [1, 0],
            [1, 1],
          ],
        ),
      /go in pairs/,
    ],
    [route(8), /the rules must be an object/],
    [route({ turn_cost: 1 }), /did you mean turnCost/],
    [route({ walls: WALLS }), /give it to new Grid/],
    [route({ moves: 6 }), /moves must be one of 4, 8, 16/],
    [route({ diagonal: true }), /diagonal must be a number, not true/],
    [route({ breaches: -1 }), /whole number/],
    [route({ breachCost: Number.NaN }), /breach ?[cC]ost/],
    [route({ shelter: "no" }), /true or false/],
    [route({ fire: [0, 1] }), /is a wall/],
    [route({ fire: [1, 1, Number.NaN] }), /NaN/],
    [
      route({
        directions: [
          [15, 16, 15],
          [15, 15, 15],
        ],
      }),
      /directions at \(0, 1\) must be from 0 to 15/,
    ],
    [route({ link: [0, 0, 0] }), /link must be/],
    [route({ slope: "tobler" }), /elevation of new Grid/],
    [route({ preset: "gis" }), /needs a grid with a transform/],
    [route({ startCost: [1, 2] }), /one for each of the 1 starts/],
    [route({ breaches: 1, turnCost: 1, maxMemory: 1 }), /memory limit/],
  ];
  for (const [attempt, message] of faults) {
    // Twice, as rules that were refused must not be kept as good ones.
    for (const _ of [1, 2])
      assert.throws(attempt, (error) => error instanceof Error && !assert.match(error.message, message));
    assert.equal(grid.route([0, 0], [0, 2]).cost, 4, String(message));
  }
  grid.free();
  grid.free();
  assert.throws(route({}), /has been freed/);
});

test("no argument of any form traps the engine", () => {
  let seed = 1;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const numbers = [0, 1, 2, 8, 0.5, -1, 1e300, 2 ** 32, Infinity, -Infinity, Number.NaN];
  const list = (length) => Array.from({ length }, () => pick(pick([[0, 1], [0, 1], numbers])));
  const others = [null, true, "any", "cost", "edge", "langmuir", {}, [], [[]], 1n, Symbol.iterator];
  const anything = () =>
    pick([
      () => pick(numbers),
      () => pick(others),
      () => list(pick([2, 3, 4, 5, 6])),
      () => [list(3), list(3)],
    ])();
  const names =
    `breaches breachCost moves diagonal cellSize slope langmuir maxClimb body clearance inflate turnCost snap
    nearest waypoints firePace hazardDuration period depart margin clock within fire arrival avoid link stairs closed
    directions startCost goalCost`.split(/\s+/);
  const [grid, warn] = [new Grid({ walls: WALLS, elevation: WALLS }), console.warn];
  let answered = 0;
  console.warn = () => {};
  for (let round = 0; round < 30_000; round++) {
    const rules = { fire: [1, 1, 3], [pick(names)]: anything(), [pick(names)]: anything() };
    const ends = [
      [0, 0],
      [0, 2],
    ].map((end) => (pick([0, 0, 0, 1]) ? anything() : end));
    try {
      const call = pick([
        "route",
        "explain",
        "tradeoffs",
        "routes",
        "eachStart",
        "matrix",
        "field",
        "allocation",
      ]);
      grid[call](
        ...(["field", "allocation"].includes(call) ? [pick(["from-start", "leave-by"])] : []),
        ...ends,
        rules,
      );
      answered++;
    } catch (error) {
      const isFault =
        error instanceof WebAssembly.RuntimeError ||
        /undefined \(|null \(|Cannot |not a function|iterable/.test(error.message);
      assert.ok(error instanceof Error && !isFault, error.stack);
    }
  }
  console.warn = warn;
  assert.ok(answered > 500);
});
