// The language that a page starts a game in. It is this browser's own, as a server has many.

import { pageLanguage } from "./language.js";
import { load, save } from "./storage.js";

/** @typedef {"advice" | "play" | "puzzles"} Page */

/** @type {Page[]} */
const PAGES = ["advice", "play", "puzzles"];

/**
 * The page's last, or else another page's, the newest position's or the browser's.
 * For the last, a puzzle takes the language that the page is shown in.
 * @param {Page} page
 * @param {string[]} known The games' languages.
 * @returns {string}
 */
export function startingLanguage(page, known) {
  const wanted = [
    load(`game-language.${page}`),
    ...PAGES.map((name) => load(`game-language.${name}`)),
    ...(page === "puzzles" ? [] : navigator.languages.map((tag) => tag.split("-")[0])),
  ];
  return wanted.find((code) => known.includes(code)) ?? pageLanguage;
}

/**
 * @param {Page} page
 * @param {string} language
 */
export function keepLanguage(page, language) {
  save(`game-language.${page}`, language);
}
