// Only compiled, against the installed package.
import { Building, type Cell, Grid, type Position, type Route, type Rules } from "gridway";

const grid = new Grid({ walls: [[0, 1]], blocked: new Uint8Array(2), zones: [[[0, 0], [0, 1], 3]] });
const rules: Rules = {
  moves: 8,
  breaches: "any",
  fire: [[0, 0, 5]],
  avoid: [0, 0, 1, 1],
  arrival: [[1, null]],
};
const route: Route | null = grid.route([0, 0], "edge", rules);
export const last: Cell | undefined = route?.path.at(-1);
export const total: number = grid.field("to-goal", null, [0, 1])[0][0];
export const move: Readonly<Cell> = grid.flow([0, 1])[1][0][0];
export const costs = grid.routes([[0, 0]], [0, 1]).map((each) => each?.cost);

const house = new Building([grid, grid], { stairs: [[0, 0, 0], [1, 0, 0], 2] });
export const first: Position | undefined = house.route([0, 0, 0], [1, 0, 1])?.path[0];
export const upstairs: number = house.field("from-start", [0, 0, 0])[1][0][0];

// @ts-expect-error There may be no route.
grid.route([0, 0], [0, 1]).cost;
// @ts-expect-error There are no six moves.
grid.route([0, 0], [0, 1], { moves: 6 });
// @ts-expect-error Names are in camel case.
grid.route([0, 0], [0, 1], { turn_cost: 1 });
// @ts-expect-error A pair may hold an error.
grid.routes([[0, 0]], [0, 1], { errors: "return" })[0]?.cost;
