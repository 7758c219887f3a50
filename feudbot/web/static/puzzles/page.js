// The puzzles' page. Its address holds the choices: ?puzzle=…&level=…&date=…&language=…
// A challenge adds to them: see challenge.js.

import "../shared/frame.js";
import { api, attempt } from "../shared/api.js";
import { handleBack } from "../shared/back.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { capitalised, languageName, translate } from "../shared/language.js";
import { laying as words, puzzles as t } from "../shared/labels.js";
import { load, save } from "../shared/storage.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { takeInOldEntries } from "../shared/upgrade.js";
import { openArchive } from "./archive.js";
import { challenged } from "./challenge.js";
import { offerColours } from "./colours.js";
import { FreeGrid } from "./free-grid.js";
import { addressWith, asked, go, longDate, notice, noticeOnce } from "./parts.js";
import { ThreePlays } from "./three-plays.js";

const PUZZLES = { "three-plays": ThreePlays, "free-grid": FreeGrid };
const puzzle = [asked("puzzle"), load("puzzle"), "three-plays"].find((name) => Object.hasOwn(PUZZLES, name));

// A look at the other puzzle leaves a challenge waiting under its tab.
function showTabs() {
  saveInTab(`challenge.${puzzle}`, challenged && location.href);
  for (const link of byId("tabs").children) {
    link.href = loadFromTab(`challenge.${link.dataset.puzzle}`) ?? addressWith({ puzzle: link.dataset.puzzle });
    link.setAttribute("aria-current", link.dataset.puzzle === puzzle);
  }
}

function showLanguages(language, languages) {
  const option = (code) => make("option", { value: code, selected: code === language }, capitalised(languageName(code)));
  fill(byId("language"), Object.keys(languages).map(option));
  byId("language").hidden = false;
  byId("language").onchange = ({ target }) => go({ language: target.value });
}

function showDay({ date, today }) {
  const field = Object.assign(byId("day"), { value: date, min: "2000-01-01", max: today });
  const open = () => field.validity.valid && field.value !== date && go({ date: field.value === today ? null : field.value });
  // While a date is being typed it changes at every digit, so that waits for Enter.
  let isTyping = false;
  field.onpointerdown = () => (isTyping = false);
  field.onkeydown = ({ key }) => (key === "Enter" ? open() : (isTyping = true));
  field.onchange = () => isTyping || open();
  field.onblur = open;
  const sentences = [
    challenged && (challenged.isAided ? t.challengedAided : t.challenged)(challenged.score),
    date !== today && t.otherDay(longDate(date)),
  ].filter(Boolean);
  if (sentences.length) notice(sentences.join(" "), date !== today && button(t.toToday, () => go({ date: null })));
}

// The day is the server's. A game that is under way at midnight is left in peace.
function countDown(seconds) {
  const midnight = Date.now() + seconds * 1000;
  const timer = setInterval(tick, 1000);
  function tick() {
    const left = Math.max(0, Math.ceil((midnight - Date.now()) / 1000));
    const parts = [left / 3600, (left / 60) % 60, left % 60].map((part) => `${Math.floor(part)}`.padStart(2, "0"));
    byId("countdown").textContent = left ? t.countdown(parts.join(":")) : "";
    if (left) return;
    clearInterval(timer);
    notice(t.newDay, button(t.toToday, () => go({ date: null })));
  }
  tick();
}

async function start() {
  const { languages } = await api("/api/rules");
  for (const warning of await takeInOldEntries()) noticeOnce(warning);
  const own = startingLanguage("puzzles", Object.keys(languages));
  const language = asked("language") || own;
  if (Object.hasOwn(languages, language)) showLanguages(language, languages);
  const day = await api("/api/puzzle/today", { body: { date: asked("date"), language } });
  showLanguages(day.language, languages);
  const letters = languages[day.language].alphabet;
  // Someone else's link must not change the language that this browser plays in.
  const onPlay = () => keepLanguage("puzzles", challenged ? own : day.language);
  await new PUZZLES[puzzle]({ date: day.date, language: day.language }, letters, onPlay, day.today).open();
  if (asked("language")) onPlay();
  showDay(day);
  countDown(day.seconds_left);
  byId("open-archive").onclick = () => openArchive(puzzle, day);
  byId("puzzle").classList.add("ready");
}

function offerWayOn(error) {
  const isBadAddress = error.code === "refused" && ["date", "language", "level"].some((name) => asked(name) !== null);
  if (isBadAddress) notice(t.noSuchPuzzle, button(t.toToday, () => go({ date: null, language: null, level: null })));
  else if (error.code !== "unstarted") notice(t.notOpened, button(t.tryAgain, () => location.reload()));
  throw error;
}

save("puzzle", puzzle);
// Or a reload would open the puzzle that another tab has chosen since.
if (!asked("puzzle") && !challenged) history.replaceState(history.state, "", addressWith({ puzzle }));
document.body.classList.add(puzzle);
translate(document.querySelector("main"), t);
showTabs();
fill(byId("rules-text"), t.rules[puzzle].map((rule) => make("p", {}, rule)));
byId("keys").textContent = puzzle === "free-grid" ? t.gridKeys : words.keys;
offerColours(byId("colours"));
fitOnScreen(byId("table"), byId("board"));
handleBack();
attempt(() => start().catch(offerWayOn));
