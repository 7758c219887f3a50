// Building elements. Text goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

/**
 * make("button", {class: "primary", onclick: play}, "Play")
 * An attribute or a child that is false, null or undefined is left out.
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replace an element's children. Arrays among them are spread. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

export function button(text, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, ...attributes }, text);
}

/** Say something to a screen reader alone. */
export function announce(text) {
  byId("announcer").textContent = text;
}

const isGiven = (value) => value !== false && value !== null && value !== undefined;
