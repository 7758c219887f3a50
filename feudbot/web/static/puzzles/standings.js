// The day's top five with the bot among them, and the last seven days' winners.

import { isApp } from "../app/status.js";
import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { openGrid, ROUTE } from "./grids.js";
import { longDate, row } from "./parts.js";
import { app, puzzles as t } from "../shared/labels.js";

export class Standings {
  element = make("div", { id: "standings", class: "card stack" });
  #query;
  #isOver;
  #table;
  #bot = null;

  constructor(day, today) {
    this.#query = day;
    this.#isOver = day.date < today;
  }

  // The bot may have to wait for its turn on the server, so the people come first.
  async refresh() {
    this.#table = await api(`${ROUTE}/standings`, { query: this.#query });
    this.#draw();
    this.#bot ??= await api(`${ROUTE}/bot`, { query: this.#query });
    this.#draw();
  }

  #draw() {
    const { top, winners, problems } = this.#table;
    const bot = this.#bot;
    const rows = top.map(({ name, score }, at) => row([[`${at + 1}. `, make("bdi", {}, name)], score]));
    if (bot) rows.splice(top.filter(({ score }) => score > bot.score).length, 0, row([t.bot, bot.score], "faint"));
    fill(
      this.element,
      make("h2", {}, t.topFive),
      isApp && make("p", { class: "faint" }, app.thisPhone),
      problems.map((problem) => make("p", { class: "warning" }, problem)),
      make("table", { class: "scores" }, rows),
      !top.length && make("p", { class: "faint" }, t.nobodyYet),
      bot && (this.#isOver ? button(t.showBot, () => openGrid(t.bot, bot)) : make("p", { class: "faint" }, t.botLater)),
      winners.length > 0 && [make("h3", {}, t.winners), winners.map(winnerButton)],
    );
  }
}

function winnerButton(winner) {
  const { name, score, date } = winner;
  const faces = [make("bdi", {}, name), make("span", {}, score), make("span", { class: "faint" }, longDate(date))];
  return button(faces, () => openGrid(`${longDate(date)}: ${name}`, winner), { class: "line" });
}
