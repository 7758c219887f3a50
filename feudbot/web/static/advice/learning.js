// The offer to learn the board's words that the list lacks or doubts: word by word, with Undo.

import { api, attempt } from "../shared/api.js";
import { button, make } from "../shared/dom.js";
import { advice as t } from "../shared/labels.js";
import { listed } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { current, state } from "./state.js";
import { rethink } from "./thinking.js";
import { wordsApi } from "./words.js";

/** @type {any} */
const view = state;

/** The text and the buttons of the one note about it, or null. */
export function learningNote() {
  if (view.learned) {
    const undo = button(t.undo, unlearn, { id: "undo-learn", class: "quiet" });
    return [t.learned(listed(view.learned.words)), undo, offer(t.learnMore)?.[1]];
  }
  return offer();
}

/** @param {string} [more] The button's text, where the note does not name the words. */
function offer(more) {
  const { unknown_words_note: lacking, proven_words_note: proven } = view.advice ?? {};
  const shown = proven?.params.words ?? [];
  const words = [...new Set([...shown, ...(lacking?.params.words ?? [])])];
  if (!words.length) return null;
  const banned = view.words?.banned ?? [];
  const text = [proven?.message, lacking?.message].filter(Boolean).join(" ");
  const isPlain = !more && words.length === 1 && !banned.includes(words[0]);
  const label = more ?? (isPlain ? (proven ? t.learn : t.allow) : t.chooseWords);
  const act = () => (isPlain ? learn(words) : chooseWords(words, shown, banned));
  return [text, button(label, act, { id: "learn" })];
}

/**
 * Only a word that the screenshot vouches for starts ticked, and never one that is banned.
 * @param {string[]} words
 * @param {string[]} proven
 * @param {string[]} banned
 */
function chooseWords(words, proven, banned) {
  const boxes = words.map((value) => {
    const checked = proven.includes(value) && !banned.includes(value);
    return make("input", { type: "checkbox", value, checked });
  });
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const submit = make("button", { class: "primary", disabled: !ticked().length }, t.addTicked);
  const lines = boxes.map((box) => {
    const flag = banned.includes(box.value)
      ? t.liftsBan
      : !proven.includes(box.value) && t.notListed;
    const about = flag && make("span", { class: "faint" }, flag);
    return make("label", { class: "field tick" }, box, make("b", {}, box.value), about);
  });
  const onchange = () => {
    submit.disabled = !ticked().length;
  };
  const form = { class: "stack", method: "dialog", onchange, onsubmit: () => learn(ticked()) };
  openSheet(t.whichToAdd, make("form", form, make("div", {}, lines), submit));
}

/** @param {string[]} words */
function learn(words) {
  const { id, position } = current();
  const { language } = position;
  return attempt(async () => {
    const { allowed, banned } = await api(`/api/words/${language}`);
    const added = words.filter((word) => !allowed.includes(word));
    await wordsApi(language, "allow", added);
    const lifted = added.filter((word) => banned.includes(word));
    if (view.id === id && added.length) view.learned = { language, words: added, lifted };
    view.undo = null;
    rethink();
  });
}

function unlearn() {
  const { language, words, lifted } = view.learned;
  return attempt(async () => {
    // The bans go back first, so that a failure halfway leaves none lifted.
    if (lifted.length) await wordsApi(language, "ban", lifted);
    const others = words.filter((/** @type {string} */ word) => !lifted.includes(word));
    if (others.length) await wordsApi(language, "undo", others);
    view.learned = null;
    rethink();
  });
}
