// Three Plays: laying tiles, the live preview, hints, and the answers afterwards.

import { api, Refusal } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { Hints } from "../shared/hints.js";
import { languageName } from "../shared/language.js";
import { Laying } from "../shared/laying.js";
import { owner } from "../shared/owner.js";
import { confirm } from "../shared/sheet.js";
import { load, save } from "../shared/storage.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { common, puzzles as t } from "../shared/labels.js";
import { describeMove } from "../shared/tiles.js";
import { isUnanswered } from "../shared/unanswered.js";
import { streakLine } from "./archive.js";
import { againstChallenge, challenge } from "./challenge.js";
import { ignoreRefusal, longDate, row, strip, waiting } from "./parts.js";
import { OtherTabs } from "./other-tabs.js";
import { showValues } from "./values.js";

const ROUTE = "/api/puzzle/three-plays";
const SCORE_AGAIN = 3000; // milliseconds
const LEVELS = Object.keys(t.levels);

export class ThreePlays {
  #visit;
  #deal;
  #letters;
  #game;
  #otherTabs;
  #name;
  #onPlay;
  #laying;
  #hints;
  #hintCard = make("div");
  #openings = 0;
  #previews = 0;
  #isUnscored = false; // the latest preview got no answer
  #pass = button(common.pass, () => this.#askToPass());
  #play = button(t.play, () => this.#submit(), { class: "primary" });

  /** onPlay() is called whenever there is play to be seen. */
  constructor(visit, day, letters, onPlay) {
    this.#visit = visit;
    const level = visit.choices.asked("level") ?? LEVELS.find((name) => name === load("puzzle-level")) ?? LEVELS[0];
    if (LEVELS.includes(level) && !visit.choices.challenge) save("puzzle-level", level);
    this.#onPlay = onPlay;
    this.#deal = { ...day, level };
    this.#letters = letters;
    this.#name = `${day.date}.${day.language}.${level}`;
    this.#otherTabs = new OtherTabs(this.#name, () => this.#visit.attempt(() => this.open()), visit.signal);
    this.#laying = new Laying(this.#visit.part("board"), this.#visit.part("rack"), {
      onChange: () => this.#visit.attempt(() => this.#preview()),
      onSubmit: () => this.#submit(),
    });
    this.#hints = new Hints(this.#hintCard, { ask: () => this.#ask("/hint"), onStep: (step) => this.#hinted(step), attempt: (next) => visit.attempt(next) });
    const { recall, shuffle } = this.#laying.buttons;
    fill(this.#visit.part("actions"), recall, shuffle, this.#pass, this.#play);
    this.#visit.part("strip").append(this.#levelChoice());
    const scoreAgain = () => this.#isUnscored && this.#preview();
    visit.onWaking(scoreAgain);
    visit.every(SCORE_AGAIN, scoreAgain);
  }

  async open() {
    const mine = ++this.#openings;
    const game = await api(ROUTE, { body: { ...this.#deal, owner: owner() } });
    if (mine !== this.#openings && this.#game) return;
    this.#visit.noticeOnce(game.problem);
    this.#show(game);
    showValues(this.#visit.part("values"), this.#game, this.#letters);
    this.#resumeTurn();
  }

  get #turnName() {
    return `puzzle.turn.${this.#name}`;
  }

  #keepTurn() {
    const { step, move } = this.#hints;
    saveInTab(this.#turnName, { after: JSON.stringify(this.#game.turns), placements: this.#laying.placements, step, move });
  }

  /** The tiles that were laid, and the hints that were taken, before a reload. */
  #resumeTurn() {
    const turn = loadFromTab(this.#turnName);
    if (turn?.after !== JSON.stringify(this.#game.turns) || !(turn.step || turn.placements.length)) return;
    this.#hints.reset(turn.step, turn.move);
    this.#laying.lay(turn.placements);
  }

  #ask(route, more = {}) {
    const { turns, computer_turns, hints } = this.#game;
    return api(ROUTE + route, { body: { ...this.#deal, owner: owner(), turns, computer_turns, hints, ...more } });
  }

  #show(game) {
    this.#game = game;
    if (game.turns.length) this.#onPlay();
    this.#previews++;
    this.#isUnscored = false;
    const { score, par, moves } = game;
    const isOver = !game.plays_left;
    const verdict = game.beats_par && game.hints ? t.wonAided : t.verdict(game.beats_par);
    const headline = isOver ? (game.computer_turns ? verdict : t.unjudged) : t.turn(moves.length + 1);
    fill(this.#visit.part("tally"), strip(score, headline, t.target(par, game.computer_score), game.beats_par));
    for (const id of ["rack", "actions"]) this.#visit.part(id).hidden = isOver;
    this.#play.disabled = true;
    this.#hints.reset();
    this.#showLine(game, isOver);
    if (isOver) return void this.#visit.attempt(() => this.#showResult());
    this.#visit.say(moves.length ? `${describeMove(moves.at(-1))}.` : t.begin);
    const played = moves.map((move) => row(move.word ? [move.word, move.score] : [t.passed, 0]));
    fill(this.#visit.part("side"), this.#hintCard, moves.length > 0 && make("div", { class: "card" }, make("table", { class: "scores" }, played)));
  }

  #showLine({ board, moves }, locked) {
    const { bonuses, points, rack } = this.#game;
    this.#laying.deal({ board, bonuses, points, rack, letters: this.#letters, locked });
    this.#laying.decorate({ marks: { last: moves.at(-1)?.placements } });
  }

  #levelChoice() {
    const option = (level) => make("option", { value: level, selected: level === this.#deal.level }, t.levels[level]);
    return make("select", { id: "level", "aria-label": t.level, onchange: ({ target }) => this.#goTo(target.value) }, LEVELS.map(option));
  }

  #goTo(level) {
    this.#visit.go(this.#visit.choices.challenge ? { level, language: this.#deal.language } : { level });
  }

  #decorate(badge) {
    const marks = { last: this.#game.moves.at(-1)?.placements, hint: this.#hints.squares };
    this.#laying.decorate({ marks, badge });
  }

  #hinted(step) {
    // The first was counted when it was asked for. If this count is lost, the next play carries it.
    if (step > 1) this.#ask("/hint").catch(ignoreRefusal);
    this.#game.hints++;
    this.#visit.scrollToTop(); // to the square that it marks
    if (this.#hints.laid.length) this.#laying.lay(this.#hints.laid);
    else this.#visit.attempt(() => this.#preview());
  }

  async #preview() {
    const { placements } = this.#laying;
    const mine = ++this.#previews;
    this.#isUnscored = false;
    this.#onPlay();
    this.#keepTurn();
    this.#decorate();
    this.#play.disabled = !placements.length;
    if (!placements.length) return this.#visit.say(this.#hints.latest);
    const { move, sentence, isUnscored = false } = await this.#ask("/preview", { placements }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { sentence: error.message, isUnscored: isUnanswered(error) };
    });
    if (mine !== this.#previews) return; // the tiles have moved meanwhile
    this.#isUnscored = isUnscored;
    this.#play.disabled = !move && !isUnscored;
    this.#decorate(move?.score);
    this.#visit.say(sentence, move ? "good" : "wrong");
  }

  #askToPass() {
    const game = this.#game;
    confirm(t.passTitle, t.passAnyway, () => game === this.#game && this.#visit.attempt(() => this.#send([])), make("p", {}, t.passCosts));
  }

  #submit() {
    const { placements } = this.#laying;
    if (placements.length && !this.#play.disabled) this.#visit.attempt(() => this.#send(placements));
  }

  // It may be sent again while an answer is lost or late. Only the first to come back counts.
  async #send(placements) {
    const before = this.#game;
    try {
      const game = await this.#ask("/play", { placements });
      if (before !== this.#game) return;
      this.#otherTabs.tell();
      this.#show(game);
    } catch (error) {
      if (error.code !== "refused") throw error;
      if (before === this.#game) this.#visit.say(error.message, "wrong"); // Enter came before the preview did
    }
  }

  async #showResult() {
    const game = this.#game;
    const lines = make("div", { class: "stack" }, waiting(t.searching));
    const next = LEVELS[LEVELS.indexOf(game.level) + 1];
    const isAided = game.hints > 0;
    const sentence = isAided ? t.threePlaysChallengeAided : t.threePlaysChallenge;
    const boast = sentence(game.score, game.par, t.levels[game.level], longDate(game.date), languageName(game.language));
    this.#visit.say(game.verdict);
    fill(
      this.#visit.part("side"),
      againstChallenge(this.#visit.choices.challenge, game.score),
      streakLine("three-plays"),
      lines,
      next && button(t.nextLevel(t.levels[next]), () => this.#goTo(next), { class: "primary" }),
      game.score > 0 && make("div", { class: "card stack" }, challenge(boast, { puzzle: "three-plays", ...this.#deal }, game.score, isAided)),
    );
    try {
      const { best } = await api(`${ROUTE}/answers`, { query: this.#deal, signal: this.#visit.signal });
      const named = [[t.you, game], [t.computer, game.computer], [best.proven ? t.bestProven : t.bestFound, best]];
      fill(lines, named.map(([name, line]) => this.#lineButton(name, line, lines)));
    } catch (error) {
      fill(lines, button(t.tryAgain, () => this.#visit.attempt(() => this.#showResult())));
      throw error;
    }
  }

  #lineButton(name, line, group) {
    const moves = line.moves.map((move) => (move.word ? `${move.word} ${move.score}` : t.passed)).join(" · ");
    const faces = [make("span", {}, name), make("span", {}, line.score), make("span", { class: "faint" }, moves)];
    const show = () => {
      for (const other of group.children) other.setAttribute("aria-pressed", other === own);
      this.#showLine(line, true);
    };
    const own = button(faces, show, { class: "line", "aria-pressed": `${line === this.#game}` });
    return own;
  }
}
