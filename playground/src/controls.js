// A control for each rule.
import { element } from "./dom.js";
import { allows, TOPICS } from "./rules.js";

/** @import { Rule, Rules, Value } from "./rules.js" */
/** @typedef {{input: HTMLInputElement | HTMLSelectElement, read: () => Value | null, write: (value?: Value) => void}} Control */

/**
 * @param {Rule} rule
 * @returns {Control}
 */
function controlOf({ choices, usual, least, isWhole, blank }) {
  if (choices) {
    const input = element("select", {}, ...choices.map(([value, label]) => new Option(label, String(value))));
    const write = (/** @type {Value | null} */ value = usual) =>
      Object.assign(input, { value: String(value) });
    return { input, read: () => choices[input.selectedIndex][0], write };
  }
  if (least === undefined) {
    const input = element("input", { type: "checkbox" });
    return {
      input,
      read: () => input.checked,
      write: (value) => Object.assign(input, { checked: value === true }),
    };
  }
  const step = isWhole ? "1" : "any";
  const input = element("input", {
    type: "number",
    min: String(least),
    step,
    placeholder: blank ?? String(usual),
  });
  const read = () => (input.value === "" && !input.validity.badInput ? usual : input.valueAsNumber);
  return {
    input,
    read,
    write: (value) => {
      // Rewriting what is being typed would move the caret, and eat a decimal point.
      if (document.activeElement === input && read() === (value ?? usual)) return;
      Object.assign(input, { value: String(value ?? usual ?? ""), ariaInvalid: null });
    },
  };
}

export class Controls {
  /**
   * @param {HTMLElement} form which it adds to
   * @param {(name: string, value: Value | null) => void} onChange null is the default
   */
  constructor(form, onChange) {
    /** @type {Map<string, Control>} */
    this.controls = new Map();
    for (const [topic, rules] of Object.entries(TOPICS)) {
      form.append(element("h2", {}, topic));
      for (const rule of rules) {
        const control = controlOf(rule);
        control.input.name = rule.name;
        control.input.addEventListener("input", () => {
          const value = control.read();
          const isValid = value === rule.usual || allows(rule, value);
          control.input.ariaInvalid = isValid ? null : "true";
          if (isValid) onChange(rule.name, value === rule.usual ? null : value);
        });
        form.append(element("label", { title: rule.help }, element("span", {}, rule.label), control.input));
        this.controls.set(rule.name, control);
      }
    }
  }

  /** @param {Rules} rules */
  show(rules) {
    for (const [name, control] of this.controls) control.write(rules[name]);
    const breaches = /** @type {HTMLInputElement} */ (this.controls.get("breaches")?.input);
    breaches.placeholder = rules.minimize === "breaches" ? "any" : "0";
  }
}
