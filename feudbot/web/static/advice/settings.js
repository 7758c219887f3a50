// The sheet of settings: the position's own, the advice's, and the word list's.

import { button, make } from "../shared/dom.js";
import { capitalised, languageName, pageLanguage } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { setFields } from "./edits.js";
import { current } from "./history.js";
import { options, rules, setOption, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { rethink } from "./thinking.js";
import { changeLanguage } from "./uploads.js";
import { officialListButton, unban } from "./words.js";

const TIMES = [0.5, null, 5, 15, 30]; // seconds; null is the usual fixed amount of work
const HIGHEST_SCORE = 9999;

export function openSettings() {
  const position = state.review ? null : current()?.position;
  const hasWords = position && state.words?.language === position.language;
  openSheet(t.settings, position && aboutPosition(position), aboutAdvice(), hasWords && aboutWords());
}

function aboutPosition(position) {
  const languages = Object.keys(rules.languages).map((code) => [code, capitalised(languageName(code))]);
  languages.sort(([, a], [, b]) => a.localeCompare(b, pageLanguage));
  const passes = Array.from({ length: position.rules?.pass_limit ?? rules.pass_limit }, (_, count) => [count, count]);
  return section(
    t.thisPosition,
    choice(t.language, languages, position.language, (language, select) => {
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
    choice(t.thinkingTime, times, options.seconds, set("seconds", rethink)),
  );
}

function aboutWords() {
  const { banned, can_fetch: canFetch, size } = state.words;
  const chips = banned.map((word) => {
    const chip = button(`${word} ✕`, () => unban(word).then(() => chip.remove()));
    chip.setAttribute("aria-label", t.unban(word));
    return chip;
  });
  return section(
    t.wordList,
    make("p", { class: "faint" }, t.listSize(size), " ", banned.length ? t.bannedWords : t.noneBanned),
    banned.length > 0 && make("div", { class: "row" }, chips),
    canFetch && officialListButton(),
  );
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
