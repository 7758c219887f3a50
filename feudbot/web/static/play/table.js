// A game on the page: the board, and the buttons and notes that go with this moment of it.

import { api, Refusal, showProblem } from "../shared/api.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { Laying } from "../shared/laying.js";
import { confirm } from "../shared/sheet.js";
import { load, save } from "../shared/storage.js";
import { alphabetical } from "../shared/tiles.js";
import { Clock } from "./clock.js";
import * as panels from "./panels.js";
import * as sheets from "./sheets.js";
import { play as t } from "../shared/labels.js";

export class Table {
  game = null;
  doubts = []; // of the screenshot that the game began from, until the first move
  #languages;
  #pages;
  #preview = null;
  #isBusy = false;
  #isAway = false;
  #curtain = null; // between two people's turns: "lesson", and then "closed"
  #requests = Promise.resolve();
  #clock = new Clock(() => this.#report());
  #laying = new Laying(byId("board"), byId("rack"), {
    onChange: (placements) => this.#laid(placements),
    onSubmit: () => this.#play(),
    onLook: sheets.showSquare,
  });

  /** pages.setup() and pages.analysis(player) leave the table. */
  constructor(languages, pages) {
    this.#languages = languages;
    this.#pages = pages;
  }

  /** Take up a game, new or saved. */
  open(game) {
    this.game = null;
    this.#show(game);
    if (this.#isComputers) this.#send();
  }

  set isAway(isAway) {
    this.#isAway = isAway;
    if (this.game) this.#draw();
  }

  get #points() {
    return this.#languages[this.game.settings.language].points;
  }

  get #isComputers() {
    return Boolean(this.game.players[this.game.to_move]?.computer);
  }

  get #canMove() {
    return !this.game.ending && !this.#isComputers && !this.#curtain;
  }

  #show(game, curtain = "closed") {
    const isNewTurn = game.stage !== this.game?.stage || game.ending !== this.game.ending;
    this.game = game;
    if (isNewTurn) {
      this.#curtain = game.settings.opponent === "person" && !game.ending ? curtain : null;
      this.#clock.set(game.settings.timer, game.seconds);
      this.#deal();
    }
    this.#draw();
  }

  #deal() {
    const { position, settings, stage } = this.game;
    const points = this.#points;
    const letters = alphabetical(Object.keys(points), settings.language);
    const rack = this.#curtain ? [] : position.rack;
    this.#preview = null;
    this.#laying.deal({ ...position, rack, points, letters, stacking: settings.stacking, locked: !this.#canMove });
    const kept = load("play-laid");
    if (kept?.stage === stage && this.#canMove) this.#laying.lay(kept.placements);
  }

  // One request at a time, so that the clock's report cannot overtake a move.
  #post(route, body) {
    const asked = { stage: this.game.stage, seconds: this.#clock.seconds, ...body };
    const answer = this.#requests.then(() => api(`/api/play/${route}`, { body: asked }));
    this.#requests = answer.catch(() => null);
    return answer;
  }

  async #report() {
    if (this.#isBusy) return;
    try {
      const game = await this.#post("clock");
      if (game.stage === this.game.stage && game.turns.length > this.game.turns.length) this.#show(game);
    } catch (error) {
      if (error.code === "stale") await this.#refused(error); // else the next report makes up for it
    }
  }

  /** Take a step, if one is given, and then let the teacher and the computer have their say. */
  async #send(route, body) {
    if (this.#isBusy) return;
    const { stage, settings } = this.game;
    const curtain = settings.teacher ? "lesson" : "closed";
    showProblem(null);
    this.#isBusy = true;
    this.#draw();
    try {
      if (route) this.#show(await this.#post(route, body), curtain);
      if (!route || this.game.stage !== stage) this.#show(await this.#post("reply"), curtain);
    } catch (error) {
      await this.#refused(error);
    } finally {
      this.#isBusy = false;
      this.#draw();
    }
  }

  async #refused(error) {
    if (!(error instanceof Refusal)) throw error;
    showProblem(error.message);
    const { game } = error.code === "stale" ? await api("/api/play") : {};
    if (game) this.#show(game);
  }

  async #laid(placements) {
    const { stage } = this.game;
    const asked = (this.#preview = {}); // an answer counts only for the tiles that it was asked for
    save("play-laid", { stage, placements });
    this.#draw();
    if (!placements.length) return;
    const answer = await api("/api/play/preview", { body: { stage, placements } }).catch((error) => ({
      problem: error.message,
    }));
    if (this.#preview !== asked) return;
    this.#preview = answer;
    this.#draw();
  }

  async #play() {
    const { placements } = this.#laying;
    await this.#send("turn", { kind: "play", placements });
    if (this.#misspelt) this.#laying.recall();
  }

  async #allow(words) {
    await this.#send("allow", { words });
    this.#laid(this.#laying.placements);
  }

  get #misspelt() {
    const last = this.game.turns.at(-1);
    return last?.kind === "misspelt" ? last.misspelt : null;
  }

  #draw() {
    const { game } = this;
    const { move, unknown } = this.#preview ?? {};
    const focused = document.activeElement;
    const doubts = game.trial && !game.turns.length ? this.doubts : [];
    document.body.dataset.colours = game.colours;
    byId("game").setAttribute("aria-busy", this.#isBusy);
    this.#clock.run(this.#canMove && !this.#isAway && !this.#isBusy);
    this.#laying.decorate({
      badge: move?.score,
      marks: {
        last: game.position.last_move?.squares,
        hint: this.#curtain || this.#laying.placements.length ? [] : game.hint?.squares,
        bad: unknown?.length ? move.placements : [],
        doubt: doubts.map((doubt) => doubt.square).filter(Boolean),
      },
    });
    fill(byId("scoreboard"), panels.scoreboard(game, () => this.#curtain || sheets.showUnseen(game)));
    fill(byId("status"), this.#clock.element, this.#status());
    fill(byId("controls"), this.#controls());
    fill(byId("menu"), this.#menu());
    renew(byId("notes"), this.#notes(doubts));
    fill(byId("history"), panels.history(game));
    // The buttons are made anew, and the keyboard should not lose its place by that.
    if (focused.id && focused !== document.activeElement) byId(focused.id)?.focus({ preventScroll: true });
  }

  #status() {
    const { game } = this;
    const { move, unknown, problem, sentence } = this.#preview ?? {};
    const wrong = (text, words) => [
      make("span", { class: "wrong" }, text),
      words && game.settings.flexible && button(t.allow, () => this.#allow(words)),
    ];
    if (game.ending) return panels.resultSentence(game);
    if (this.#isBusy) return [make("span", { class: "spinner" }), this.#isComputers && t.thinking];
    if (problem) return wrong(problem);
    if (unknown?.length) return wrong(sentence, unknown);
    if (move) return make("b", {}, sentence);
    if (this.#laying.placements.length) return null; // the preview is on its way
    if (!game.turns.length) return this.#canMove && t.opening;
    const last = game.turns.at(-1).sentence;
    return this.#misspelt ? wrong(last, this.#misspelt) : last;
  }

  #controls() {
    const { game } = this;
    const primary = (text, action, disabled) =>
      button(text, action, { id: "primary", class: "primary", disabled: this.#isBusy || disabled });
    if (game.ending) return [this.#analysisButtons(), primary(t.newGame, this.#pages.setup)];
    if (this.#curtain) {
      const name = panels.called(game.players[game.viewer]);
      return primary(this.#curtain === "lesson" ? t.handOver : t.showTiles(name), () => this.#lift());
    }
    if (this.#isComputers && !this.#isBusy) return primary(t.tryAgain, () => this.#send());
    const { zoom, shuffle, recall } = this.#laying.buttons;
    const isLaid = this.#laying.placements.length > 0;
    const left = game.players[game.viewer].hints_left;
    const swap = () =>
      sheets.chooseSwap(game.players[game.viewer].rack, this.#points, this.#lastPass(), (tiles) =>
        this.#send("turn", { kind: "swap", tiles }),
      );
    return [
      zoom,
      isLaid ? recall : shuffle,
      button(t.swap, swap, { id: "swap", disabled: this.#isBusy || !game.can_swap }),
      button(`${t.hint}${left ? ` (${left})` : ""}`, () => this.#hint(), { id: "hint", disabled: !this.#hasHint }),
      primary(t.play, () => this.#play(), !isLaid || Boolean(this.#preview?.unknown?.length)),
    ];
  }

  #analysisButtons() {
    const people = this.game.players.filter((player) => !player.computer);
    const text = (player) => (people.length > 1 ? t.analyseFor(panels.called(player)) : t.analyse);
    const disabled = this.game.turns.every((turn) => !["play", "swap", "pass"].includes(turn.kind));
    return people.map((player, seat) => button(text(player), () => this.#pages.analysis(seat), { disabled }));
  }

  #lift() {
    this.#curtain = this.#curtain === "lesson" ? "closed" : null;
    this.#deal();
    this.#draw();
  }

  get #hasHint() {
    return !this.#isBusy && this.game.can_hint;
  }

  async #hint() {
    await this.#send("hint");
    if (this.game.hint) this.#laying.lay(this.game.hint.move?.placements ?? []);
  }

  #lastPass() {
    return this.game.warning && make("p", { class: "warning" }, this.game.warning);
  }

  #menu() {
    const disabled = !this.#canMove || this.#isBusy;
    const sure = (kind, question, ...content) => {
      const ask = () => confirm(question, t[kind], () => this.#send("turn", { kind }), content);
      return button(t[kind], ask, { id: kind, disabled });
    };
    const statistics = button(t.statistics, sheets.showStatistics, { id: "statistics" });
    if (this.game.ending) return statistics;
    const another = button(t.newGame, this.#pages.setup, { id: "another", disabled: this.#isBusy });
    return [sure("pass", t.passSure, this.#lastPass()), sure("resign", t.resignSure), statistics, another];
  }

  #notes(doubts) {
    const { game } = this;
    const { hint, lesson, strikable } = game;
    const other = game.players[1 - game.viewer];
    // A lesson names tiles, so between two people it is only for the one who made the move.
    const isPrivate = game.settings.opponent === "person" && !game.ending && this.#curtain !== "lesson";
    const hintActions = {
      onMore: this.#hasHint && (() => this.#hint()),
      onLay: () => this.#laying.lay(hint.move.placements),
    };
    return [
      doubts.length > 0 && panels.doubtCard(doubts),
      hint && this.#canMove && panels.hintCard(hint, hintActions),
      lesson && !isPrivate && panels.lessonCard(lesson, () => sheets.showLesson(lesson, this.#points)),
      this.#canMove && this.#lastPass(),
      strikable.length > 0 && panels.strikeCard(strikable, (word) => this.#send("strike", { word })),
      !this.#curtain && other.rack?.length > 0 && panels.rackCard(other, this.#points),
    ];
  }
}

// A screen reader says a live region again whenever it is filled, so only a change may fill it.
function renew(element, children) {
  const next = make("div", {}, children);
  if (next.innerHTML !== element.innerHTML) fill(element, [...next.children]);
}
