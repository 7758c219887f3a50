// The sheet that checks a word, finds words by pattern or tiles, and lists the short words.

import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { AS_TYPED } from "../shared/fields.js";
import { post, showWork } from "../shared/files.js";
import { finder as t } from "../shared/labels.js";
import { rules } from "../shared/rules.js";
import { openSheet } from "../shared/sheet.js";
import { isPlayedBlank, splitTiles } from "../shared/tiles.js";
import { context, gameLanguages, usualLanguage } from "./context.js";
import { wordsChanged } from "./options.js";
import { wordCard } from "./word-card.js";

/** @typedef {{word: string, laid: string, score: number, sure: boolean}} Found */

const PAUSE = 250; // milliseconds without typing, before a search
const LIMITS = [60, 500, 5000]; // each tap on "more" takes the next
const WILDCARD = /[.…*?_]/;

export const openFinder = () => new Finder();

class Finder {
  #position = context.entry?.position;
  #pattern = textBox("finder-pattern", t.pattern);
  #rack = textBox("finder-rack", t.rack);
  #language = languageChoice(this.#position?.language ?? usualLanguage());
  #lengths = [2, 3].map((length) => button(t.letters(length), () => this.#showShort(length)));
  #word = make("div", { id: "finder-word", role: "status" });
  #list = make("div", { id: "finder-list", class: "stack" });
  #length = 0; // of the short words on show
  #showListAgain = () => {};
  #timer = 0;
  #asking = new Map(); // by place, so that a newer question calls off the one before

  constructor() {
    const oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#search(), PAUSE);
    };
    this.#pattern.oninput = this.#rack.oninput = oninput;
    this.#language.onchange = () => (this.#length ? this.#showShort(this.#length) : this.#search());
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#search();
    };
    const mine = this.#position?.rack && button(t.myTiles, () => this.#useMyTiles());
    const form = make(
      "form",
      { class: "stack", onsubmit },
      make("div", { class: "typing" }, this.#pattern, make("button", { class: "primary" }, t.go)),
      make("div", { class: "typing" }, this.#rack, mine),
      make("div", { class: "typing" }, this.#language, this.#lengths),
    );
    const sheet = openSheet(t.title, form, this.#word, this.#list);
    sheet.id = "finder";
    sheet.addEventListener("close", () => this.#clear());
    this.#search();
    this.#pattern.focus();
  }

  #useMyTiles() {
    if (!this.#position) return;
    const { language, rack } = this.#position;
    // L L is two tiles where LL is one.
    const hasPairs = Object.keys(rules.languages[language].points).some((tile) => tile.length > 1);
    this.#rack.value = splitTiles(rack).join(hasPairs ? " " : "");
    if (this.#word.firstChild && !this.#list.firstChild) this.#pattern.value = ""; // it was checked
    this.#search();
  }

  #search() {
    this.#clear();
    const [pattern, rack] = [this.#pattern.value.trim(), this.#rack.value.trim()];
    if (!pattern && !rack) fill(this.#list, help());
    else if (!pattern || WILDCARD.test(pattern)) this.#find(pattern, rack, 0);
    else {
      // With tiles beside them, plain letters are also something to build on.
      if (!rack || pattern.length > 1) this.#check(pattern);
      if (rack) this.#find(`*${pattern}*`, rack, 0);
    }
  }

  /** @param {number} [length] of the short words that are to be shown */
  #clear(length = 0) {
    clearTimeout(this.#timer);
    for (const asking of this.#asking.values()) asking.abort();
    fill(this.#word);
    fill(this.#list);
    this.#length = length;
    for (const [at, one] of this.#lengths.entries()) one.ariaPressed = String(at + 2 === length);
  }

  /**
   * Fill `place` with the answer to a question, unless another has been asked for it meanwhile.
   * @param {HTMLElement} place
   * @param {string} question
   * @param {Record<string, string | number>} query
   * @param {(answer: any) => unknown} parts
   */
  async #show(place, question, query, parts) {
    this.#asking.get(place)?.abort();
    const asking = new AbortController();
    this.#asking.set(place, asking);
    const request = { query, signal: asking.signal };
    const path = `/api/words/${this.#language.value}/${question}`;
    const content = make("div", { class: "stack" });
    const shown = showWork(content, t.looking, async () => parts(await api(path, request)));
    if (!place.firstChild) fill(place, content); // what is there stays, so as to keep the scroll
    await shown;
    if (!asking.signal.aborted && content.parentNode !== place) fill(place, content);
  }

  /** @param {string} word */
  #check(word) {
    return this.#show(this.#word, "check", { word }, (checked) => this.#card(checked));
  }

  /** @param {import("./word-card.js").Checked} checked */
  #card(checked) {
    const { word, valid, sure, playable, own } = checked;
    const changes = own ? ["undo"] : [!sure && playable && "allow", valid && "ban"];
    const buttons = /** @type {string[]} */ (changes.filter(Boolean)).map((change) =>
      button(t.changes[change], () => this.#change(change, word)),
    );
    return wordCard(checked, this.#language.value, buttons);
  }

  /**
   * @param {string} change
   * @param {string} word
   */
  async #change(change, word) {
    const language = this.#language.value;
    const status = make("div");
    fill(this.#word, status);
    await showWork(status, t.saving, async () => {
      await post(`/api/words/${language}/${change}`, { words: [word] });
      wordsChanged();
      if (!status.isConnected) return; // another question has been asked
      if (this.#list.firstChild) this.#showListAgain();
      await this.#check(word);
      this.#word.querySelector("button")?.focus({ preventScroll: true });
    });
  }

  /**
   * @param {string} pattern
   * @param {string} rack
   * @param {number} step in `LIMITS`
   */
  #find(pattern, rack, step) {
    const parts = (/** @type {{rack: string[], total: number, found: Found[]}} */ answer) => {
      const { total, found } = answer;
      const pair = answer.rack.find((tile) => tile.length > 1);
      const more = () => this.#find(pattern, rack, step + 1);
      return [
        make("p", { class: "faint", role: "status" }, summary(total, found)),
        pair && make("p", { class: "faint" }, t.pair(pair, [...pair].join(" "))),
        this.#chips(found, true),
        total > found.length && step + 1 < LIMITS.length && button(t.more, more),
      ];
    };
    this.#showListAgain = () =>
      this.#show(this.#list, "find", { pattern, rack, limit: LIMITS[step] }, parts);
    this.#showListAgain();
  }

  /** @param {number} length */
  #showShort(length) {
    this.#clear(length);
    const parts = (/** @type {{groups: Found[][]}} */ { groups }) => [
      make("p", { class: "faint", role: "status" }, summary(groups.flat().length, groups.flat())),
      groups.map((group) => this.#chips(group, false)),
    ];
    this.#showListAgain = () => this.#show(this.#list, "short", { length }, parts);
    this.#showListAgain();
  }

  /**
   * @param {Found[]} words
   * @param {boolean} isScored
   */
  #chips(words, isScored) {
    const chips = words.map(({ word, laid, score, sure }) => {
      const letters = splitTiles(laid).map((tile) =>
        isPlayedBlank(tile) ? make("span", { class: "blank-letter" }, tile.toUpperCase()) : tile,
      );
      const name = [word, !sure && t.unsure, isScored && t.points(score)].filter(Boolean);
      const parts = [make("b", {}, letters, !sure && "!"), isScored && make("small", {}, score)];
      const look = { class: !sure && "unsure", "aria-label": name.join(", ") };
      return button(parts, () => this.#check(word), look);
    });
    return make("div", { class: isScored ? "found" : "found short" }, chips);
  }
}

/**
 * @param {number} total
 * @param {Found[]} shown
 */
function summary(total, shown) {
  if (!total) return t.none;
  return [
    total > shown.length ? t.best(shown.length, total) : t.count(total),
    shown.some(({ laid }) => isPlayedBlank(laid)) && t.blankKey,
    shown.some(({ sure }) => !sure) && t.unsureKey,
  ]
    .filter(Boolean)
    .join(" ");
}

function help() {
  const lines = t.help.map((/** @type {string} */ line) => make("li", {}, line));
  return make("ul", { class: "reasons faint" }, lines);
}

/**
 * @param {string} id
 * @param {string} label
 * @returns {HTMLInputElement}
 */
function textBox(id, label) {
  const keyboard = { enterkeyhint: "search", maxlength: 100 };
  return make("input", { id, placeholder: label, "aria-label": label, ...AS_TYPED, ...keyboard });
}

/**
 * @param {string} chosen
 * @returns {HTMLSelectElement}
 */
function languageChoice(chosen) {
  const options = gameLanguages().map(([value, name]) =>
    make("option", { value, selected: value === chosen }, name),
  );
  return make("select", { "aria-label": t.language }, options);
}
