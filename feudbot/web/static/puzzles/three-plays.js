// Three Plays: laying tiles, the live preview, hints, and the answers afterwards.

import { api, attempt } from "../shared/api.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { Hints } from "../shared/hints.js";
import { languageName } from "../shared/language.js";
import { Laying } from "../shared/laying.js";
import { owner } from "../shared/owner.js";
import { confirm } from "../shared/sheet.js";
import { load, save } from "../shared/storage.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { common, puzzles as t } from "../shared/labels.js";
import { describeMove } from "../shared/tiles.js";
import { streakLine } from "./archive.js";
import { againstChallenge, challenge, challenged } from "./challenge.js";
import { asked, go, ignoreRefusal, longDate, noticeOnce, row, say, strip, waiting } from "./parts.js";
import { OtherTabs } from "./other-tabs.js";
import { showValues } from "./values.js";

const ROUTE = "/api/puzzle/three-plays";
const LEVELS = Object.keys(t.levels);

export class ThreePlays {
  #deal;
  #letters;
  #game;
  #otherTabs;
  #name;
  #onPlay;
  #laying;
  #hints;
  #hintCard = make("div");
  #previews = 0;
  #pass = button(common.pass, () => this.#askToPass());
  #play = button(t.play, () => this.#submit(), { class: "primary" });

  /** onPlay() is called whenever there is play to be seen. */
  constructor(day, letters, onPlay) {
    const level = asked("level") ?? LEVELS.find((name) => name === load("puzzle-level")) ?? LEVELS[0];
    if (LEVELS.includes(level) && !challenged) save("puzzle-level", level);
    this.#onPlay = onPlay;
    this.#deal = { ...day, level };
    this.#letters = letters;
    this.#name = `${day.date}.${day.language}.${level}`;
    this.#otherTabs = new OtherTabs(this.#name, () => attempt(() => this.open()));
    this.#laying = new Laying(byId("board"), byId("rack"), {
      onChange: () => attempt(() => this.#preview()),
      onSubmit: () => this.#submit(),
    });
    this.#hints = new Hints(this.#hintCard, { ask: () => this.#ask("/hint"), onStep: (step) => this.#hinted(step) });
    const { recall, shuffle } = this.#laying.buttons;
    fill(byId("actions"), recall, shuffle, this.#pass, this.#play);
    byId("strip").append(this.#levelChoice());
  }

  async open() {
    const game = await api(ROUTE, { body: { ...this.#deal, owner: owner() } });
    noticeOnce(game.problem);
    this.#show(game);
    showValues(this.#game, this.#letters);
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
    const { score, par, moves } = game;
    const isOver = !game.plays_left;
    const verdict = game.beats_par && game.hints ? t.wonAided : t.verdict(game.beats_par);
    const headline = isOver ? (game.computer_turns ? verdict : t.unjudged) : t.turn(moves.length + 1);
    fill(byId("tally"), strip(score, headline, t.target(par, game.computer_score), game.beats_par));
    for (const id of ["rack", "actions"]) byId(id).hidden = isOver;
    this.#play.disabled = true;
    this.#hints.reset();
    this.#showLine(game, isOver);
    if (isOver) return void attempt(() => this.#showResult());
    say(moves.length ? `${describeMove(moves.at(-1))}.` : t.begin);
    const played = moves.map((move) => row(move.word ? [move.word, move.score] : [t.passed, 0]));
    fill(byId("side"), this.#hintCard, moves.length > 0 && make("div", { class: "card" }, make("table", { class: "scores" }, played)));
  }

  #showLine({ board, moves }, locked) {
    const { bonuses, points, rack } = this.#game;
    this.#laying.deal({ board, bonuses, points, rack, letters: this.#letters, locked });
    this.#laying.decorate({ marks: { last: moves.at(-1)?.placements } });
  }

  #levelChoice() {
    const option = (level) => make("option", { value: level, selected: level === this.#deal.level }, t.levels[level]);
    return make("select", { "aria-label": t.level, onchange: ({ target }) => this.#goTo(target.value) }, LEVELS.map(option));
  }

  #goTo(level) {
    go(challenged ? { level, language: this.#deal.language } : { level });
  }

  #decorate(badge) {
    const marks = { last: this.#game.moves.at(-1)?.placements, hint: this.#hints.squares };
    this.#laying.decorate({ marks, badge });
  }

  #hinted(step) {
    // The first was counted when it was asked for. If this count is lost, the next play carries it.
    if (step > 1) this.#ask("/hint").catch(ignoreRefusal);
    this.#game.hints++;
    scrollTo(0, 0); // to the square that it marks
    if (this.#hints.laid.length) this.#laying.lay(this.#hints.laid);
    else attempt(() => this.#preview());
  }

  async #preview() {
    const { placements } = this.#laying;
    const mine = ++this.#previews;
    this.#onPlay();
    this.#keepTurn();
    this.#decorate();
    this.#play.disabled = !placements.length;
    if (!placements.length) return say(this.#hints.latest);
    const { move, sentence } = await this.#ask("/preview", { placements });
    if (mine !== this.#previews) return; // the tiles have moved meanwhile
    this.#play.disabled = !move;
    this.#decorate(move?.score);
    say(sentence, move ? "good" : "wrong");
  }

  #askToPass() {
    const game = this.#game;
    confirm(t.passTitle, t.passAnyway, () => game === this.#game && attempt(() => this.#send([])), make("p", {}, t.passCosts));
  }

  #submit() {
    const { placements } = this.#laying;
    if (placements.length && !this.#play.disabled) attempt(() => this.#send(placements));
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
      if (before === this.#game) say(error.message, "wrong"); // Enter came before the preview did
    }
  }

  async #showResult() {
    const game = this.#game;
    const lines = make("div", { class: "stack" }, waiting(t.searching));
    const next = LEVELS[LEVELS.indexOf(game.level) + 1];
    const isAided = game.hints > 0;
    const sentence = isAided ? t.threePlaysChallengeAided : t.threePlaysChallenge;
    const boast = sentence(game.score, game.par, t.levels[game.level], longDate(game.date), languageName(game.language));
    say(game.verdict);
    fill(
      byId("side"),
      againstChallenge(game.score),
      streakLine("three-plays"),
      lines,
      next && button(t.nextLevel(t.levels[next]), () => this.#goTo(next), { class: "primary" }),
      game.score > 0 && make("div", { class: "card stack" }, challenge(boast, { puzzle: "three-plays", ...this.#deal }, game.score, isAided)),
    );
    try {
      const { best } = await api(`${ROUTE}/answers`, { query: this.#deal });
      const named = [[t.you, game], [t.computer, game.computer], [best.proven ? t.bestProven : t.bestFound, best]];
      fill(lines, named.map(([name, line]) => this.#lineButton(name, line, lines)));
    } catch (error) {
      fill(lines, button(t.tryAgain, () => attempt(() => this.#showResult())));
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
