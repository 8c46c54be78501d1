// Checks of plain values, which say which argument is wrong and why.

const LONGEST_SHOWN = 60;

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any> & Iterable<any>} whether it is an array or a typed array
 */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

/**
 * A value as a message shows it.
 * @param {unknown} value
 * @param {number} depth of the lists that hold it
 * @returns {string}
 */
export function show(value, depth = 0) {
  let text;
  if (typeof value === "string") text = JSON.stringify(value);
  else if (typeof value === "bigint") text = `${value}n`;
  else if (isList(value)) {
    const first = Array.from({ length: depth > 2 ? 0 : Math.min(value.length, 8) }, (_, at) => value[at]);
    const more = first.length < value.length ? ["…"] : [];
    text = `[${[...first.map((item) => show(item, depth + 1)), ...more].join(", ")}]`;
  } else if (typeof value === "function") text = "a function";
  else text = value && typeof value === "object" ? "an object" : String(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 */
export function wrong(name, wanted, value) {
  return new TypeError(`${name} must be ${wanted}, not ${show(value)}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function number(name, value) {
  if (typeof value !== "number") throw wrong(name, "a number", value);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function whole(name, value) {
  if (!Number.isInteger(value) || Number(value) < 0) throw wrong(name, "a whole number, 0 or more", value);
  return Number(value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function text(name, value) {
  if (typeof value !== "string") throw wrong(name, "a string", value);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function flag(name, value) {
  if (typeof value !== "boolean") throw wrong(name, "true or false", value);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [count] any, if it is left out
 * @returns {number[]}
 */
export function numbers(name, value, count) {
  const items = isList(value) ? Array.from(value) : [null];
  if (items.some((item) => typeof item !== "number") || items.length !== (count ?? items.length)) {
    throw wrong(name, `an array of ${count ? `${count} ` : ""}numbers`, value);
  }
  return items;
}

/**
 * @template {object} T
 * @param {string} name
 * @param {T} value
 * @param {Set<string>} known its keys may be
 * @param {Record<string, string>} advice for keys that belong elsewhere
 * @returns {T}
 */
export function options(name, value, known, advice = {}) {
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw wrong(name, `an object with keys such as ${[...known].slice(0, 3).join(", ")}`, value);
  }
  for (const key in value) {
    if (known.has(key)) continue;
    const near = [...known].find((other) => isMisspelling(key, other));
    const hint = Object.hasOwn(advice, key) ? advice[key] : near && `did you mean ${near}?`;
    throw new TypeError(
      `${name} cannot have ${show(key)}; ${hint ?? `choose from ${[...known].join(", ")}`}`,
    );
  }
  return value;
}

/**
 * Whether they differ only in case, separators or an ending of a letter or two.
 * @param {string} given
 * @param {string} known
 */
function isMisspelling(given, known) {
  const [a, b] = [given, known].map((word) => word.replace(/[-_ ]/g, "").toLowerCase());
  return Math.abs(a.length - b.length) <= 2 && (a.startsWith(b) || b.startsWith(a));
}

/** @param {string} message */
export function warn(message) {
  console.warn(`gridway: ${message}`);
}
