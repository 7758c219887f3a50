// The offer to learn the board's words that the list lacks or doubts: word by word, with Undo.

import { wordsChanged } from "../settings/options.js";
import { enqueueWords } from "../settings/unsent-words.js";
import { wordTicks } from "../shared/fields.js";
import { common, advice as t } from "../shared/labels.js";
import { listed } from "../shared/language.js";
import { action } from "../shared/render.js";
import { openSheet } from "../shared/sheet.js";
import { current, state } from "./state.js";

/** The text and the buttons of the one note about it, or null. */
export function learningNote() {
  const { unknown_words_note: lacking, proven_words_note: proven } = state.advice ?? {};
  /** @type {string[]} */
  const vouched = proven?.params.words ?? [];
  const words = [...new Set([...vouched, ...(lacking?.params.words ?? [])])];
  const choose = () => chooseWords(words, vouched);
  if (state.learned) {
    const undo = action(common.undo, unlearn, { id: "undo-learn", class: "quiet" });
    const more = words.length > 0 && action(t.learnMore, choose, { id: "learn" });
    return { text: t.learned(listed(state.learned.words)), buttons: [undo, more] };
  }
  if (!words.length) return null;
  const text = [proven?.message, lacking?.message].filter(Boolean).join(" ");
  if (words.length > 1 || isBanned(words[0]))
    return { text, buttons: [action(t.chooseWords, choose, { id: "learn" })] };
  const add = action(proven ? t.learn : t.allow, () => learn(words), { id: "learn" });
  return { text, buttons: [add] };
}

/** @param {string} word */
const isBanned = (word) => Boolean(state.words?.banned.includes(word));

/**
 * Only a word that the screenshot vouches for starts ticked, and never one that is banned.
 * @param {string[]} words
 * @param {string[]} vouched
 */
function chooseWords(words, vouched) {
  const ticks = words.map((word) => ({
    word,
    checked: vouched.includes(word) && !isBanned(word),
    remark: isBanned(word) ? t.liftsBan : !vouched.includes(word) && t.notListed,
  }));
  openSheet(t.whichToAdd, wordTicks(ticks, t.addTicked, learn));
}

/** @param {string[]} chosen */
function learn(chosen) {
  const words = chosen.filter((word) => !state.words?.allowed.includes(word));
  if (!words.length) return;
  enqueueWords({ language: current().position.language, action: "allow", words });
  state.learned = { words, lifted: words.filter(isBanned) };
  wordsChanged();
}

function unlearn() {
  if (!state.learned) return;
  const { words, lifted } = state.learned;
  const { language } = current().position;
  // The bans go back first, so that a failure halfway leaves none lifted.
  enqueueWords(
    { language, action: "ban", words: lifted },
    { language, action: "undo", words: words.filter((word) => !lifted.includes(word)) },
  );
  state.learned = null;
  wordsChanged();
}
