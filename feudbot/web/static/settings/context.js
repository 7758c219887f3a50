// What the settings and the word finder start from, since they open over any view.

import { startingLanguage } from "../shared/game-language.js";
import { capitalised, languageName, pageLanguage } from "../shared/language.js";
import { rules } from "../shared/rules.js";

/** @type {{entry: import("../advice/types.js").Entry | null}} The position on show, if any. */
export const context = { entry: null };

export const usualLanguage = () => startingLanguage("advice", Object.keys(rules.languages));

/** @returns {[string, string][]} Each language's code and name, by the alphabet. */
export function gameLanguages() {
  /** @type {[string, string][]} */
  const named = Object.keys(rules.languages).map((code) => [code, capitalised(languageName(code))]);
  return named.sort(([, a], [, b]) => a.localeCompare(b, pageLanguage));
}
