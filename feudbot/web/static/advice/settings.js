// The sheet of settings: the position's own, the advice's, and the word list's.

import { api, attempt } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { showWork } from "../shared/files.js";
import { capitalised, languageName, pageLanguage } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { openYourData } from "../shared/your-data.js";
import { setFields } from "./edits.js";
import { current } from "./history.js";
import { askToReset, chooseWordList } from "./importing.js";
import { options, reloadOptions, rules, setOption, state, update } from "./state.js";
import { advice as t, common } from "../shared/labels.js";
import { rethink } from "./thinking.js";
import { changeLanguage } from "./uploads.js";
import { officialListButton, unban } from "./words.js";

const TIMES = [0.5, null, 5, 15, 30]; // seconds; null is the usual fixed amount of work
const HIGHEST_SCORE = 9999;

export function openSettings() {
  const position = state.review ? null : current()?.position;
  const sheet = openSheet(t.settings, position && aboutPosition(position), aboutAdvice(), aboutWords(position));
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
  return section(
    t.thisPosition,
    choice(t.language, gameLanguages(), position.language, (language, select) => {
      select.closest("dialog").close(); // so that a refusal can be seen
      changeLanguage(language);
    }),
    scoreFields(position.scores),
    choice(t.passes, passes, position.passes ?? 0, (count) => setFields({ passes: count })),
  );
}

function scoreFields(scores) {
  const range = { type: "number", min: -HIGHEST_SCORE, max: HIGHEST_SCORE };
  const inputs = [t.myScore, t.theirScore].map((label, at) =>
    make("input", { ...range, "aria-label": label, value: scores?.[at] }),
  );
  const onchange = () => {
    if (!inputs.every((input) => input.reportValidity())) return;
    const given = inputs.map((input) => input.valueAsNumber);
    setFields({ scores: given.some(Number.isNaN) ? null : given });
  };
  return make("div", { class: "field" }, t.scores, make("div", { class: "scores", onchange }, inputs));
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
function aboutWords(position) {
  const place = make("div", { class: "stack" });
  const show = (language) => {
    const again = () => show(language);
    const list = make("div", { class: "stack" });
    const reset = button(t.resetList, () => askToReset(language, again), { hidden: true });
    fill(place, list, button(t.importList, () => chooseWordList(language, again)), reset);
    showWork(list, t.openingList, async () => {
      const words = await api(`/api/words/${language}`).catch((error) => {
        reset.hidden = error.answer?.cause !== "imported_list_damaged";
        throw error;
      });
      reset.hidden = !words.imported;
      return [dictionaryChoice(words, again), listParts(words, position)];
    });
  };
  const first = position?.language ?? state.words?.language ?? rules.last_language ?? pageLanguage;
  show(first);
  return section(t.wordList, !position && choice(t.listLanguage, gameLanguages(), first, show), place);
}

function dictionaryChoice({ language, dictionary, dictionaries }, then) {
  const use = (name) =>
    attempt(async () => {
      await api(`/api/words/${language}/use`, { body: { dictionary: name } });
      rethink();
      then();
    });
  const named = dictionaries.map((name) => [name, t.dictionaries[language]?.[name]]);
  return dictionaries.length > 1 && choice(t.dictionary, named, dictionary, use);
}

function listParts({ language, source, size, allowed, banned, can_fetch: canFetch }, position) {
  const lift = (word) => (position ? unban(word) : attempt(() => api(`/api/words/${language}/undo`, { body: { words: [word] } })));
  const chips = (words, label) => words.map((word) => {
    const chip = button(`${word} ✕`, () => lift(word).then(() => chip.remove()));
    chip.setAttribute("aria-label", label(word));
    return chip;
  });
  return [
    make("p", { class: "faint" }, t.listSize(size, source), " ", banned.length ? t.bannedWords : t.noneBanned),
    banned.length > 0 && make("div", { class: "row" }, chips(banned, t.unban)),
    allowed.length > 0 && make("details", {}, make("summary", {}, t.allowedWords(allowed.length)), make("div", { class: "row" }, chips(allowed, t.unallow))),
    canFetch && position && officialListButton(language),
  ];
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
