// The settings' part about a language's word list: its dictionary, and getting another list.

import { missingListNote } from "../app/missing-lists.js";
import { changeGames } from "../games/filed.js";
import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { choice, section } from "../shared/fields.js";
import { post, showWork } from "../shared/files.js";
import { settings as t } from "../shared/labels.js";
import { rules } from "../shared/rules.js";
import { context, gameLanguages } from "./context.js";
import { askToFetch, askToReset, chooseWordList } from "./importing.js";
import { wordsChanged } from "./options.js";

/** @param {string} first The language to begin with. */
export function wordListSection(first) {
  const place = make("div", { class: "stack" });
  const show = (/** @type {string} */ language) => showList(place, language);
  show(first);
  return section(t.wordList, choice(t.listLanguage, gameLanguages(), first, show), place);
}

/**
 * @param {HTMLElement} place
 * @param {string} language
 */
function showList(place, language) {
  const again = () => showList(place, language);
  const list = make("div", { class: "stack" });
  const reset = button(t.resetList, () => askToReset(language, again), { hidden: true });
  const offerDictionaries = (/** @type {string | null} */ chosen) =>
    rules.dictionaries[language].length > 1 &&
    list.before(dictionaryChoice(language, chosen, list, again));
  fill(
    place,
    list,
    button(t.importList, () => chooseWordList(language, again)),
    reset,
  );
  showWork(list, t.openingList, async () => {
    const words = await api(`/api/words/${language}`).catch((error) => {
      reset.hidden = error.answer?.cause !== "imported_list_damaged";
      if (error.answer?.cause === "dictionary_unreadable") offerDictionaries(null);
      throw error;
    });
    reset.hidden = !words.imported;
    offerDictionaries(openGameIn(language)?.dictionary ?? words.dictionary);
    return [
      make("p", { class: "faint" }, t.listSize(words.size, words.source)),
      await missingListNote(words),
      words.can_fetch && button(t.fetch, () => askToFetch(words, again)),
    ];
  });
}

/** @param {string} language */
const openGameIn = (language) =>
  context.entry?.position.language === language ? context.entry : null;

/**
 * The choice goes for new games, and for the game on show.
 * @param {string} language
 * @param {string | null} chosen Null where the stored choice cannot be read.
 * @param {HTMLElement} status Where a refusal is shown.
 * @param {() => void} then
 */
function dictionaryChoice(language, chosen, status, then) {
  /** @type {[string | null, string][]} */
  const choices = rules.dictionaries[language].map((/** @type {string} */ name) => [
    name,
    t.dictionaries[language][name],
  ]);
  if (!chosen) choices.unshift([null, t.chooseOne]);
  return choice(t.dictionary, choices, chosen, (dictionary, select) => {
    if (!dictionary) return;
    showWork(status, t.openingList, async () => {
      await post(`/api/words/${language}/use`, { dictionary }).catch((error) => {
        select.selectedIndex = choices.findIndex(([value]) => value === chosen);
        throw error;
      });
      const entry = openGameIn(language);
      if (entry?.game) {
        await changeGames("/set", { body: { game: entry.game, dictionary } });
        entry.dictionary = dictionary;
      }
      wordsChanged();
      then();
    });
  });
}
