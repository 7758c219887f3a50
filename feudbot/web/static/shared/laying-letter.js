// Asking which letter a blank is.

import { button, make } from "./dom.js";
import { laying as words } from "./labels.js";
import { openSheet } from "./sheet.js";

/**
 * The letter that the player picks or types, or null.
 * @param {string[]} letters
 * @returns {Promise<string | null>}
 */
export function askLetter(letters) {
  return new Promise((resolve) => {
    /** @param {string} letter */
    const pick = (letter) => {
      dialog.close();
      resolve(letter);
    };
    const keys = letters.map((letter) => button(letter, () => pick(letter)));
    const dialog = openSheet(words.blankTitle, make("div", { class: "letter-keys" }, keys));
    dialog.addEventListener("close", () => resolve(null));
    dialog.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
      if (letters.includes(key.toUpperCase())) pick(key.toUpperCase());
    });
  });
}
