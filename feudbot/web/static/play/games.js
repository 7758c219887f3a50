// The sheet "Practice games": this browser's, and carrying them to another device.

import { isApp } from "../app/status.js";
import { Refusal, showProblem } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { chooseFile, post as postFile, showWork } from "../shared/files.js";
import { cardsChoice } from "../shared/game-cards.js";
import { play } from "../shared/labels.js";
import { capitalised, decimal, languageName, pageLanguage } from "../shared/language.js";
import { owner } from "../shared/owner.js";
import { saveAsFile } from "../shared/saving.js";
import { confirm, openSheet } from "../shared/sheet.js";
import { transferButtons } from "../shared/transfer.js";
import { get, post } from "./asking.js";
import { called } from "./panels.js";

const t = play.games;

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} name
 * @property {string} language
 * @property {number} saved
 * @property {{name: string, role: string, score: number, computer: boolean}[]} players
 * @property {boolean} over
 *
 * @typedef {object} Page What the page does about a game.
 * @property {string | undefined} openId
 * @property {(game: any) => void} open
 * @property {(game: any) => void} renamed
 * @property {(id: string) => void} deleted
 * @property {() => void} setup
 * @property {() => void} closed
 */

export class GamesSheet {
  #page;
  #list = make("div", { id: "games", class: "stack" });
  #status = make("div", { role: "status" });
  #dialog;
  #isAsking = false; // for a game's count of cards

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    const query = { owner: owner() };
    const fromFile = () =>
      chooseFile((file) => this.#carryOn(() => postFile("/api/play/games/open", file, query)));
    this.#dialog = openSheet(
      t.title,
      this.#list,
      this.#status,
      make(
        "div",
        { class: "row actions" },
        button(t.fromFile, fromFile),
        button(play.newGame, () => this.#leave(page.setup), { class: "primary" }),
      ),
      isApp
        ? make("p", { class: "faint" }, t.carryingByFile)
        : transferButtons(() => this.#refresh()),
    );
    this.#dialog.addEventListener("close", page.closed);
    this.#refresh();
  }

  #refresh() {
    return showWork(this.#list, t.working, async () => this.#rows(await get("/games")));
  }

  /** @param {{games: Listing[], unreadable: {id: string, problem: string}[]}} listed */
  #rows({ games, unreadable }) {
    const own = [...games].sort((a, b) => Number(a.over) - Number(b.over));
    return [
      own.map((game) => this.#ownRow(game)),
      !own.length && make("p", { class: "faint" }, t.none),
      unreadable.map(({ id, problem }) => {
        const remove = button(t.delete, () => this.#askToDelete({ id, name: id }));
        return make("div", { class: "warning row" }, make("p", {}, problem), remove);
      }),
    ];
  }

  /** @param {Listing} game */
  #ownRow(game) {
    const open = row(game, () => this.#open(game));
    open.setAttribute("aria-current", game.id === this.#page.openId);
    const more = button("⋯", () => this.#showOwn(game), { "aria-label": t.more(game.name) });
    return make("div", { class: "game-row" }, open, more);
  }

  /** @param {Listing} game */
  #showOwn(game) {
    const status = make("div", { class: "stack", role: "status" });
    const name = make("input", { value: game.name, required: true, "aria-label": t.name });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      showWork(status, t.working, async () => {
        this.#page.renamed(await post("games/rename", { game: game.id, name: name.value }));
        sheet.close();
        await this.#refresh();
      });
    };
    const sheet = openSheet(
      game.name,
      make("form", { class: "game-row", onsubmit }, name, make("button", {}, t.rename)),
      button(t.toFile, () => showWork(status, t.working, () => toFile(game))),
      button(t.delete, () => this.#askToDelete(game, sheet)),
      status,
    );
  }

  /** @param {Listing} game */
  #open(game) {
    return this.#carryOn(async () => (await get("", { game: game.id })).game);
  }

  /** @param {() => Promise<any>} ask */
  async #carryOn(ask) {
    await showWork(this.#status, t.working, async () => {
      const game = await ask().catch((error) => {
        if (error instanceof Refusal && error.code === "gone") this.#refresh();
        throw error;
      });
      if (!this.#dialog.open) return;
      this.#leave(() => this.#page.open(game));
      if (game.notice) showProblem(game.notice);
    });
    this.#status.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {{id: string, name: string}} game
   * @param {HTMLDialogElement} [sheet]
   */
  async #askToDelete({ id, name }, sheet) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const cards = await cardsChoice({ practice: id });
    this.#isAsking = false;
    if (!(sheet ?? this.#dialog).open) return;
    const remove = () => {
      sheet?.close();
      showWork(this.#status, t.working, async () => {
        const asked = { game: id, cards: cards?.box.checked ?? false };
        fill(this.#list, this.#rows(await post("games/delete", asked)));
        this.#page.deleted(id);
      });
    };
    confirm(t.deleteSure(name), t.delete, remove, cards?.element);
  }

  /** @param {() => void} action */
  #leave(action) {
    this.#dialog.close();
    action();
  }
}

/**
 * @param {Listing} game
 * @param {() => void} onTap
 */
function row(game, onTap) {
  const faces = [make("b", {}, game.name), make("span", { class: "faint" }, about(game))];
  return button(faces, onTap, { class: "game" });
}

/** @param {Listing} game */
function about({ players, language, saved, over }) {
  const locale = pageLanguage === "en" ? "en-GB" : pageLanguage;
  const when = new Date(saved * 1000).toLocaleString(locale, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const scores = players.map(
    (player) => `${called(player)} ${decimal(player.score, { digits: 0 })}`,
  );
  return [over && t.over, ...scores, capitalised(languageName(language)), when]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Listing} game */
async function toFile(game) {
  const { name, content } = await get("/games/file", { game: game.id });
  return [saveAsFile(name, content), make("p", { class: "faint" }, t.openElsewhere)];
}
