// The practice page: the form for a new game, the game, or its analysis.

import { api, attempt, showProblem } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { words } from "../shared/laying-strings.js";
import { showSetup } from "./setup.js";
import { t } from "./strings.js";
import { Table } from "./table.js";

let table;

function turnTo(shown) {
  for (const id of ["setup", "game", "analysis"]) byId(id).hidden = id !== shown;
  table.isAway = shown !== "game";
  scrollTo(0, 0);
}

async function setup() {
  const { choices, defaults } = await api("/api/play/options");
  const { game } = table;
  showSetup(byId("setup"), {
    choices,
    settings: game?.settings ?? defaults,
    replaces: game && !game.ending,
    onStart: (settings, screenshot) => attempt(() => start(settings, screenshot)),
    onBack: game && (() => turnTo("game")),
  });
  turnTo("setup");
}

async function start(settings, screenshot) {
  const { position, doubts = [] } = screenshot ? await api("/api/read", { body: screenshot }) : {};
  const game = await api("/api/play/new", { body: { settings, position } });
  table.doubts = doubts;
  table.open(game);
  turnTo("game");
  if (game.set_aside) showProblem(t.setAside(game.set_aside));
}

async function analysis(player) {
}

async function begin() {
  const { languages } = await api("/api/rules");
  table = new Table(languages, {
    setup: () => attempt(setup),
    analysis: (player) => attempt(() => analysis(player)),
  });
  const { game } = await api("/api/play").catch((error) => {
    if (error.code !== "unreadable") throw error;
    showProblem(t.refusals.unreadable ?? error.message);
    return {};
  });
  if (!game) return setup();
  table.open(game);
  turnTo("game");
}

byId("keys").textContent = words.keys;
attempt(begin);
