// A game on the page: the board, and the buttons and notes that go with this moment of it.

import { Refusal } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { Laying } from "../shared/laying.js";
import { confirm } from "../shared/sheet.js";
import { isUnanswered } from "../shared/unanswered.js";
import { get, post, postOnce } from "./asking.js";
import { Clock } from "./clock.js";
import { keepLaid, laidAt } from "./drafts.js";
import * as panels from "./panels.js";
import * as sheets from "./sheets.js";
import { play as t } from "../shared/labels.js";

const SCORE_AGAIN = 3000; // milliseconds

export class Table {
  game = null;
  languages;
  #presence;
  #pages;
  #preview = null;
  #isBusy = false;
  #isAway = false;
  #unanswered = null; // the step to repeat, as it may have been taken
  #sitting = {}; // an answer counts only for the game that it was asked about
  #hintedAt = null; // the number of turns and fines at the latest hint
  #curtain = null; // between two people's turns: "lesson", and then "closed"
  #hasBegun = false; // the tiles have been seen in this turn, so covering them does not stop the clock
  #requests = Promise.resolve();
  #clock = new Clock(() => this.#report(), () => this.#draw());
  #laying;

  /** pages.setup(), .games(), .analysis(id, player) and .lost(refusal) leave the table. */
  constructor(presence, languages, pages) {
    this.#presence = presence;
    this.languages = languages;
    this.#pages = pages;
    this.#laying = new Laying(presence.part("board"), presence.part("rack"), {
      onChange: (placements) => {
        keepLaid(this.game, placements);
        this.#laid(placements);
      },
      onSubmit: () => this.#play(),
      onLook: (...square) => sheets.showSquare(presence, this.game, ...square),
    });
  }

  /** The view has come into the document. */
  enter() {
    this.#presence.onWaking(() => this.catchUp());
    this.#presence.every(SCORE_AGAIN, () => this.#scoreAgain());
    this.catchUp();
  }

  /** The view has been left. A step that is under way goes on. */
  leave() {
    delete document.body.dataset.colours;
    if (!this.game) return;
    // Whoever opens the view next may be the other player.
    if (this.game.settings.opponent === "person" && !this.game.ending) this.#setCurtain("closed");
    else this.#draw();
    this.#clock.reportNow();
  }

  /** Another window, the words or the network may have changed. */
  catchUp() {
    if (!this.game) return;
    if (this.#unanswered) this.#send(...this.#unanswered);
    else this.#report();
    const { placements } = this.#laying;
    if (placements.length) this.#laid(placements, { ...this.#preview, error: null });
  }

  #scoreAgain() {
    const { error, problem } = this.#preview ?? {};
    if (this.game && error && isUnanswered(error)) this.#laid(this.#laying.placements, { problem });
  }

  /** Take up a game, new or saved. */
  open(game) {
    this.close();
    this.#show(game);
    if (game.reply_due) this.#send();
  }

  close() {
    if (this.game && this.#clock.seconds > this.game.seconds) this.#report();
    this.game = this.#unanswered = null;
    this.#sitting = {};
    this.#isBusy = false;
    this.#clock.run(false);
    if (this.#presence.isShown) delete document.body.dataset.colours;
  }

  rename({ id, name }) {
    if (id === this.game?.id) this.#show({ ...this.game, name });
  }

  set isAway(isAway) {
    this.#isAway = isAway;
    if (this.game) this.#draw();
  }

  get #points() {
    return this.languages[this.game.settings.language].points;
  }

  get #isComputers() {
    return Boolean(this.game.players[this.game.to_move]?.computer);
  }

  get #isPersonsTurn() {
    return !this.game.ending && !this.#isComputers;
  }

  get #canMove() {
    return this.#isPersonsTurn && !this.#curtain;
  }

  get #isWaiting() {
    return this.#isBusy || Boolean(this.#unanswered);
  }

  #show(game, curtain = "closed") {
    const isNewTurn = game.stage !== this.game?.stage || game.ending !== this.game.ending;
    this.game = game;
    if (isNewTurn) {
      this.#curtain = game.settings.opponent === "person" && !game.ending ? curtain : null;
      this.#hasBegun = !this.#curtain || game.seconds > 0;
      this.#clock.set(game.settings.timer, game.seconds);
      this.#deal();
    }
    this.#draw();
  }

  #deal() {
    const { position, settings, stage } = this.game;
    const points = this.#points;
    const letters = this.languages[settings.language].alphabet;
    const rack = this.#curtain ? [] : position.rack;
    this.#preview = null;
    this.#laying.deal({ ...position, rack, points, letters, stacking: settings.stacking, locked: !this.#canMove });
    const kept = laidAt(stage);
    if (kept && this.#canMove) this.#laying.lay(kept);
  }

  // One request at a time, so that the clock's report cannot overtake a move.
  #post(route, body, send = post) {
    const asked = { game: this.game.id, stage: this.game.stage, seconds: this.#clock.seconds, ...body };
    const answer = this.#requests.then(() => send(route, asked));
    this.#requests = answer.catch(() => null);
    return answer;
  }

  /** It also finds out what another window has done meanwhile. */
  async #report() {
    if (this.#isBusy || this.#unanswered || !this.game) return;
    const sitting = this.#sitting;
    try {
      const game = await this.#post("clock", {}, postOnce);
      if (sitting === this.#sitting && game.stage === this.game.stage && differs(game, this.game)) this.#show(game);
    } catch (error) {
      // The next report makes up for a lost one.
      if (sitting === this.#sitting && !this.#isBusy && !isUnanswered(error)) await this.#recover(error);
    }
  }

  /** Take a step, if one is given, and then let the teacher and the computer have their say. */
  async #send(route, body) {
    if (this.#isBusy) return;
    const sitting = this.#sitting;
    const curtain = this.game.settings.teacher ? "lesson" : "closed";
    const take = async (step, fields) => {
      const game = await this.#post(step, fields);
      if (sitting === this.#sitting) this.#show(game, this.#presence.isShown ? curtain : "closed");
      return sitting === this.#sitting;
    };
    let [due, refusal] = [[route, body], null];
    this.#presence.showProblem(null);
    this.#unanswered = null;
    this.#isBusy = true;
    this.#draw();
    try {
      if (route && !(await take(route, body))) return;
      this.#followUp(route);
      due = [];
      if (this.game.reply_due && !(await take("reply"))) return;
    } catch (error) {
      if (sitting !== this.#sitting) return;
      refusal = error;
      if (isUnanswered(error)) this.#unanswered = due;
    }
    this.#isBusy = false;
    this.#draw();
    if (!refusal) return;
    if (!(refusal instanceof Refusal)) throw refusal;
    this.#presence.showProblem(refusal.message);
    await this.#recover(refusal);
  }

  #followUp(route) {
    const { hint } = this.game;
    if (route === "turn" && this.#laying.placements.length) this.#laying.recall(); // they were misspelt
    if (route === "allow" && !this.#curtain) this.#laid(this.#laying.placements);
    if (route === "turn") this.#hintedAt = null;
    if (route === "hint") this.#hintedAt = this.game.turns.length;
    if (route === "hint" && hint && !this.#curtain) this.#layHint();
    if (route === "turn" || route === "strike") this.#presence.scrollToTop(); // their buttons lie below the board
  }

  #layHint() {
    this.#laying.lay(this.game.hint.move?.placements ?? []);
    this.#presence.scrollToTop();
  }

  /** Show the game as it stands, or leave one that is no longer this browser's. */
  async #recover(error) {
    if (error.code === "gone") return this.#pages.lost(error);
    if (error.code !== "stale") return;
    const sitting = this.#sitting;
    const { game } = await get("", { game: this.game.id }).catch(() => ({}));
    if (!game || sitting !== this.#sitting || this.#isBusy) return;
    this.#show(game);
    if (game.reply_due) this.#send();
  }

  async #laid(placements, meanwhile = {}) {
    const { id, stage } = this.game;
    const asked = (this.#preview = meanwhile); // an answer counts only for the tiles that it was asked for
    this.#draw();
    if (!placements.length) return;
    const answer = await post("preview", { game: id, stage, placements }).catch((error) => ({
      problem: error.message,
      error,
    }));
    if (this.#preview !== asked || !this.game) return;
    this.#preview = answer;
    this.#draw();
    if (answer.error) await this.#recover(answer.error);
  }

  #play() {
    if (!this.#unanswered) this.#send("turn", { kind: "play", placements: this.#laying.placements });
  }

  #draw() {
    const { game } = this;
    const { move, unknown } = this.#preview ?? {};
    const focused = document.activeElement;
    const { isShown } = this.#presence;
    if (isShown) document.body.dataset.colours = game.colours;
    this.#presence.part("game").setAttribute("aria-busy", this.#isBusy);
    this.#clock.run(this.#isPersonsTurn && this.#hasBegun && isShown && !this.#isAway && !this.#isWaiting);
    this.#laying.decorate({
      badge: move?.score,
      marks: {
        last: game.position.last_move?.squares,
        hint: this.#curtain || this.#laying.placements.length ? [] : game.hint?.squares,
        bad: unknown?.length ? move.placements : [],
      },
    });
    fill(this.#presence.part("scoreboard"), panels.scoreboard(game, () => this.#curtain || sheets.showUnseen(game)));
    fill(this.#presence.part("status"), this.#timer(), this.#status(), this.#hideButton());
    fill(this.#presence.part("curtain"), this.#curtainButton());
    this.#presence.part("rack").inert = Boolean(this.#curtain || this.#unanswered);
    fill(this.#presence.part("controls"), this.#controls());
    fill(this.#presence.part("menu"), this.#menu());
    renew(this.#presence.part("notes"), this.#notes());
    fill(this.#presence.part("history"), panels.history(game, Boolean(this.#curtain)));
    // The buttons are made anew, and the keyboard should not lose its place by that.
    if (focused.id && focused !== document.activeElement) this.#presence.part(focused.id)?.focus({ preventScroll: true });
  }

  // A fine stays by the clock for the rest of the turn, as its sentence gives way to the laid tiles' score.
  #timer() {
    const times = this.#isPersonsTurn && this.#clock.timesUp;
    const { element } = this.#clock;
    return times ? make("span", { id: "time-up" }, make("small", {}, t.timeUp), element, t.timeCost(times)) : element;
  }

  #status() {
    const { game } = this;
    const { move, unknown, problem, sentence } = this.#preview ?? {};
    const wrong = (text, words) => [make("span", { class: "wrong" }, text), this.#allowButton(words, text)];
    if (game.ending) return panels.resultSentence(game);
    if (this.#isBusy) return [make("span", { class: "spinner" }), this.#isComputers && t.thinking];
    if (this.#unanswered) return wrong(t.unanswered);
    if (problem) return wrong(problem);
    if (unknown?.length) return wrong(sentence, unknown);
    if (move) return make("b", {}, sentence);
    if (this.#laying.placements.length) return null; // the preview is on its way
    const { sentence: last, kind } = game.turns.at(-1) ?? {};
    const isFine = ["misspelt", "overtime"].includes(kind);
    if (game.hint && this.#canMove && (!isFine || this.#hintedAt === game.turns.length)) {
      return [panels.hintLine(game.hint), this.#allowButton(game.allowable)];
    }
    if (kind === "misspelt" && this.#curtain) return null; // it may spell the rack
    if (isFine) return wrong(last, this.#canMove && game.allowable);
    return last ? [last, this.#lesson && panels.lessonCue(this.#lesson)] : this.#canMove && t.opening;
  }

  /** It leaves the room to a sentence beside it that names the words. */
  #allowButton(words, sentence = "") {
    if (!words?.length || !this.game.settings.flexible) return null;
    const whole = t.allow(words.join(", "));
    const text = words.every((word) => sentence.includes(word)) ? t.allowThem : whole;
    return button(text, () => this.#send("allow", { words }), { "aria-label": whole });
  }

  // A lesson names tiles, so between two people it is only for the one who made the move.
  get #lesson() {
    const { settings, ending, lesson } = this.game;
    return settings.opponent === "person" && !ending && this.#curtain !== "lesson" ? null : lesson;
  }

  #controls() {
    const { game } = this;
    const primary = (text, action, disabled) =>
      button(text, action, { id: "primary", class: "primary", disabled: this.#isBusy || disabled });
    if (this.#unanswered) return primary(t.tryAgain, () => this.#send(...this.#unanswered));
    if (game.ending) return [this.#analysisButtons(), primary(t.newGame, this.#pages.setup)];
    if (this.#curtain === "lesson") return primary(t.handOver, () => this.#setCurtain("closed"));
    if (this.#curtain) return make("p", { class: "faint" }, t.turnOf(panels.called(game.players[game.viewer])));
    if (this.#isComputers && !this.#isBusy) return primary(t.letItMove, () => this.#send());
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
    return people.map((player, seat) => button(text(player), () => this.#pages.analysis(this.game.id, seat), { disabled }));
  }

  // It lies over the rack, where no number of taps on Play or Hand over can reach it.
  #curtainButton() {
    if (this.#curtain !== "closed" || this.#unanswered) return null;
    const text = t.showTiles(panels.called(this.game.players[this.game.viewer]));
    return button(text, () => this.#setCurtain(null), { id: "show-tiles", class: "primary", disabled: this.#isBusy });
  }

  #hideButton() {
    const canHide = this.game.settings.opponent === "person" && this.#canMove && !this.#isWaiting;
    return canHide && button(t.hideTiles, () => this.#setCurtain("closed"), { id: "hide-tiles" });
  }

  #setCurtain(curtain) {
    this.#curtain = curtain;
    this.#hasBegun ||= !curtain;
    this.#deal();
    this.#draw();
  }

  get #hasHint() {
    return !this.#isWaiting && this.game.can_hint;
  }

  #hint() {
    this.#send("hint", { seen: this.game.hint?.cost ?? 0 });
  }

  #lastPass() {
    return this.game.warning && make("p", { class: "warning" }, this.game.warning);
  }

  #menu() {
    const disabled = !this.#canMove || this.#isWaiting;
    const sure = (kind, question, ...content) => {
      const ask = () => confirm(question, t[kind], () => this.#send("turn", { kind }), content);
      return button(t[kind], ask, { id: kind, disabled });
    };
    const statistics = button(t.statistics, () => sheets.showStatistics(this.#presence), { id: "statistics" });
    const games = button(t.games.title, this.#pages.games, { id: "practice-games" });
    if (this.game.ending) return [statistics, games];
    const another = button(t.newGame, this.#pages.setup, { id: "another" });
    return [sure("pass", t.passSure, this.#lastPass()), sure("resign", t.resignSure), statistics, games, another];
  }

  // The sheet holds the word, so that a second tap cannot hit one of the computer's next move.
  #strike(word) {
    const { stage } = this.game;
    const strike = () => !this.#isWaiting && stage === this.game?.stage && this.#send("strike", { word });
    confirm(t.strikeSure(word), t.strike(word), strike, make("p", {}, t.strikeLasts));
  }

  #notes() {
    const { game } = this;
    const { hint, strikable } = game;
    const lesson = this.#lesson;
    const other = game.players[1 - game.viewer];
    const hintActions = {
      onMore: this.#hasHint && (() => this.#hint()),
      onLay: () => this.#layHint(),
    };
    return [
      hint && this.#canMove && panels.hintCard(hint, hintActions),
      lesson && panels.lessonCard(lesson, () => sheets.showLesson(lesson, this.#points)),
      this.#canMove && this.#lastPass(),
      strikable.length > 0 && panels.strikeCard(strikable, (word) => this.#strike(word)),
      game.vocabulary.length > 0 && panels.vocabularyCard(game.vocabulary),
      !this.#curtain && other.rack?.length > 0 && panels.rackCard(other, this.#points),
    ];
  }
}

const differs = (game, other) => ["name", "turns", "hint", "vocabulary"].some((key) => JSON.stringify(game[key]) !== JSON.stringify(other[key]));

// A screen reader says a live region again whenever it is filled, so only a change may fill it.
function renew(element, children) {
  const next = make("div", {}, children);
  if (next.innerHTML !== element.innerHTML) fill(element, [...next.children]);
}
