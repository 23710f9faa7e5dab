// Builds elements. Strings become text nodes, so what a user wrote is never read as markup.

/** @import { Fact } from "./protocol.js" */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {Fact[]} facts */
export function factItems(facts) {
  return facts.map(([label, text]) => element("div", {}, element("dt", {}, label), element("dd", {}, text)));
}

/**
 * Messages put code in backticks.
 * @param {string} message
 */
export function withCode(message) {
  return message.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/**
 * Keeps the keyboard on the button that takes the place of the one that it was on.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function replaceKeepingFocus(parent, children) {
  const id = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...children);
  if (id) document.getElementById(id)?.focus({ preventScroll: true });
}
