// What is known of one word: whether it is valid, what it is, and where to look it up.

import { make } from "../shared/dom.js";
import { finder as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";

/**
 * @typedef {object} Checked
 * @property {string} word
 * @property {boolean} valid
 * @property {boolean} sure
 * @property {string} reason
 * @property {boolean} playable
 * @property {"allowed" | "banned" | null} own
 * @property {string | null} text
 * @property {string | null} url
 */

/**
 * @param {Checked} checked
 * @param {string} language
 * @param {HTMLElement[]} [buttons]
 * @returns {HTMLElement}
 */
export function wordCard({ word, valid, sure, reason, text, url }, language, buttons = []) {
  const standing = sure ? "valid" : valid ? "unsure" : "invalid";
  const link = { href: url, target: "_blank", rel: "noopener noreferrer" };
  const sentence = (/** @type {string} */ part) => make("p", {}, `${capitalised(part)}.`);
  return make(
    "div",
    { class: `checked stack ${standing}` },
    make("h3", {}, t.standings[standing](word, languageName(language))),
    text && make("div", { class: "meaning" }, text.split("; ").map(sentence)),
    make("p", { class: "faint" }, `${capitalised(reason)}.`),
    make("div", { class: "row" }, url && make("a", link, t.lookUp(new URL(url).host)), buttons),
  );
}
