// The day's top five with the bot among them, and the last seven days' winners.

import { isApp } from "../app/status.js";
import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { openGrid, ROUTE } from "./grids.js";
import { ignoreRefusal, longDate, row } from "./parts.js";
import { app, puzzles as t } from "../shared/labels.js";

const FRESH_FOR = 10_000; // milliseconds

export class Standings {
  element = make("div", { id: "standings", class: "card stack" });
  brief = make("div", { class: "stack" }); // the top five alone, for a result
  #visit;
  #query;
  #table;
  #bot = null;
  #isAskingBot = false;
  #asked = 0;
  #drawn;

  constructor(visit, day) {
    this.#visit = visit;
    this.#query = day;
  }

  get #isOver() {
    return this.#query.date < this.#visit.today;
  }

  // The bot may have to wait for its turn on the server, so the people come first.
  async refresh() {
    const mine = ++this.#asked;
    const table = await api(`${ROUTE}/standings`, { query: this.#query });
    if (mine === this.#asked || !this.#table) this.#table = table;
    this.#draw();
    if (this.#bot || this.#isAskingBot || !this.#visit.isShown) return;
    this.#isAskingBot = true;
    this.#bot = await api(`${ROUTE}/bot`, { query: this.#query, signal: this.#visit.signal }).finally(() => (this.#isAskingBot = false));
    this.#draw();
  }

  /** Others hand in meanwhile. On a phone they can do so only while this page is out of sight. */
  keepFresh(onAnswer) {
    const look = () => document.hidden || this.refresh().then(onAnswer, (error) => this.#visit.isShown && ignoreRefusal(error));
    this.#visit.onWaking(look);
    this.#visit.atMidnight.add(look);
    if (!isApp) this.#visit.every(FRESH_FOR, look);
  }

  #draw() {
    const { top, winners, problems } = this.#table;
    const bot = this.#bot;
    // A button that is drawn anew loses the focus, or the finger that is on it.
    const shows = JSON.stringify([this.#table, bot, this.#isOver]);
    if (shows === this.#drawn) return;
    this.#drawn = shows;
    fill(this.brief, make("h3", {}, t.topFive), topTable(top, bot));
    fill(
      this.element,
      make("h2", {}, t.topFive),
      isApp && make("p", { class: "faint" }, app.thisPhone),
      problems.map((problem) => make("p", { class: "warning" }, problem)),
      topTable(top, bot),
      !top.length && make("p", { class: "faint" }, t.nobodyYet),
      bot && (this.#isOver ? button(t.showBot, () => openGrid(t.bot, bot)) : make("p", { class: "faint" }, t.botLater)),
      winners.length > 0 && [make("h3", {}, t.winners), winners.map(winnerButton)],
    );
  }
}

function topTable(top, bot) {
  const rows = top.map(({ name, score }, at) => row([[`${at + 1}. `, make("bdi", {}, name)], score]));
  if (bot) rows.splice(top.filter(({ score }) => score > bot.score).length, 0, row([t.bot, bot.score], "faint"));
  return make("table", { class: "scores" }, rows);
}

function winnerButton(winner) {
  const { name, score, date } = winner;
  const faces = [make("bdi", {}, name), make("span", {}, score), make("span", { class: "faint" }, longDate(date))];
  return button(faces, () => openGrid(`${longDate(date)}: ${name}`, winner), { class: "line" });
}
