// The sheet of this browser's games.

import { mendButton, Refusal } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { showWork } from "../shared/files.js";
import { common, advice as t } from "../shared/labels.js";
import { capitalised, languageName, pageLanguage } from "../shared/language.js";
import { scorePair } from "../shared/scores.js";
import { openSheet } from "../shared/sheet.js";
import { startByHand } from "./corrections.js";
import { askGames, changeGames } from "./filed.js";
import { openReview, refresh } from "./review.js";
import { current, state } from "./state.js";
import { openPosition } from "./thinking.js";

/**
 * @typedef {object} Game A row of `GET /api/games`.
 * @property {string} id
 * @property {string | null} name
 * @property {string} longest_word
 * @property {string} language
 * @property {[number, number] | null} scores
 * @property {boolean} over
 * @property {"won" | "lost" | "drawn" | null} result
 * @property {number} changed
 * @property {string} latest
 */
/** @typedef {{leaving: (action: () => void) => () => void, redraw: () => void, games: Game[]}} Sheet */

const LONGEST_NAME = 40; // as in games/names.py
const AT_A_TIME = 20; // games that are shown, or offered to choose from

export function openGames() {
  const list = make("div", { class: "stack" });
  /** @type {Sheet["leaving"]} */
  const leaving = (action) => () => {
    sheet.close();
    action();
  };
  const redraw = () =>
    showWork(list, t.openingGames, async () => {
      const { games, problems, cause, error } = await askGames("").catch((refusal) => {
        if (refusal.answer?.cause !== "store_damaged") throw refusal;
        return refusal.answer;
      });
      if (cause) return [make("p", { class: "alarm" }, error), mendButton(cause)];
      const damaged = Object.entries(problems).map((problem) => damagedGame(problem, redraw));
      const none = !games.length && !damaged.length && make("p", { class: "faint" }, t.noGames);
      return [none, sections({ games, leaving, redraw }), damaged];
    });
  const sheet = openSheet(t.games, list, button(t.byHand, leaving(startByHand)));
  redraw();
}

/** The choice of the game that the open position is filed in. */
export function gameChoice() {
  const { id, game: own, position } = current();
  const place = make("div", { class: "stack" });
  /** @param {string | null} game */
  const move = async (game) => {
    await changeGames("/move", { body: { id, game } });
    refresh();
  };
  /** @param {string} chosen */
  const draw = async (chosen) => {
    /** @type {{games: Game[]}} */
    const { games } = await askGames("");
    const mine = games.filter((game) => game.id === chosen);
    const choices = [...mine, ...others(games, chosen, position.language)].map(asChoice);
    return choice(t.filedIn, [...choices, ["", t.ownGame]], chosen, async (game) => {
      await move(game || null);
      const moved = await askGames("/position", { body: { id } });
      fill(place, await draw(moved.game));
    });
  };
  if (own) showWork(place, t.openingGames, () => draw(own));
  return place;
}

/**
 * @param {Sheet} sheet
 * @returns {HTMLElement[]}
 */
function sections(sheet, from = 0) {
  const shown = sheet.games.slice(from, from + AT_A_TIME).map((game) => gameSection(game, sheet));
  const more = button(t.olderGames, () => more.replaceWith(...sections(sheet, from + AT_A_TIME)));
  return sheet.games.length > from + AT_A_TIME ? [...shown, more] : shown;
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
function gameSection(game, sheet) {
  const section = make("section", { class: "game stack", "aria-label": title(game) });
  const name = make("span", {}, title(game));
  const open = sheet.leaving(() => openPosition(game.latest));
  const details = make("div", { class: "stack", hidden: true });
  const toggle = () => {
    details.hidden = !details.hidden;
    more.setAttribute("aria-expanded", String(!details.hidden));
    if (details.hidden) return;
    showWork(details, t.openingGames, async () => [
      ...(await aboutGame(game, sheet, name)),
      button(t.delete, remove, { class: "quiet" }),
    ]).then(() => details.querySelector(".alarm")?.after(button(t.delete, remove)));
  };
  const more = button("⋯", toggle, { "aria-label": t.aboutGame, "aria-expanded": "false" });
  const remove = () => {
    section.style.minHeight = `${section.offsetHeight}px`; // so a second tap meets no other game
    showWork(section, t.openingGames, async () => {
      const { deleted } = await changeGames("/delete", { body: { game: game.id } });
      refresh();
      const restore = () => changeGames("/undelete", { body: { deleted } }).then(sheet.redraw);
      const undo = button(t.undo, () => shown(restore, undo));
      return make("div", { class: "field" }, t.deleted(title(game)), deleted && undo);
    }).then(() => section.querySelector("button")?.focus());
  };
  const heading = make("h3", {}, button([name, make("small", {}, subtitle(game))], open));
  const review = button(
    t.analyse,
    sheet.leaving(() => openReview([game.latest])),
  );
  fill(section, make("div", { class: "row" }, heading, review, more), details);
  return section;
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {HTMLElement} name Where its title is shown.
 */
async function aboutGame(game, sheet, name) {
  const { positions, resigned } = await askGames("/one", { query: { game: game.id } });
  /** @param {string} route @param {object} fields */
  const change = async (route, fields) => {
    const changed = await changeGames(route, { body: { game: game.id, ...fields } });
    name.textContent = title(Object.assign(game, changed.game));
    name.nextElementSibling?.replaceChildren(subtitle(game));
    refresh();
  };
  const joinable = others(sheet.games, game.id, game.language).map(asChoice);
  return [
    make("div", { class: "row positions" }, positions.reverse().map(positionButton(sheet))),
    nameField(game, (text) => change("/set", { name: text })),
    choice(t.whoResigned, Object.entries(t.resigned), resigned ?? "nobody", (value) =>
      change("/set", { resigned: value }),
    ),
    joinable.length > 0 &&
      choice(t.joinWith, [["", t.chooseOne], ...joinable], "", async (other) => {
        if (other) await change("/join", { other }).then(sheet.redraw);
      }),
  ];
}

/** @param {Sheet} sheet */
const positionButton = (sheet) => (/** @type {any} */ position) => {
  const detail = position.scores ? scorePair(position.scores) : common.tiles(position.tiles);
  const open = sheet.leaving(() => openPosition(position.id));
  const attributes = { "aria-pressed": String(position.id === /** @type {any} */ (state).id) };
  return button([position.rack || "–", make("small", {}, detail)], open, attributes);
};

/**
 * The name is kept as it is typed, so that closing the sheet loses nothing.
 * @param {Game} game
 * @param {(name: string) => Promise<void>} rename
 */
function nameField(game, rename) {
  const look = { placeholder: t.gameName, autocomplete: "off", enterkeyhint: "done" };
  const input = make("input", { value: game.name, maxlength: LONGEST_NAME, ...look });
  const field = make("label", { class: "field" }, t.nameGame, input);
  let sent = Promise.resolve();
  input.oninput = () => {
    sent = sent.then(() =>
      shown(async () => input.value !== (game.name ?? "") && rename(input.value), field),
    );
  };
  input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter") input.blur();
  };
  return field;
}

/**
 * @param {string} label
 * @param {[string, string][]} choices Each is a value and its text.
 * @param {string} first The value that holds now.
 * @param {(value: string) => Promise<unknown>} choose
 */
function choice(label, choices, first, choose) {
  const options = choices.map(([value, text]) =>
    make("option", { value, selected: value === first }, text),
  );
  const select = make("select", {}, options);
  const field = make("label", { class: "field" }, label, select);
  let chosen = first;
  select.onchange = async () => {
    select.disabled = true;
    await shown(() => choose(select.value).then(() => (chosen = select.value)), field);
    Object.assign(select, { disabled: false, value: chosen });
  };
  return field;
}

/**
 * Do the work, and show any refusal below the control that asked for it.
 * @param {() => Promise<unknown>} work
 * @param {HTMLElement} control
 */
async function shown(work, control) {
  if (control.nextElementSibling?.matches(".alarm")) control.nextElementSibling.remove();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    control.after(make("p", { class: "alarm", role: "alert" }, error.message));
  }
}

/**
 * @param {[string, unknown]} problem A game's id, and what is wrong with it.
 * @param {() => void} redraw
 */
function damagedGame([game, sentence], redraw) {
  const remove = () => changeGames("/delete", { body: { game } }).then(redraw);
  const row = make(
    "div",
    { class: "field warning" },
    sentence,
    button(t.delete, () => shown(remove, row)),
  );
  return row;
}

/** @type {(games: Game[], id: string, language: string) => Game[]} */
const others = (games, id, language) =>
  games.filter((game) => game.id !== id && game.language === language).slice(0, AT_A_TIME);

/** @type {(game: Game) => [string, string]} */
const asChoice = (game) => [
  game.id,
  game.scores ? `${title(game)}, ${scorePair(game.scores)}` : title(game),
];

/** Screenshots' names say nothing, so a game without a name goes by its longest word. */
const title = (/** @type {Game} */ game) => game.name || game.longest_word || t.emptyBoard;

/** @param {Game} game */
function subtitle({ language, scores, over, result, changed }) {
  const locale = navigator.languages.find((tag) => tag.startsWith(pageLanguage)) ?? pageLanguage;
  const day = new Date(changed * 1000).toLocaleString(locale, { day: "numeric", month: "short" });
  const ending = over && t.results[result ?? "over"];
  const parts = [scores && scorePair(scores), ending, capitalised(languageName(language)), day];
  return parts
    .filter(Boolean)
    .map((part) => part.replaceAll(" ", "\xa0"))
    .join(" · ");
}
