// The parts of a sheet with settings.

import { make } from "./dom.js";

/** For a field that takes tiles or a word, which the phone must not correct. */
export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "characters",
  autocorrect: "off",
  spellcheck: "false",
};

/**
 * @param {string} title
 * @param {...unknown} content
 * @returns {HTMLElement}
 */
export const section = (title, ...content) =>
  make("section", { class: "stack" }, make("h3", {}, title), content);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
export function tick(label, checked, set) {
  const box = make("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return make("label", { class: "field" }, label, box);
}

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string | number][]} choices Each is a value and its text.
 * @param {Value} chosen
 * @param {(value: Value, select: HTMLSelectElement) => unknown} set
 * @returns {HTMLElement}
 */
export function choice(label, choices, chosen, set) {
  const items = choices.map(([value, text]) =>
    make("option", { selected: value === chosen }, text),
  );
  const onchange = () => set(choices[select.selectedIndex][0], select);
  const select = make("select", { onchange }, items);
  return make("label", { class: "field" }, label, select);
}

/**
 * A form in which words are ticked, and then sent with one button that closes the sheet.
 * @param {{word: string, checked: boolean, remark?: string | false}[]} words
 * @param {string} answer The button's text.
 * @param {(ticked: string[]) => void} send
 */
export function wordTicks(words, answer, send) {
  const boxes = words.map(({ word, checked }) =>
    make("input", { type: "checkbox", value: word, checked }),
  );
  const lines = words.map(({ word, remark }, at) => {
    const about = remark && make("span", { class: "faint" }, remark);
    return make("label", { class: "field tick" }, boxes[at], make("b", {}, word), about);
  });
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const submit = make("button", { class: "primary", disabled: !ticked().length }, answer);
  const onchange = () => {
    submit.disabled = !ticked().length;
  };
  const form = { class: "stack", method: "dialog", onchange, onsubmit: () => send(ticked()) };
  return make("form", form, make("div", {}, lines), submit);
}
