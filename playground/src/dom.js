// Finding and making elements.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @returns {T}
 */
export function byId(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string)} children
 */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties).append(...children);
  return made;
}

/**
 * @param {string} clause
 * @returns {string}
 */
export function sentence(clause) {
  return `${clause[0].toUpperCase()}${clause.slice(1)}.`;
}
