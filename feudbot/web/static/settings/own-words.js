// The banned and allowed words of every language, under Settings.

import { api, Refusal } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { post, showWork } from "../shared/files.js";
import { settings as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { wordsChanged } from "./options.js";
import { sendWords } from "./unsent-words.js";

/**
 * @typedef {object} Own
 * @property {string} language
 * @property {string[]} allowed
 * @property {string[]} banned
 * @property {string[]} notes on the lines that spell no word
 * @property {string | null} problem
 */

/** @param {string} first The language to put at the top. */
export function ownWords(first) {
  const place = make("div", { id: "own-words", class: "stack" });
  showWork(place, t.openingList, async () => {
    await sendWords();
    /** @type {{languages: Own[]}} */
    const { languages } = await api("/api/words");
    languages.sort((a, b) => Number(b.language === first) - Number(a.language === first));
    return languages.length ? languages.map(group) : make("p", { class: "faint" }, t.noOwnWords);
  });
  return place;
}

/** @param {Own} own */
function group(own) {
  const name = capitalised(languageName(own.language));
  const place = make("div", { class: "stack", role: "group", "aria-label": name });

  /** @param {string} word */
  async function lift(word) {
    try {
      await post(`/api/words/${own.language}/undo`, { words: [word] });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return draw(error.message);
    }
    own.allowed = own.allowed.filter((other) => other !== word);
    own.banned = own.banned.filter((other) => other !== word);
    draw(null);
    wordsChanged();
  }

  /**
   * @param {string[]} words
   * @param {(word: string) => string} label
   */
  function chips(words, label) {
    const chip = (/** @type {string} */ word) =>
      button(`${word} ✕`, () => lift(word), { "aria-label": label(word) });
    return make("div", { class: "row" }, words.map(chip));
  }

  /** @param {string | null} problem */
  function draw(problem) {
    const { allowed, banned } = own;
    const open = Boolean(place.querySelector("details[open]"));
    const summary = make("summary", {}, t.allowedIn(languageName(own.language), allowed.length));
    fill(
      place,
      banned.length > 0 && [
        make("p", {}, t.bannedIn(languageName(own.language))),
        chips(banned, t.unban),
      ],
      allowed.length > 0 && make("details", { open }, summary, chips(allowed, t.unallow)),
      own.notes.map((note) => make("p", { class: "alarm" }, note)),
      problem && make("p", { class: "alarm", role: "alert" }, problem),
    );
    if (problem && problem !== own.problem) place.lastChild.scrollIntoView({ block: "nearest" });
  }

  draw(own.problem);
  return place;
}
