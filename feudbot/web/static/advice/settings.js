// The sheet of settings: the position's own, the advice's, and the word list's.

import { missingListNote } from "../app/missing-lists.js";
import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { showWork } from "../shared/files.js";
import { capitalised, languageName, pageLanguage } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { openYourData } from "../shared/your-data.js";
import { changeLanguage, setPasses, setScores, usualLanguage } from "./corrections.js";
import { changeGames } from "./filed.js";
import { gameChoice } from "./games.js";
import { askToReset, chooseWordList } from "./importing.js";
import { ownWords } from "./own-words.js";
import { current, options, reloadOptions, rules, setOption, state, update } from "./state.js";
import { advice as t, common } from "../shared/labels.js";
import { rethink } from "./thinking.js";
import { officialListButton } from "./words.js";

const TIMES = [0.5, null, 5, 15, 30]; // seconds; null is the usual fixed amount of work
const HIGHEST_SCORE = 9999;

export function openSettings() {
  const position = state.review ? null : current()?.position;
  const language = position?.language ?? usualLanguage();
  const own = section(t.ownWords, ownWords(language));
  const sheet = openSheet(t.settings, position && aboutPosition(position), aboutAdvice(), aboutWords(position, language), own);
  const toData = () => {
    sheet.close();
    openYourData(() => {
      reloadOptions();
      rethink();
    });
  };
  sheet.firstChild.append(section(common.data.title, button(t.saveOrRestore, toData)));
}

export function gameLanguages() {
  const languages = Object.keys(rules.languages).map((code) => [code, capitalised(languageName(code))]);
  return languages.sort(([, a], [, b]) => a.localeCompare(b, pageLanguage));
}

function aboutPosition(position) {
  const passes = Array.from({ length: position.rules?.pass_limit ?? rules.pass_limit }, (_, count) => [count, count]);
  const isCounted = current().most_passes <= (position.passes ?? 0);
  return section(
    t.thisPosition,
    choice(t.language, gameLanguages(), position.language, (language, select) => {
      select.closest("dialog").close(); // so that a refusal can be seen
      changeLanguage(language);
    }),
    scoreFields(position.scores ?? current().one_score),
    choice(t.passes, isCounted ? passes : [[null, t.notKnown], ...passes], isCounted ? (position.passes ?? 0) : null, (count) => count !== null && setPasses(count)),
    gameChoice(),
  );
}

function scoreFields(scores) {
  const range = { type: "number", min: -HIGHEST_SCORE, max: HIGHEST_SCORE };
  const inputs = [t.myScore, t.theirScore].map((label, at) =>
    make("input", { ...range, "aria-label": label, value: scores?.[at] }),
  );
  const given = () => inputs.map((input) => (input.value === "" ? null : input.valueAsNumber));
  const lacksOne = () => given().filter((score) => score === null).length === 1;
  const reminder = make("p", { class: "faint", role: "status", hidden: !lacksOne() }, t.oneScore);
  const oninput = () => (reminder.hidden = !lacksOne());
  const onchange = () => inputs.every((input) => input.reportValidity()) && setScores(given());
  return [make("div", { class: "field" }, t.scores, make("div", { class: "scores", oninput, onchange }, inputs)), reminder];
}

function aboutAdvice() {
  const set = (name, then) => (value) => {
    setOption(name, value);
    then();
  };
  const times = TIMES.map((seconds) => [seconds, seconds >= 1 ? t.time(seconds) : seconds ? t.quickTime : t.usualTime]);
  return section(
    t.theAdvice,
    tick(t.hintsFirst, options.hints, set("hints", () => update({ hint: 0, chosen: null }))),
    tick(t.everydayWords, options.common, set("common", rethink)),
    tick(t.sureWords, options.sure, set("sure", rethink)),
    choice(t.thinkingTime, times, options.seconds, set("seconds", rethink)),
  );
}

/** The position's list or, without one, that of any language. */
function aboutWords(position, first) {
  const place = make("div", { class: "stack" });
  const show = (language) => {
    const again = () => show(language);
    const list = make("div", { class: "stack" });
    const reset = button(t.resetList, () => askToReset(language, again), { hidden: true });
    const dictionary = make("div", { hidden: true });
    const offer = (chosen) => {
      fill(dictionary, dictionaryChoice(language, chosen, list, again, position && current().game));
      dictionary.hidden = !dictionary.firstChild;
    };
    fill(place, dictionary, list, button(t.importList, () => chooseWordList(language, again)), reset);
    showWork(list, t.openingList, async () => {
      const words = await api(`/api/words/${language}`).catch((error) => {
        reset.hidden = error.answer?.cause !== "imported_list_damaged";
        if (error.answer?.cause === "dictionary_unreadable") offer(null);
        throw error;
      });
      reset.hidden = !words.imported;
      offer((position && current().dictionary) ?? words.dictionary);
      const size = make("p", { class: "faint" }, t.listSize(words.size, words.source));
      return [size, await missingListNote(words), words.can_fetch && position && officialListButton(language)];
    });
  };
  show(first);
  return section(t.wordList, !position && choice(t.listLanguage, gameLanguages(), first, show), place);
}

/** `chosen` is null where the stored choice cannot be read. It goes for `game`, and for new games. A refusal is shown in `status`. */
function dictionaryChoice(language, chosen, status, then, game) {
  const named = rules.dictionaries[language].map((name) => [name, t.dictionaries[language]?.[name]]);
  const choices = chosen ? named : [[null, t.chooseOne], ...named];
  const use = (name, select) =>
    name &&
    showWork(status, t.openingList, async () => {
      await api(`/api/words/${language}/use`, { body: { dictionary: name } }).catch((error) => {
        select.selectedIndex = choices.findIndex(([value]) => value === chosen);
        throw error;
      });
      if (game) await changeGames("/set", { body: { game, dictionary: name } });
      if (game) state.entry = { ...current(), dictionary: name };
      rethink();
      then();
    });
  return named.length > 1 && choice(t.dictionary, choices, chosen, use);
}

function section(title, ...content) {
  return make("section", { class: "stack" }, make("h3", {}, title), content);
}

function tick(label, checked, set) {
  const onchange = ({ target }) => set(target.checked);
  return make("label", { class: "field" }, label, make("input", { type: "checkbox", checked, onchange }));
}

/** choices are [value, text]. */
function choice(label, choices, chosen, set) {
  const onchange = ({ target }) => set(choices[target.selectedIndex][0], target);
  const items = choices.map(([value, text]) => make("option", { selected: value === chosen }, text));
  return make("label", { class: "field" }, label, make("select", { onchange }, items));
}
