// Maps on their way in and out. GRIDWAY names the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { launch, values, visit } from "../../crates/gridway-draw/web/tests/browser.js";
import { Grid } from "../../js/dist/index.js";
import { commandOf } from "../src/command.js";
import { fragmentOf, puzzleOf } from "../src/link.js";
import { blank, fireCells } from "../src/puzzle.js";
import { RULES } from "../src/rules.js";
import { ADDRESS, paste, shared, verdict } from "./site.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "gridway-playground-"));
after(() => rmSync(folder, { recursive: true }));

function shell(command) {
  const env = { PATH: `${dirname(process.env.GRIDWAY)}:${process.env.PATH}` };
  const ran = spawnSync("sh", { input: command, cwd: folder, env, encoding: "utf8" });
  assert.ok(ran.status < 2, `${ran.stderr}\n${command}`);
  return ran.stdout;
}

async function drop(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, [...bytes]],
  );
  await page.waitForSelector("body:not(.reading)");
  return verdict(page);
}

test("a judge's input is told by its form, and answered by that problem's rules", async (context) => {
  const page = await visit(context, browser, ADDRESS);
  const inputs = [
    ["boj4179", "4 5\r\n#####\r\n#J.F#\r\n#...#\r\n#.###\r\n", /3 steps/],
    ["boj2206", "2 3\n010\n110\n", /3 steps, 1 breach/],
    ["boj1584", "1\n0 5 500 7\n1\n9 9 20 20\n", /cost 3,/],
    ["boj3055", "1 4\nS.D*\n", /2 steps/],
    ["boj14442", "1 4 2\n0110\n", /2 breaches/],
    ["boj5427", "2\n1 1\n@\n1 1\n@\n", /1 step,/],
  ];
  for (const [id, input, answer] of inputs) {
    assert.match(await paste(page, input), answer);
    assert.match(await page.textContent("#title"), new RegExp(id));
  }
  assert.match(await page.textContent("#story"), /first of 2 cases/);
  assert.match(await paste(page, "3 3\n011\n111\n110\n"), /^No route/);
  assert.match(await page.textContent("#story"), /also fits boj1261/);
  await page.click("#open");
  await page.selectOption("#format", "boj1261");
  await page.click("#read");
  await page.waitForSelector("#opening", { state: "hidden" });
  assert.match(await verdict(page), /3 breaches/);
  assert.match(await paste(page, "```text\n2 3\n010\n110\n```\n"), /3 steps, 1 breach/);
  await paste(page, "+-+-+\nS   |\n+-+ +\n|   G\n");
  await page.selectOption("#format", "maze");
  await page.click("#read");
  await page.waitForSelector("#opening", { state: "hidden" });
  assert.match(await verdict(page), /6 steps/);
});

test("files are dropped, their names stay text, and a bad one says where it is wrong", async (context) => {
  const page = await visit(context, browser, ADDRESS);
  const name = "<img src=x onerror=alert(1)>.map";
  assert.match(
    await drop(page, name, Buffer.from("type octile\nheight 2\nwidth 3\nmap\n@..\n..T\n")),
    /1 step,|2 steps/,
  );
  assert.equal(await page.textContent("#title"), name);
  assert.match(await page.textContent("#story"), /first floor cell/);
  const raster = readFileSync(new URL("../../examples/valley/cover.tif", import.meta.url));
  const expected = JSON.parse(
    shell(`gridway route --json ${new URL("../../examples/valley/cover.tif", import.meta.url).pathname}`),
  );
  assert.match(
    await drop(page, "cover.tif", raster),
    new RegExp(`cost ${expected.cost}, ${expected.steps} steps`),
  );
  await drop(page, "bad.txt", Buffer.from("S..\n.?G\n"));
  assert.match(await page.textContent("#problem"), /line 2, column 2/i);
  assert.equal(await page.textContent("#title"), "cover.tif");
  await page.fill("#rows", "5000");
  await page.fill("#cols", "5000");
  await page.click("#blank button");
  assert.match(await page.textContent("#problem"), /does not fit/);
  await page.fill("#rows", "2");
  await page.click("#blank button");
  assert.match(await verdict(page), /5000 steps/);
});

test("a link opens the same puzzle, the command gives the same totals, and a cut link says so", async (context) => {
  const page = await visit(context, browser, `${ADDRESS}#streets`);
  await verdict(page);
  await page.fill("[name=turnCost]", "0.25");
  assert.match(await verdict(page), /cost 29, 28 steps/);
  const [link, command] = [await shared(page, "link"), await shared(page, "command")];
  assert.match(shell(command), /cost 29, 28 steps/);
  await page.waitForURL(link);
  const other = await visit(context, browser, link);
  assert.equal(await verdict(other), await verdict(page));
  assert.deepEqual(
    [await shared(other, "command"), await values(other, "route")],
    [command, ["29", "28", "0"]],
  );
  const cut = await visit(context, browser, link.slice(0, -20));
  assert.match(await verdict(cut), /^Route/);
  assert.match(await cut.textContent("#problem"), /damaged or cut short/);
});

test("a link of the first layout opens", async () => {
  const puzzle = await puzzleOf(
    "#v1=eJxthzEOwjAMRRPExJI7_NlDy-gF7sBYdQghAkQkS7YRQlXvzBFQ6cpb3nsT_O6tgnFy0XoBwVz0DQYIKi8D7wlF2hrmWd3Aw9BRN46Eq-T2-5765fXZqoEnnLXmclu6J5Qm5QFGEXPM8y7ETVj5HP57e4wppRBC_AJ4_ikv",
  );
  const { kinds, costs, ways, fires, ...rest } = puzzle;
  assert.deepEqual([kinds, costs, ways, fires].map(String), [
    "0,1,2,0",
    "1,1,1,2.5",
    "1,15,15,15",
    "0,0,0,1",
  ]);
  const ends = { starts: [[0, 0]], goals: [[1, 1]] };
  assert.deepEqual(rest, {
    title: "Stored",
    story: "",
    rows: 2,
    cols: 2,
    ...ends,
    rules: { breaches: 1, clock: "cost" },
  });
  for (const fault of [{ rules: { clock: "cost; ls" } }, { starts: [["0; ls", 0]] }, { rows: 3 }]) {
    await assert.rejects(puzzleOf(await fragmentOf({ ...puzzle, ...fault })), /damaged/);
  }
});

test("the command asks what any puzzle asks", () => {
  let seed = 1;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  for (let round = 0; round < 150; round++) {
    const puzzle = blank(pick([1, 2, 5]), pick([1, 2, 6]));
    const [costs, ways] = [
      pick([[1], [0], [0, 1], [1, 1, 1, 7], [1, 0.25, 12]]),
      pick([[15], [15], [15, 15, 1, 2, 3]]),
    ];
    for (let cell = 0; cell < puzzle.kinds.length; cell++) {
      puzzle.kinds[cell] = cell && pick([0, 0, 0, 0, 0, 1, 2]);
      if (puzzle.kinds[cell]) continue;
      [puzzle.costs[cell], puzzle.ways[cell]] = [pick(costs), pick(ways)];
      puzzle.fires[cell] = Number(
        cell > 3 && cell < puzzle.kinds.length - 1 && pick([0, 0, 0, 0, 0, 0, 0, 0, 1]),
      );
    }
    for (const { name, choices, least } of [pick(RULES), pick(RULES), pick(RULES)]) {
      if (name !== "body")
        puzzle.rules[name] = choices ? pick(choices)[0] : least === undefined || pick([1, 3]);
    }
    if (!puzzle.rules.nearest && pick([0, 0, 1])) puzzle.goals = [];
    const { kinds, rows, cols, starts, goals } = puzzle;
    const [walls, blocked] = [1, 2].map((kind) => kinds.map((each) => each === kind));
    const grid = new Grid({ shape: [rows, cols], walls, blocked, cost: puzzle.costs });
    const rules = { ...puzzle.rules, fire: fireCells(puzzle), directions: puzzle.ways };
    const [route, command] = [grid.route(starts, goals.length ? goals : "edge", rules), commandOf(puzzle)];
    const answer = JSON.parse(shell(command.replace("gridway route", "gridway route --json")));
    const totals = (found) => ["cost", "steps", "breaches", "slack"].map((key) => found?.[key]);
    assert.deepEqual(totals(answer), totals(route), command);
  }
});
