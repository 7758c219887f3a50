// The practice page: the form for a new game, the game, or its analysis.

import "../shared/frame.js";
import { AnalysisView } from "../shared/analysis.js";
import { api, attempt, showProblem } from "../shared/api.js";
import { handleBack, syncHistory } from "../shared/back.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { laying as words, play as t } from "../shared/labels.js";
import { showSetup } from "./setup.js";
import { Table } from "./table.js";

let table;
let reopen = null; // the view that lies over the game, if one does
let leaving = new AbortController();

function turnTo(shown, again = null) {
  leaving.abort();
  leaving = new AbortController();
  reopen = again;
  syncHistory();
  for (const id of ["setup", "game", "analysis"]) byId(id).hidden = id !== shown;
  table.isAway = shown !== "game";
  scrollTo(0, 0);
}

function backToGame() {
  const again = reopen;
  turnTo("game");
  return again;
}

async function setup() {
  const { choices, defaults, longest_name: longestName } = await api("/api/play/options");
  const { game } = table;
  showSetup(byId("setup"), {
    choices,
    longestName,
    settings: { ...(game?.settings ?? defaults), language: startingLanguage("play", choices.language) },
    replaces: game && !game.ending,
    onStart: (settings, screenshot) => attempt(() => start(settings, screenshot)),
    onBack: game && backToGame,
  });
  const show = () => turnTo("setup", game && show);
  show();
}

async function start(settings, screenshot) {
  const { position, doubts = [] } = screenshot ? await api("/api/read", { body: screenshot, query: { prefer: settings.language } }) : {};
  const game = await api("/api/play/new", { body: { settings, position } });
  keepLanguage("play", game.settings.language);
  table.doubts = doubts;
  table.open(game);
  turnTo("game");
  if (game.note) showProblem(game.note);
}

async function analysis(player, languages) {
  const report = make("div", { class: "row" }, make("span", { class: "spinner" }), t.analysing);
  fill(byId("analysis"), make("div", {}, button(t.backToGame, backToGame)), report);
  turnTo("analysis", () => analysis(player, languages));
  const { signal } = leaving;
  const found = await attempt(() => api("/api/play/analysis", { query: { player }, signal }));
  if (!found) return signal.aborted || backToGame();
  report.className = "";
  new AnalysisView(report, { languages }).show(found);
}

async function begin() {
  const { languages } = await api("/api/rules");
  table = new Table(languages, {
    setup: () => attempt(setup),
    analysis: (player) => analysis(player, languages),
  });
  const { game } = await api("/api/play").catch((error) => {
    if (error.code !== "unreadable") throw error;
    showProblem(error.message);
    return {};
  });
  if (!game) return setup();
  table.open(game);
  turnTo("game");
}

byId("keys").textContent = words.keys;
fitOnScreen(byId("table"), byId("board"));
handleBack({ depth: () => (reopen ? 1 : 0), leave: backToGame });
attempt(begin);
