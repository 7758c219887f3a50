// Small pieces that both puzzles use.

import { Refusal } from "../shared/api.js";
import { make } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";

export function longDate(date, dateStyle = "long") {
  const locale = pageLanguage === "en" ? "en-GB" : pageLanguage;
  return new Date(`${date}T12:00`).toLocaleDateString(locale, { dateStyle });
}

export function strip(score, headline, detail, isBeaten = false) {
  return [
    make("span", { id: "score", class: isBeaten ? "score beaten" : "score" }, score),
    make("span", { class: "about" }, make("strong", {}, headline), make("span", { class: "faint" }, detail)),
  ];
}

/** For what the player did not ask for, and can do without. */
export function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

export const row = (cells, kind) => make("tr", { class: kind }, cells.map((cell) => make("td", {}, cell)));

export const waiting = (text) => make("p", { class: "row faint" }, make("span", { class: "spinner" }), text);
