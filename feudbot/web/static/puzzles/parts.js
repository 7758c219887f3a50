// Small pieces that both puzzles use.

import { button, byId, make } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { puzzles as t } from "../shared/labels.js";

export const asked = (name) => new URLSearchParams(location.search).get(name);

/** This page's address with some choices changed. Null takes one away. */
export function addressWith(changes) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address.href;
}

export const go = (changes) => location.assign(addressWith(changes));

export function longDate(date) {
  const locale = pageLanguage === "en" ? "en-GB" : pageLanguage;
  return new Date(`${date}T12:00`).toLocaleDateString(locale, { dateStyle: "long" });
}

/** A line above the puzzle that stays. */
export function notice(sentence, action) {
  const line = make("div", { class: "warning row", role: "status" }, make("p", {}, sentence), action);
  return byId("notices").appendChild(line);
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

export const row = (cells, kind) => make("tr", { class: kind }, cells.map((cell) => make("td", {}, cell)));

export const waiting = (text) => make("p", { class: "row faint" }, make("span", { class: "spinner" }), text);

/** The text stays in sight, to be copied by hand where the browser will not. */
export function challenge(text) {
  const field = make("textarea", { class: "challenge", readonly: true, rows: 3, "aria-label": t.challenge }, text);
  const copy = button(t.copy, () => {
    field.select();
    // navigator.clipboard does not exist over plain http, which is how a phone gets here.
    copy.textContent = document.execCommand("copy") ? t.copied : t.copyByHand;
    copy.focus();
  });
  return [field, copy];
}
