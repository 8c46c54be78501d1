// The rules of a search, as the engine's setting. Its table says which rules there are, and holds their defaults.
import { keywords, Setting } from "./engine.js";
import { floats, ways } from "./layers.js";
import { closures, fires, links } from "./positions.js";
import { flag, isList, number, numbers, options, text, whole, wrong } from "./values.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {string | number[] | Float64Array | Uint8Array} Value */
/** @typedef {{order: number, method: string, value: Value}} Entry a call on a setting */

/** @type {Record<string, (name: string, value: any) => string | number[]>} */
const FORMS = {
  number: (name, value) => [number(name, value)],
  whole: (name, value) => [whole(name, value)],
  count: (name, value) => {
    if (value === "any" || value === Infinity) return [Infinity];
    if (!Number.isInteger(value) || value < 0)
      throw wrong(name, 'a whole number, 0 or more, or "any"', value);
    return [value];
  },
  pair: (name, value) => numbers(name, value, 2),
  five: (name, value) => numbers(name, value, 5),
  size: (name, value) => {
    if (typeof value === "string") return value;
    return isList(value) ? numbers(name, value, 2) : [number(name, value), value];
  },
  slope: (name, value) => {
    if (!isList(value)) return text(name, value);
    return Array.from(value).flatMap((row) => numbers(`each row of ${name}`, row, 2));
  },
  switch: (name, value) => [Number(flag(name, value))],
  numeral: (name, value) => String(number(name, value)),
  word: text,
};

const KEYWORDS = new Map(
  keywords()
    .split("\n")
    .map((line) => line.split(" "))
    .map(([name, form], place) => [name, { place, convert: FORMS[form] }]),
);

/** @type {(name: string) => (value: unknown, layout: Layout) => Value} */
const layerOf = (name) => (value, layout) => layout.layer(name, value, floats, Number.NaN);

/**
 * The rules that hold cells or layers, by the setting's method for each.
 * @type {Record<string, (value: unknown, layout: Layout) => Value>}
 */
const TABLES = {
  fire: fires,
  arrival: layerOf("arrival"),
  firePace: layerOf("firePace"),
  hazardDuration: layerOf("hazardDuration"),
  directions: (value, layout) => layout.layer("directions", value, ways, 0),
  closed: closures,
};

const OF_THE_HAZARD = new Set(["fire", "arrival", "closed", "period", "hazardDuration"]);
const OTHERS = ["link", "stairs", "noHazard", "avoid", "startCost", "goalCost", "maxMemory"];
const NAMES = new Set([...KEYWORDS.keys(), ...Object.keys(TABLES), ...OTHERS]);
const ADVICE = {
  ...Object.fromEntries(
    ["cost", "baseCost", "zones", "walls", "blocked", "elevation"].map((name) => [
      name,
      "give it to new Grid",
    ]),
  ),
  threads: "a search has one thread, and a worker can run more",
};

/**
 * @param {Record<string, any>} rules
 * @param {Layout} layout
 * @param {number[]} stairs those of a building
 * @returns {Entry[]} in the engine's order, so that the others win over a preset
 */
function entriesOf(rules, layout, stairs) {
  const entries = [];
  const hasHazard = !flag("noHazard", rules.noHazard ?? false);
  for (const name in rules) {
    const [value, keyword] = [rules[name], KEYWORDS.get(name)];
    if (value === undefined || value === null || (!hasHazard && OF_THE_HAZARD.has(name))) continue;
    if (name in TABLES && (!keyword || isList(value))) {
      entries.push({ order: KEYWORDS.size, method: name, value: TABLES[name](value, layout) });
    } else if (keyword) {
      const converted = keyword.convert(name, value);
      const method = typeof converted === "string" ? "setWord" : "setNumbers";
      entries.push({ order: keyword.place, method, value: converted });
    }
  }
  if (rules.link != null || rules.stairs != null || stairs.length) {
    const value = links("link", rules.link ?? [], layout).concat(
      stairs,
      links("stairs", rules.stairs ?? [], layout),
    );
    entries.push({ order: KEYWORDS.size, method: "links", value });
  }
  return entries.sort((a, b) => a.order - b.order);
}

/**
 * @param {Entry} a
 * @param {Entry} b
 */
function isSame(a, b) {
  if (a.order !== b.order || a.method !== b.method || a.value.length !== b.value.length) return false;
  for (let at = 0; at < a.value.length; at++) if (!Object.is(a.value[at], b.value[at])) return false;
  return true;
}

/**
 * @param {Entry[]} entries
 * @param {Layout} layout
 * @param {(setting: Setting) => void} check
 */
function build(entries, layout, check) {
  const setting = new Setting(...layout.shape);
  try {
    for (const { order, method, value } of entries) {
      const given = order < KEYWORDS.size ? [order, value] : [value];
      /** @type {any} */ (setting)[method](...given);
    }
    check(setting);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) setting.free();
    throw error;
  }
  return setting;
}

/** @type {{entries: Entry[], shape: number[], setting: Setting} | null} */
let latest = null;

/** Lets go of the last setting without freeing it. */
export function forgetSetting() {
  latest = null;
}

/**
 * The setting for these rules. It is the last one if that is the same, and the engine then keeps the hazard's arrival
 * times. The caller may have written to its arrays since, so every value is looked at.
 * @param {object} rules
 * @param {Layout} layout
 * @param {number[]} stairs those of a building
 * @param {(setting: Setting) => void} check is called on a new one
 */
export function settingOf(rules, layout, stairs, check) {
  const entries = entriesOf(options("the rules", rules, NAMES, ADVICE), layout, stairs);
  const kept = latest;
  const isKept =
    kept?.entries.length === entries.length &&
    kept.shape === layout.shape &&
    entries.every((entry, at) => isSame(entry, kept.entries[at]));
  if (isKept) return kept.setting;
  latest?.setting.free();
  latest = null;
  latest = { entries, shape: layout.shape, setting: build(entries, layout, check) };
  return latest.setting;
}
