// The pages' own words: headings, buttons and the like, from the catalogue of the page's language.
// One with fields is a function of them: t.won(12) for "You won by {0}".

import { pageLanguage } from "./language.js";

const FIELD = /\{(\d)(?::([^}]*))?\}/g;

/**
 * The catalogue's formats for a count, `{0:# tile|# tiles}`, and for a large number, `{0:,}`.
 * @param {unknown} value
 * @param {string} [form]
 */
function formatted(value, form) {
  if (!form) return String(value);
  const number = Number(value).toLocaleString(pageLanguage);
  const [one = "", many] = form.split("|");
  if (many === undefined) return number;
  return (Number(value) === 1 ? one : many).replace("#", number);
}

/**
 * @param {string} _key
 * @param {unknown} label
 */
function revived(_key, label) {
  if (typeof label !== "string" || !label.includes("{")) return label;
  return (/** @type {unknown[]} */ ...values) =>
    label.replace(FIELD, (_, at, form) => formatted(values[at], form));
}

const response = await fetch(new URL(`../../labels/${pageLanguage}.json`, import.meta.url));

/** @type {Record<string, Record<string, any>>} */
const labels = JSON.parse(await response.text(), revived);

export const {
  shared: common,
  advice,
  app,
  finder,
  games,
  laying,
  play,
  puzzles,
  review,
  sample,
  settings,
  setup,
  train,
} = labels;
