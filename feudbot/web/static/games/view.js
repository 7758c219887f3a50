// "My games": a row for each game, with those at my turn first.

import { usualLanguage } from "../settings/context.js";
import { onSettingsChange, options } from "../settings/options.js";
import { attempt, mendButton } from "../shared/api.js";
import { make } from "../shared/dom.js";
import { cardsChoice } from "../shared/game-cards.js";
import { common, games as t, train } from "../shared/labels.js";
import { action, h, render, spinner } from "../shared/render.js";
import { confirm } from "../shared/sheet.js";
import { trainAddress } from "../shell/addresses.js";
import { chooseBar } from "./bar.js";
import { changeGames, evenIfFull, followOtherTabs, hasFiledBefore } from "./filed.js";
import { changeIntake, intake, onIntake, openEntry, sendPictures, waitingCount } from "./intake.js";
import { titleWithScore } from "./label.js";
import { gameRow } from "./row.js";
import { openGameSheet } from "./sheet.js";
import { AT_A_TIME, onUpdate, refresh, state, stopRefreshing, update } from "./state.js";
import { welcome } from "./welcome.js";

/** @typedef {import("./state.js").Row} Row */

const GROUPS = ["mine", "theirs", "earlier"];

const element = make("div", { id: "my-games", class: "stack" });

/** @type {import("../shell/router.js").View} */
export const view = { element, show: refresh, hide: stopRefreshing };

function draw() {
  const { rows, total, refusal, problems } = state;
  const isBusy = waitingCount() > 0;
  // A first visit shows the welcome at once, since the engine takes a while to download.
  const isNew = rows ? !rows.length : !hasFiledBefore();
  const hasNothing = isNew && !isBusy && !state.deleted.length && !Object.keys(problems).length;
  const more = () => {
    state.limit += AT_A_TIME;
    refresh();
  };
  element.setAttribute("aria-busy", String(!rows && !refusal));
  render(
    element,
    isBusy && progress(),
    intake.leftOut.length > 0 && leftOut(),
    refusal && refused(refusal),
    state.deleted.map(deletedNote),
    hasNothing && welcome(),
    !rows && !isNew && !refusal && !isBusy && spinner(t.opening),
    GROUPS.map((name) => group(name, rows?.filter((row) => groupOf(row) === name) ?? [])),
    rows && total > rows.length && action(t.older, more, { id: "older" }),
    Object.entries(problems).map(damagedGame),
    h("a", { id: "to-training", class: "button", href: trainAddress() }, `${train.today} ›`),
    action(t.byHand, startByHand, { id: "by-hand", class: "link" }),
    chooseBar(null, t.choose),
  );
}

/** @param {Row} row */
const groupOf = ({ turn, old }) => (old || turn === "over" ? "earlier" : turn);

/**
 * @param {string} name
 * @param {Row[]} rows
 */
function group(name, rows) {
  const row = (/** @type {Row} */ game) => {
    const outlook = state.refusal ? null : state.outlooks[game.latest];
    const onDelete = () => askToRemove(game.id, titleWithScore(game));
    return gameRow(game, outlook, () =>
      openGameSheet(game, { onChange: refreshIfShown, onDelete }),
    );
  };
  if (!rows.length) return null;
  return h("section", { id: name }, h("h2", {}, t.groups[name]), h("ul", {}, rows.map(row)));
}

function progress() {
  const { done, stalled } = intake;
  if (stalled) return alarm("stalled", stalled, action(common.tryAgain, sendPictures));
  const said = spinner(t.readingMany(done + 1, done + waitingCount()));
  return h("div", { id: "progress", class: "card", role: "status" }, said);
}

/** @type {(id: string, text: string, ...buttons: import("../shared/render.js").Content[]) => any} */
const alarm = (id, text, ...buttons) =>
  h("div", { id, class: "alarm notice", role: "alert" }, h("p", {}, text), buttons);

/** @param {import("../shared/api.js").Refusal} refusal */
function refused({ code, message, answer }) {
  if (code === "unstarted") return null; // the app says above why it did not start
  const way = mendButton(/** @type {any} */ (answer).cause) || action(common.tryAgain, refresh);
  return alarm("refused", message, way);
}

/** @param {() => void} close */
const closeButton = (close) => action("✕", close, { class: "quiet", "aria-label": common.close });

function leftOut() {
  const lines = intake.leftOut.map((sentence) => h("p", {}, sentence));
  const close = closeButton(() => changeIntake({ leftOut: [] }));
  return h(
    "div",
    { id: "left-out", class: "warning notice", role: "alert" },
    h("div", {}, lines),
    close,
  );
}

/** @type {(deleted: import("./state.js").Deleted, at: number) => any} */
function deletedNote(deleted, at) {
  const forget = () => update({ deleted: state.deleted.filter((other) => other !== deleted) });
  const restore = () =>
    attempt(async () => {
      await changeGames("/undelete", { body: { deleted: deleted.game } });
      state.rows = null; // or the welcome would show until the list has come
      forget();
      refreshIfShown();
    });
  return h(
    "div",
    { key: `deleted ${at}`, class: "card notice deleted", role: "status" },
    h("p", {}, t.deleted(deleted.title)),
    deleted.game && action(common.undo, restore, { class: "link" }),
    closeButton(forget),
  );
}

/** @param {[string, string]} problem A game's id, and what is wrong with it. */
function damagedGame([id, sentence]) {
  const button = action(t.delete, () => askToRemove(id, id));
  return h("div", { key: id, class: "warning notice" }, h("p", {}, sentence), button);
}

/**
 * @param {string} id
 * @param {string} title
 */
async function askToRemove(id, title) {
  const cards = await cardsChoice({ game: id });
  if (!cards) return remove(id, title, false);
  const yes = () => remove(id, title, cards.box.checked);
  confirm(t.deleteSure(title), t.deleteGame, yes, cards.element);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {boolean} cards Whether they go too.
 */
function remove(id, title, cards) {
  return attempt(async () => {
    const { deleted: game } = await changeGames("/delete", { body: { game: id, cards } });
    const rows = state.rows?.filter((row) => row.id !== id) ?? null;
    update({ rows, deleted: [{ title, game }, ...state.deleted] });
    if (element.isConnected) scrollTo(0, 0);
    refreshIfShown();
  });
}

function startByHand() {
  return attempt(async () => {
    const body = { language: usualLanguage(), coached: options().coached };
    const entry = await evenIfFull(changeGames, "/start", { body });
    if (element.isConnected) openEntry(entry);
  });
}

function refreshIfShown() {
  if (element.isConnected) refresh();
}

onUpdate(draw);
for (const follow of [onIntake, onSettingsChange, followOtherTabs]) follow(refreshIfShown);
