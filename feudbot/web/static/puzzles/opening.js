// Opening the puzzle that a visit's address names, with the tabs, the languages and the help.

import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { puzzles as t, laying as words } from "../shared/labels.js";
import { capitalised, languageName, translate } from "../shared/language.js";
import { rules } from "../shared/rules.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { takeInOldEntries } from "../shared/upgrade.js";
import { go } from "../shell/history.js";
import { openArchive } from "./archive.js";
import { offerColours } from "./colours.js";
import { countDown, showDay } from "./days.js";
import { FreeGrid } from "./free-grid.js";
import { ThreePlays } from "./three-plays.js";

/** @typedef {import("./visit.js").Visit} Visit */

/** @type {Record<string, typeof ThreePlays | typeof FreeGrid>} */
export const PUZZLES = { "three-plays": ThreePlays, "free-grid": FreeGrid };
const LANGUAGES = Object.keys(rules.languages);

/** @param {Visit} visit */
export function openPuzzle(visit) {
  const { puzzle } = visit;
  translate(visit.element, t);
  showTabs(visit);
  const paragraphs = t.rules[puzzle].map((/** @type {string} */ rule) => make("p", {}, rule));
  fill(visit.part("rules-text"), paragraphs);
  visit.part("keys").textContent = puzzle === "free-grid" ? t.gridKeys : words.keys;
  offerColours(visit.part("colours"));
  // On the body, since the sheets and a dragged tile lie outside the view.
  document.body.classList.add(puzzle);
  const stopFitting = fitOnScreen(visit.part("table"), visit.part("board"));
  visit.signal.addEventListener("abort", () => {
    document.body.classList.remove(puzzle);
    delete document.body.dataset.colours;
    stopFitting();
  });
  return visit.attempt(() => deal(visit).catch((error) => offerWayOn(visit, error)));
}

/**
 * A look at the other puzzle leaves a challenge waiting under its tab.
 * @param {Visit} visit
 */
function showTabs(visit) {
  const { choices } = visit;
  saveInTab(`challenge.${visit.puzzle}`, choices.challenge && choices.address);
  for (const link of visit.part("tabs").querySelectorAll("a")) {
    const { puzzle = "" } = link.dataset;
    link.href = loadFromTab(`challenge.${puzzle}`) ?? choices.addressWith({ puzzle });
    link.setAttribute("aria-current", String(puzzle === visit.puzzle));
  }
}

/**
 * @param {Visit} visit
 * @param {string} language
 */
function showLanguages(visit, language) {
  const menu = /** @type {HTMLSelectElement} */ (visit.part("language"));
  const option = (/** @type {string} */ value) =>
    make("option", { value, selected: value === language }, capitalised(languageName(value)));
  fill(menu, LANGUAGES.map(option));
  menu.hidden = false;
  menu.onchange = () => visit.go({ language: menu.value });
}

/** @param {Visit} visit */
async function deal(visit) {
  const { choices } = visit;
  for (const warning of await takeInOldEntries()) visit.noticeOnce(warning);
  const own = startingLanguage("puzzles", LANGUAGES);
  const wanted = { date: choices.asked("date"), language: choices.asked("language") || own };
  if (LANGUAGES.includes(wanted.language)) showLanguages(visit, wanted.language);
  const request = { body: wanted, query: {} };
  const { date, language, today, seconds_left } = await api("/api/puzzle/today", request);
  if (!visit.isShown) return;
  visit.today = today;
  countDown(visit, seconds_left);
  if (language !== wanted.language) showLanguages(visit, language);
  // Someone else's link must not change the language that this browser plays in.
  const onPlay = () => visit.isShown && keepLanguage("puzzles", choices.challenge ? own : language);
  const { alphabet } = rules.languages[language];
  await new PUZZLES[visit.puzzle](visit, { date, language }, alphabet, onPlay).open();
  if (choices.asked("language")) onPlay();
  showDay(visit, date);
  visit.part("open-archive").onclick = () => openArchive(visit, language);
  visit.part("puzzle").classList.add("ready");
}

/**
 * @param {Visit} visit
 * @param {{code?: string}} error
 */
function offerWayOn(visit, error) {
  const usual = { date: null, language: null, level: null };
  const isChosen = Object.keys(usual).some((name) => visit.choices.asked(name) !== null);
  const toToday = button(t.toToday, () => visit.go(usual));
  const tryAgain = button(t.tryAgain, () => go(visit.choices.address));
  if (error.code === "refused" && isChosen) visit.notice(t.noSuchPuzzle, toToday);
  else if (error.code !== "unstarted") visit.notice(t.notOpened, tryAgain);
  throw error;
}
