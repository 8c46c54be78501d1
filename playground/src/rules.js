// The rules that the playground has controls for. Their names are the package's.

/** @typedef {number | string | boolean} Value */
/** @typedef {Record<string, Value>} Rules only those that differ from the engine's default */
/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {Value | null} usual the engine's default; null if that is no number
 * @property {[Value, string][]} [choices] each a value and its label
 * @property {number} [least] of a number
 * @property {boolean} [isWhole]
 * @property {string} [blank] what an empty number means
 */

/** @type {Record<string, Rule[]>} */
export const TOPICS = {
  Travel: [
    {
      name: "minimize",
      label: "Find the",
      help: "The total to minimize",
      usual: "cost",
      choices: [
        ["cost", "least cost"],
        ["steps", "fewest steps"],
        ["breaches", "fewest breaches"],
      ],
    },
    {
      name: "moves",
      label: "Moves",
      help: "How many neighbours a move can reach",
      usual: 4,
      choices: [
        [4, "4, straight"],
        [8, "8, diagonal too"],
        [16, "16, knight too"],
      ],
    },
    {
      name: "corners",
      label: "Cut corners",
      help: "When a diagonal may pass a wall's corner",
      usual: "never",
      choices: [
        ["never", "never"],
        ["one", "past one wall"],
        ["always", "always"],
      ],
    },
    {
      name: "breaches",
      label: "Walls to break",
      help: "How many walls may be entered. Each is a breach",
      usual: null,
      least: 0,
      isWhole: true,
      blank: "0",
    },
    { name: "breachCost", label: "A breach costs", help: "What entering a wall adds", usual: 0, least: 0 },
    { name: "turnCost", label: "A turn costs", help: "What a right angle adds", usual: 0, least: 0 },
    {
      name: "body",
      label: "Body size",
      help: "The traveller is a square of so many cells a side",
      usual: 1,
      least: 1,
      isWhole: true,
    },
    {
      name: "nearest",
      label: "Else go nearest",
      help: "With no route, get as near as possible",
      usual: false,
    },
    {
      name: "waypoints",
      label: "Waypoints",
      help: "Also join the route's cells by straight lines",
      usual: false,
    },
  ],
  Fire: [
    {
      name: "firePace",
      label: "Time a cell",
      help: "How long the fire takes to spread one cell",
      usual: 1,
      least: 0,
    },
    {
      name: "margin",
      label: "Margin",
      help: "How long before the fire each cell must be reached",
      usual: 0,
      least: 0,
    },
    {
      name: "hazardDuration",
      label: "Burns for",
      help: "If the fire leaves again, the traveller may wait",
      usual: null,
      least: 0,
      blank: "ever",
    },
    {
      name: "clock",
      label: "Time is the",
      help: "What the traveller's clock counts",
      usual: "steps",
      choices: [
        ["steps", "steps so far"],
        ["cost", "cost so far"],
      ],
    },
    { name: "shelter", label: "Goal is a shelter", help: "Keep the fire out of the goal", usual: false },
  ],
};

export const RULES = Object.values(TOPICS).flat();

/**
 * @param {Rule} rule
 * @param {unknown} value
 * @returns {value is Value} whether its control can show that
 */
export function allows({ choices, usual, least, isWhole }, value) {
  if (choices) return choices.some(([choice]) => choice === value);
  if (least === undefined) return typeof value === typeof usual;
  return Number.isFinite(value) && Number(value) >= least && (!isWhole || Number.isSafeInteger(value));
}
