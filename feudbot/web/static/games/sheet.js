// What the player can do with one game: name it, open its positions, join it to another, delete it.

import { Refusal } from "../shared/api.js";
import { button, make } from "../shared/dom.js";
import { choice } from "../shared/fields.js";
import { showWork } from "../shared/files.js";
import { advice, common, games as t } from "../shared/labels.js";
import { scorePair } from "../shared/scores.js";
import { openSheet } from "../shared/sheet.js";
import { positionAddress, reviewAddress } from "../shell/addresses.js";
import { askGames, changeGames } from "./filed.js";
import { titleWithScore } from "./label.js";

/**
 * @typedef {import("./label.js").Named & {id: string, language: string, scores: number[] | null}} Game
 * @typedef {{onChange: () => void, onDelete?: () => void}} Handlers
 */

const LONGEST_NAME = 40; // as in games/names.py
const MOST_CHOICES = 20; // other games

/**
 * @param {Game} game
 * @param {Handlers} handlers
 */
export function openGameSheet(game, handlers) {
  const { name, portrait: src } = game;
  const portrait = !name && src && make("img", { class: "opponent", src, alt: t.opponent });
  openSheet(titleWithScore(game), portrait, gameFields(game.id, handlers));
}

/**
 * @param {string} id
 * @param {Handlers} handlers
 */
export function gameFields(id, { onChange, onDelete }) {
  const place = make("div", { class: "stack game-fields" });
  const close = () => place.closest("dialog")?.close();
  /** @type {(route: string, fields: object) => Promise<void>} */
  const change = async (route, fields) => {
    await changeGames(route, { body: { game: id, ...fields } });
    onChange();
  };
  const remove = () => {
    close();
    onDelete?.();
  };
  // It leads a fold, which opens upwards, so no thumb meets it by chance.
  const deleteButton = onDelete && button(t.deleteGame, remove, { class: "danger" });
  showWork(place, t.opening, async () => {
    const { game, positions, resigned, opponent } = await askGames("/one", { query: { game: id } });
    const others = otherGames((await askGames("")).games, game);
    const seldom = [
      deleteButton,
      savedChoice(t.whoResigned, Object.entries(t.resigned), resigned ?? "nobody", (who) =>
        change("/set", { resigned: who }),
      ),
      others.length > 0 &&
        savedChoice(t.joinWith, [["", t.chooseGame], ...others], "", async (other) => {
          if (other) await change("/join", { other }).then(close);
        }),
    ];
    const summary = make("summary", {}, onDelete ? t.changeOrDelete : t.change);
    return [
      nameField(game.name, (name) => change("/set", { name })),
      savedChoice(t.opponentIs, Object.entries(t.levels), opponent ?? "auto", (level) =>
        change("/set", { opponent: level }),
      ),
      make("a", { href: reviewAddress(id), class: "button" }, advice.review),
      make("h3", {}, t.screenshots(positions.length)),
      make("div", { class: "positions" }, positions.reverse().map(positionLink)),
      make("details", {}, summary, make("div", { class: "stack" }, seldom)),
    ];
  }).then(() => deleteButton && place.querySelector(":scope > .alarm")?.after(deleteButton));
  return place;
}

/**
 * The choice of the game that a position is filed in.
 * @param {string} id The position's.
 * @param {string} own Its game's.
 * @param {() => void} onMove
 */
export function gameChoice(id, own, onMove) {
  const place = make("div", { class: "stack" });
  showWork(place, t.opening, async () => {
    /** @type {{games: Game[]}} */
    const { games } = await askGames("");
    const game = games.find((each) => each.id === own);
    if (!game) return null;
    /** @type {[string, string][]} */
    const choices = [asChoice(game), ...otherGames(games, game), ["", t.ownGame]];
    return savedChoice(t.filedIn, choices, own, async (chosen) => {
      await changeGames("/move", { body: { id, game: chosen || null } });
      onMove();
    });
  });
  return place;
}

/** @param {{id: string, rack: string, scores: number[] | null, tiles: number}} position */
function positionLink({ id, rack, scores, tiles }) {
  const detail = make("small", {}, scores ? scorePair(scores) : common.tiles(tiles));
  return make("a", { href: positionAddress(id), class: "button" }, rack || "–", " ", detail);
}

/**
 * The name is kept as it is typed, so that closing the sheet loses nothing.
 * @param {string | null} name
 * @param {(name: string) => Promise<void>} rename
 */
function nameField(name, rename) {
  const look = { placeholder: t.opponentsName, autocomplete: "off", enterkeyhint: "done" };
  const input = make("input", { value: name, maxlength: LONGEST_NAME, ...look });
  const field = make("label", { class: "field" }, t.name, input);
  let [saved, sent] = [name ?? "", Promise.resolve()];
  const save = async () => {
    const { value } = input;
    if (value !== saved) await rename(value);
    saved = value;
  };
  input.oninput = () => {
    sent = sent.then(() => withRefusalBelow(field, save));
  };
  input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter") input.blur();
  };
  return field;
}

/**
 * A choice that goes back to what it was, if the change is refused.
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {string} first
 * @param {(value: string) => Promise<unknown>} choose
 */
function savedChoice(label, choices, first, choose) {
  let chosen = first;
  const field = choice(label, choices, first, async (value, select) => {
    select.disabled = true;
    await withRefusalBelow(field, async () => {
      await choose(value);
      chosen = value;
    });
    select.disabled = false;
    select.selectedIndex = choices.findIndex(([other]) => other === chosen);
  });
  return field;
}

/**
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 */
async function withRefusalBelow(control, work) {
  if (control.nextElementSibling?.matches(".alarm")) control.nextElementSibling.remove();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    control.after(make("p", { class: "alarm", role: "alert" }, error.message));
  }
}

/** @type {(games: Game[], own: Game) => [string, string][]} */
const otherGames = (games, own) =>
  games
    .filter(({ id, language }) => id !== own.id && language === own.language)
    .slice(0, MOST_CHOICES)
    .map(asChoice);

/** @type {(game: Game) => [string, string]} */
const asChoice = (game) => [game.id, titleWithScore(game)];
