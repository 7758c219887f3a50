// Small pieces that both puzzles use.

import { Refusal } from "../shared/api.js";
import { byId, make } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { challenged } from "./challenge.js";

export const asked = (name) => new URLSearchParams(location.search).get(name);

/** This page's address with some choices changed. Null takes one away. A challenge stays behind. */
export function addressWith(changes) {
  const address = new URL(location);
  const theirs = challenged && { beat: null, hints: null, language: null, level: null };
  for (const [name, value] of Object.entries({ ...theirs, ...changes })) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address.href;
}

export const go = (changes) => location.assign(addressWith(changes));

export function longDate(date, dateStyle = "long") {
  const locale = pageLanguage === "en" ? "en-GB" : pageLanguage;
  return new Date(`${date}T12:00`).toLocaleDateString(locale, { dateStyle });
}

/** A line above the puzzle that stays. */
export function notice(sentence, action) {
  const line = make("div", { class: "warning notice", role: "status" }, make("p", {}, sentence), action);
  return byId("notices").appendChild(line);
}

const noticed = new Set();

/** The same, for a sentence that may come again, or be null. */
export function noticeOnce(sentence) {
  if (sentence && !noticed.has(sentence)) notice(sentence);
  noticed.add(sentence);
}

/** The line under the board. Its kind is "good", "wrong" or none. */
export function say(sentence, kind = "") {
  Object.assign(byId("preview"), { textContent: sentence, className: kind });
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
