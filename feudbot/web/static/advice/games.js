// The sheet of recent positions, grouped into games by the server's own way of telling.

import { api, Refusal } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { capitalised, languageName, pageLanguage } from "../shared/language.js";
import { scorePair } from "../shared/scores.js";
import { openSheet } from "../shared/sheet.js";
import { advice as t, common } from "../shared/labels.js";
import { EMPTY, splitTiles } from "../shared/tiles.js";
import { startByHand } from "./edits.js";
import { change, current, forget, history, restore } from "./history.js";
import { asReadings, openReview } from "./review.js";
import { state, update } from "./state.js";
import { openPosition } from "./thinking.js";
import { spinner } from "./verdict.js";

const LONGEST_NAME = 40; // as in review/names.py

export async function openGames() {
  const list = make("div", { class: "stack" }, spinner(t.sorting));
  const leaving = (action) => () => {
    sheet.close();
    action();
  };
  const sheet = openSheet(t.games, list, button(t.byHand, leaving(startByHand)));
  sheet.addEventListener("close", () => update()); // the position shows its game's name
  try {
    const sections = (await games()).map((game) => gameSection(game, leaving));
    fill(list, sections.length ? sections : make("p", { class: "faint" }, t.noGames));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(list, make("p", { class: "alarm", role: "alert" }, error.message));
  }
}

/** The game last looked at first, and each game's latest position first. */
async function games() {
  const entries = history();
  if (!entries.length) return [];
  const sorted = await api("/api/games", { body: asReadings(entries) });
  const latest = (game) => Math.max(...game.map((entry) => entry.time));
  return sorted.games
    .map(({ files, name }) => named(files.reverse(), name))
    .filter((game) => game.length)
    .sort((a, b) => latest(b) - latest(a));
}

/** So that a new screenshot shows whose game it is, before the sheet has been opened. */
export async function inheritName() {
  if (current().game_name || !history().some((entry) => entry.game_name)) return;
  try {
    await games();
    update();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error; // the advice does not need the name
  }
}

const entriesOf = (ids) => ids.flatMap((id) => history().filter((entry) => entry.id === id));

/** New positions take the game's name, so that it outlives the oldest. */
function named(ids, name) {
  for (const entry of entriesOf(ids)) if (name && !entry.game_name) change(entry.id, { game_name: name });
  return entriesOf(ids);
}

function gameSection(game, leaving) {
  const ids = game.map((entry) => entry.id);
  const section = make("section", { class: "game stack" });

  const refresh = () => (game = game.map((entry) => entriesOf([entry.id])[0] ?? entry));

  function show() {
    refresh();
    section.setAttribute("aria-label", title(game));
    const newest = button([title(game), make("small", {}, subtitle(game))], leaving(() => openPosition(ids[0])));
    const rename = button("✎", askName, { class: "quiet rename", "aria-label": t.nameGame });
    const analyse = button(t.analyse, leaving(() => openReview(ids)));
    const positions = game.map((entry) => positionButton(entry, leaving));
    fill(
      section,
      make("div", { class: "row" }, make("h3", {}, newest), rename, button(t.delete, remove, { class: "quiet" })),
      make("div", { class: "row" }, make("div", { class: "row positions" }, positions), analyse),
    );
  }

  function askName() {
    const look = { "aria-label": t.gameName, placeholder: t.gameName, autocomplete: "off", enterkeyhint: "done" };
    const input = make("input", { value: game[0].game_name, maxlength: LONGEST_NAME, ...look });
    // It is kept as it is typed, so that closing the sheet loses nothing.
    input.oninput = () => {
      for (const id of ids) change(id, { game_name: input.value.trim() || null });
    };
    const onsubmit = (event) => {
      event.preventDefault();
      show();
      section.querySelector(".rename").focus();
    };
    section.firstChild.replaceWith(make("form", { class: "row", onsubmit }, input, make("button", {}, t.saveName)));
    input.select();
    input.focus();
  }

  function remove() {
    refresh();
    forget(ids);
    if ([state.id, ...(state.review?.ids ?? [])].some((id) => ids.includes(id))) openPosition(null);
    const undo = button(t.undo, () => {
      restore(game);
      show();
      section.querySelector("button").focus();
    });
    fill(section, make("div", { class: "field" }, t.deleted(title(game)), undo));
    undo.focus();
  }

  show();
  return section;
}

function positionButton({ id, position }, leaving) {
  const tiles = position.board.flatMap(splitTiles).filter((tile) => tile !== EMPTY).length;
  const detail = make("small", {}, position.scores ? scorePair(position.scores) : common.tiles(tiles));
  const attributes = { "aria-pressed": String(id === state.id) };
  return button([position.rack || "–", detail], leaving(() => openPosition(id)), attributes);
}

/** Screenshots' names say nothing, so a game without a name goes by the longest word on its board. */
function title([{ position, game_name: name }]) {
  if (name) return name;
  const rows = position.board.map(splitTiles);
  const lines = [...rows, ...rows.map((_, column) => rows.map((row) => row[column]))];
  const words = lines.flatMap((line) => line.join("").toUpperCase().split(EMPTY));
  return words.reduce((best, word) => (word.length > best.length ? word : best)) || t.emptyBoard;
}

function subtitle(game) {
  const when = new Date(Math.max(...game.map((entry) => entry.time)));
  const format = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  const locale = navigator.languages.find((tag) => tag.startsWith(pageLanguage)) ?? pageLanguage;
  const language = capitalised(languageName(game[0].position.language));
  return `${language} · ${when.toLocaleString(locale, format)}`;
}
