// The practice page: the form for a new game, the game, or its analysis.

import "../shared/frame.js";
import { AnalysisView } from "../shared/analysis.js";
import { api, attempt, showProblem } from "../shared/api.js";
import { handleBack, syncHistory } from "../shared/back.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { laying as words, play as t } from "../shared/labels.js";
import { randomId } from "../shared/owner.js";
import { acceptFromLink } from "../shared/transfer.js";
import { takeInOldEntries } from "../shared/upgrade.js";
import { get, post } from "./asking.js";
import { keepOpen, openGame } from "./drafts.js";
import { GamesSheet } from "./games.js";
import { ScreenshotCheck } from "./screenshot.js";
import { showSetup } from "./setup.js";
import { Table } from "./table.js";

let table;
let check;
let wanted; // the form's answers, while the screenshot is checked
let views = []; // those that lie over the game, or over the form where there is no game
let leaving = new AbortController();
const newIds = new Map(); // by what was asked for, so that asking twice starts one game

function turnTo(stacked) {
  leaving.abort();
  leaving = new AbortController();
  views = stacked;
  syncHistory();
  const shown = views.at(-1)?.id ?? (table.game ? "game" : "setup");
  for (const id of ["setup", "reading", "game", "analysis"]) byId(id).hidden = id !== shown;
  table.isAway = shown !== "game";
  scrollTo(0, 0);
}

function cover(id, reopen = () => cover(id)) {
  turnTo([...views.filter((view) => view.id === "setup" && id === "reading"), { id, reopen }]);
}

function back() {
  const top = views.at(-1);
  turnTo(views.slice(0, -1));
  return top?.reopen;
}

function open(game) {
  keepOpen(game.id);
  table.open(game);
  turnTo([]);
}

async function setup() {
  const { choices, defaults, longest_name: longestName, longest_game_name: longestTitle } = await get("/options");
  const { game } = table;
  showSetup(byId("setup"), {
    choices,
    longestName,
    longestTitle,
    settings: { ...(game?.settings ?? defaults), language: startingLanguage("play", choices.language) },
    onStart: (answers, screenshot) => attempt(() => (screenshot ? read(answers, screenshot) : start(answers))),
    onGames: games,
    onBack: game && back,
  });
  if (game) cover("setup");
  else turnTo([]);
}

async function read(answers, screenshot) {
  await check.read(screenshot, answers.settings.language);
  wanted = answers;
  cover("reading");
}

async function start(answers) {
  const asked = JSON.stringify(answers);
  if (!newIds.has(asked)) newIds.set(asked, randomId());
  const game = await post("new", { ...answers, game: newIds.get(asked) });
  newIds.clear();
  keepLanguage("play", game.settings.language);
  open(game);
}

function games() {
  table.isAway = true;
  new GamesSheet({
    openId: table.game?.id,
    open,
    renamed: (game) => table.rename(game),
    deleted: (id) => id === table.game?.id && attempt(leaveGame),
    setup: () => attempt(setup),
    closed: () => (table.isAway = views.length > 0),
  });
}

async function analysis(game, player) {
  const report = make("div", { class: "row" }, make("span", { class: "spinner" }), t.analysing);
  fill(byId("analysis"), make("div", {}, button(table.game ? t.backToGame : t.screenshot.back, back)), report);
  cover("analysis", () => analysis(game, player));
  const { signal } = leaving;
  const found = await attempt(() => get("/analysis", { game, player }, signal));
  if (!found) return signal.aborted || back();
  report.className = "";
  new AnalysisView(report, { languages: table.languages }).show(found);
}

function leaveGame() {
  keepOpen(null);
  table.close();
  return resume();
}

/** This tab's game, or else the browser's latest, or else the form. */
async function resume() {
  const { games: own, unreadable } = await get("/games");
  const id = openGame() ?? (own.find((game) => !game.over) ?? own[0])?.id;
  try {
    if (id) return open((await get("", { game: id })).game);
  } catch (error) {
    if (!openGame() || !["gone", "unreadable"].includes(error.code)) throw error;
    return lost(error);
  }
  await setup();
  if (unreadable.length) showProblem(unreadable[0].problem);
}

async function lost(error) {
  await attempt(leaveGame);
  showProblem(error.message);
}

async function begin() {
  const { languages } = await api("/api/rules");
  table = new Table(languages, { setup: () => attempt(setup), games, analysis, lost });
  check = new ScreenshotCheck(languages, {
    onStart: (position) => attempt(() => start({ ...wanted, position })),
    onBack: back,
  });
  await takeInOldEntries();
  await resume();
  acceptFromLink(games);
}

byId("keys").textContent = words.keys;
fitOnScreen(byId("table"), byId("board"));
handleBack({ depth: () => views.length, leave: back });
attempt(begin);
