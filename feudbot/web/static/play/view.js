// Practice: the form for a new game, the game, or its review.

import { Report } from "../review/report.js";
import { onSettingsChange } from "../settings/options.js";
import { fill } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { play as t, laying as words } from "../shared/labels.js";
import { translate } from "../shared/language.js";
import { randomId } from "../shared/owner.js";
import { rules } from "../shared/rules.js";
import { acceptFromLink } from "../shared/transfer.js";
import { takeInOldEntries } from "../shared/upgrade.js";
import { trainAddress } from "../shell/addresses.js";
import { syncHistory } from "../shell/history.js";
import { Presence } from "../shell/presence.js";
import { elementFromTemplate } from "../shell/template.js";
import { get, post } from "./asking.js";
import { keepOpen, openGame } from "./drafts.js";
import { GamesSheet } from "./games.js";
import { ScreenshotCheck } from "./screenshot.js";
import { showSetup } from "./setup.js";
import { Table } from "./table.js";

/**
 * @typedef {{settings: {language: string}, name: string, position?: unknown}} Answers The form's.
 * @typedef {object} Layer It lies over the game, or over the form where there is no game.
 * @property {"setup" | "reading" | "analysis"} id
 * @property {() => void} reopen
 * @property {boolean} [isUnfinished] Its work is called off when the view is left.
 */

const SCREENS = ["setup", "reading", "game", "analysis"];

const presence = new Presence(elementFromTemplate("play"));
const table = new Table(presence, rules.languages, { setup, games, analysis, lost });
const check = new ScreenshotCheck(presence, rules.languages, {
  onStart: (position) => presence.attempt(() => start({ ...wanted, position })),
  onBack: back,
});
const report = new Report(presence.part("report"), {
  onPlace(opened) {
    place = opened;
    syncHistory();
  },
});
/** @type {Answers} While the screenshot is checked. */
let wanted;
/** @type {Layer[]} */
let layers = [];
/** @type {import("../review/game.js").Place | null} The review's open turn, which Back closes first. */
let place = null;
let layerWork = new AbortController();
/** @type {Map<string, string>} By what was asked for, so that asking twice starts one game. */
const newIds = new Map();

translate(presence.element, t);
presence.part("keys").textContent = words.keys;
presence.part("leave-review").onclick = () => turnTo([]);
// The words may have changed, or a restore may have brought games.
onSettingsChange(() => {
  if (!presence.isShown) return;
  table.catchUp();
  resumeIfIdle();
});

/** @type {import("../shell/router.js").View} */
export const view = {
  element: presence.element,
  layers: { depth: () => layers.length + Number(place !== null), leave: back },
  show() {
    if (presence.isShown) turnTo([]);
    else enter();
    acceptFromLink(games);
    resumeIfIdle();
  },
  hide() {
    presence.leave();
    layerWork.abort();
    table.leave();
  },
};

function enter() {
  presence.enter();
  const { signal } = presence;
  for (const prefix of ["", "read-"]) {
    const stop = fitOnScreen(presence.part(`${prefix}table`), presence.part(`${prefix}board`));
    signal.addEventListener("abort", stop);
  }
  addEventListener("hashchange", () => acceptFromLink(games), { signal });
  table.isAway = layers.length > 0;
  table.enter();
  if (layers.at(-1)?.isUnfinished) layers.at(-1)?.reopen();
}

/** @param {Layer[]} stacked */
function turnTo(stacked) {
  layerWork.abort();
  layerWork = new AbortController();
  layers = stacked;
  place = null;
  syncHistory();
  const shown = layers.at(-1)?.id ?? (table.game ? "game" : hasForm() && "setup");
  for (const id of SCREENS) presence.part(id).hidden = id !== shown;
  table.isAway = shown !== "game";
  presence.scrollToTop();
}

const hasForm = () => presence.part("setup").hasChildNodes();

/**
 * @param {Layer["id"]} id
 * @param {() => void} [reopen]
 * @returns {Layer}
 */
function cover(id, reopen = () => cover(id)) {
  const under = layers.filter((layer) => layer.id === "setup" && id === "reading");
  const layer = { id, reopen };
  turnTo([...under, layer]);
  return layer;
}

function back() {
  const opened = place;
  if (opened) {
    report.open(null);
    return () => report.open(opened);
  }
  const top = layers.at(-1);
  turnTo(layers.slice(0, -1));
  return top?.reopen;
}

/** @param {{id: string}} game */
function open(game) {
  keepOpen(game.id);
  table.open(game);
  turnTo([]);
}

function setup() {
  return presence.attempt(async () => showForm(await get("/options")));
}

/** @param {any} options As `GET /api/play/options` answers. */
function showForm({ choices, defaults, longest_name, longest_game_name }) {
  const game = /** @type {any} */ (table.game);
  const language = startingLanguage("play", choices.language);
  showSetup(presence.part("setup"), {
    choices,
    longestName: longest_name,
    longestTitle: longest_game_name,
    settings: { ...(game?.settings ?? defaults), language },
    onStart: (/** @type {Answers} */ answers, /** @type {File | undefined} */ screenshot) =>
      presence.attempt(() => (screenshot ? read(answers, screenshot) : start(answers))),
    onGames: games,
    onBack: game && back,
  });
  if (game) cover("setup");
  else turnTo([]);
}

/**
 * @param {Answers} answers
 * @param {File} screenshot
 */
async function read(answers, screenshot) {
  await check.read(screenshot, answers.settings.language);
  wanted = answers;
  cover("reading");
}

/** @param {Answers} answers */
async function start(answers) {
  const asked = JSON.stringify(answers);
  if (!newIds.has(asked)) newIds.set(asked, randomId());
  const game = await post("new", { ...answers, game: newIds.get(asked) });
  newIds.clear();
  keepLanguage("play", game.settings.language);
  open(game);
}

function games() {
  if (!presence.isShown) return;
  const openId = () => /** @type {any} */ (table.game)?.id;
  table.isAway = true;
  new GamesSheet({
    openId: openId(),
    open,
    renamed: (game) => table.rename(game),
    deleted: (id) => id === openId() && presence.attempt(leaveGame),
    setup,
    closed: () => (table.isAway = layers.length > 0),
  });
}

/**
 * @param {string} game
 * @param {number} player
 */
async function analysis(game, player) {
  report.clear();
  presence.part("analysing").hidden = false;
  const layer = cover("analysis", () => analysis(game, player));
  layer.isUnfinished = true;
  const { signal } = layerWork;
  const found = await presence.attempt(() => get("/analysis", { game, player }, signal));
  if (signal.aborted) return;
  if (!found) return void back();
  layer.isUnfinished = false;
  presence.part("analysing").hidden = true;
  const hasCards = /** @type {any} */ (table.game)?.gives_cards;
  report.show(found, hasCards ? trainAddress({ practice: game }) : null);
}

function leaveGame() {
  keepOpen(null);
  table.close();
  fill(presence.part("setup")); // its way back led to that game
  turnTo([]);
  return resume();
}

function resumeIfIdle() {
  if (!table.game && !layers.length) presence.attempt(resume);
}

/** This tab's game, or else the browser's latest, or else the form. */
async function resume() {
  await takeInOldEntries();
  const { games: own, unreadable } = await get("/games");
  const id = openGame() ?? (own.find((/** @type {any} */ game) => !game.over) ?? own[0])?.id;
  if (id) return reopen(id);
  const options = await get("/options");
  if (!table.game && !hasForm()) showForm(options);
  if (unreadable.length) presence.showProblem(unreadable[0].problem);
}

/** @param {string} id */
async function reopen(id) {
  try {
    const { game } = await get("", { game: id });
    if (!table.game) open(game); // or the player has opened one meanwhile
  } catch (error) {
    const refusal = /** @type {import("../shared/api.js").Refusal} */ (error);
    if (!openGame() || !["gone", "unreadable"].includes(refusal.code)) throw error;
    await lost(refusal);
  }
}

/** @param {Error} refusal */
async function lost(refusal) {
  await presence.attempt(leaveGame);
  presence.showProblem(refusal.message);
}
