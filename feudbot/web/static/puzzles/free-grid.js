// Free Grid: arranging the tiles, checking the words, and handing in.

import { api } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { Laying } from "../shared/laying.js";
import { owner } from "../shared/owner.js";
import { confirm, openSheet } from "../shared/sheet.js";
import { load, save } from "../shared/storage.js";
import { BLANK } from "../shared/tiles.js";
import { streakLine } from "./archive.js";
import { againstChallenge } from "./challenge.js";
import { GridProgress } from "./grid-progress.js";
import { emptyGrid, faceOf, openGrid, ROUTE, wordTable } from "./grids.js";
import { ignoreRefusal, strip } from "./parts.js";
import { PersonalBest } from "./personal-best.js";
import { Standings } from "./standings.js";
import { puzzles as t } from "../shared/labels.js";

const UNKNOWN = "?"; // the score, while the server does not answer

export class FreeGrid {
  #visit;
  #deal;
  #letters;
  #progress;
  #laying;
  #standings;
  #best;
  #onPlay;
  #isRanked;
  #scored; // the grid as the service last scored it
  #words = make("div", { id: "words", class: "card" });
  #changes = 0;

  /** onPlay() is called whenever there is play to be seen. */
  constructor(visit, day, letters, onPlay) {
    this.#visit = visit;
    this.#onPlay = onPlay;
    this.#deal = day;
    this.#isRanked = day.date >= visit.today;
    this.#letters = letters;
    this.#progress = new GridProgress(visit, day, () => this.#visit.attempt(() => this.#showAsKept()));
    this.#standings = new Standings(visit, day);
    this.#standings.keepFresh(() => this.#scored?.score === UNKNOWN && this.#visit.attempt(() => this.#changed()));
    this.#best = new PersonalBest(day, {
      view: ({ score, grid }) => this.#visit.attempt(() => this.#view(score, grid)),
      restore: () => this.#visit.attempt(() => this.#askToRestore()),
      playAgain: () => this.#playAgain(),
    });
    this.#laying = new Laying(this.#visit.part("board"), this.#visit.part("rack"), {
      onChange: () => this.#visit.attempt(() => this.#changed()),
      onSubmit: () => this.#visit.attempt(() => this.#check()),
      onEscape: () => this.#askToClear(),
    });
    fill(
      this.#visit.part("actions"),
      button(t.clear, () => this.#askToClear()),
      this.#laying.buttons.shuffle,
      button(t.check, () => this.#visit.attempt(() => this.#check())),
      button(t.handIn, () => this.#visit.attempt(() => this.#askName()), { class: "primary" }),
    );
    this.#visit.part("strip").append(this.#laying.buttons.zoom);
    fill(this.#visit.part("side"), this.#best.element, this.#words, this.#standings.element);
  }

  async open() {
    await this.#showAsKept();
    this.#progress.send();
    if (!this.#best.kept) this.#keepIfBest().catch(ignoreRefusal); // a grid from before there were personal bests
  }

  /** It changes nothing, so a tab that only follows another cannot undo what is laid there. */
  async #showAsKept() {
    const mine = ++this.#changes;
    const { tiles, scored, best, problem } = await this.#progress.open();
    if (mine !== this.#changes) return;
    this.#visit.noticeOnce(problem);
    this.#best.offer(best);
    const laying = this.#laying;
    laying.deal({ board: emptyGrid(scored.size), rack: this.#sorted(tiles).map(faceOf), letters: this.#letters, star: false, forgets: true });
    this.#lay(scored.grid);
    this.#show(scored);
    this.#visit.say(scored.grid.length ? this.#tilesLeft() : t.anywhere);
    if (scored.grid.length) this.#onPlay();
    this.#visit.attempt(() => this.#standings.refresh());
  }

  /** A late answer opens no second sheet, and none over another view. */
  get #mayOpenSheet() {
    return this.#visit.isShown && !document.querySelector("dialog[open]");
  }

  async #view(score, grid) {
    const scored = await this.#ask("/score", grid);
    if (this.#mayOpenSheet) openGrid(t.yourBest(score), scored);
  }

  #lay(grid) {
    const { hand } = this.#laying;
    for (const [row, column, ...tile] of grid) {
      const { letter, points, blank } = faceOf(tile);
      const isIt = ({ tile }) => tile.points === points && (blank ? tile.blank : tile.letter === letter);
      hand.put(hand.pieces.find(isIt), [row, column], letter);
    }
    this.#laying.decorate();
  }

  // Typing takes the first tile with that letter, so the dearest goes first.
  #sorted(tiles) {
    const place = (letter) => (letter === BLANK ? this.#letters.length : this.#letters.indexOf(letter));
    return [...tiles].sort((a, b) => place(a[0]) - place(b[0]) || b[1] - a[1]);
  }

  get #grid() {
    const spelled = ({ letter, blank }) => (blank ? letter.toLowerCase() || BLANK : letter);
    return this.#laying.placements.map(([row, column, face]) => [row, column, spelled(face), face.points]);
  }

  #ask(route, grid = this.#grid, more = {}) {
    return api(ROUTE + route, { body: { ...this.#deal, owner: owner(), grid, ...more } });
  }

  async #changed() {
    if (!this.#progress.keep(this.#grid)) return;
    const mine = ++this.#changes;
    this.#onPlay();
    this.#laying.decorate();
    this.#visit.say(this.#tilesLeft());
    this.#showTally(this.#scored.score);
    try {
      const scored = await this.#ask("/score");
      if (mine === this.#changes) this.#show(scored);
    } catch (error) {
      if (mine === this.#changes) this.#show({ score: UNKNOWN, words: [] });
      throw error;
    }
  }

  #tilesLeft() {
    const left = this.#laying.hand.pieces.length - this.#grid.length;
    return left ? t.tilesLeft(left) : t.allLaid;
  }

  #show(scored, state) {
    this.#scored = scored;
    this.#showTally(scored.score, state);
    fill(this.#words, scored.words.length ? wordTable(scored) : make("p", { class: "faint" }, t.noWords));
  }

  #showTally(score, state = t.unchecked) {
    const last = load("puzzle-checked");
    const isOurs = last?.date === this.#deal.date && last.language === this.#deal.language;
    const isChecked = state === t.checked;
    fill(this.#visit.part("tally"), strip(score, state, isOurs && !isChecked ? t.lastChecked(last.score) : "", isChecked));
  }

  async #judged(grid) {
    const [{ faults, best }, scored] = await Promise.all([this.#ask("/check", grid), this.#ask("/score", grid)]);
    if (this.#best.offer(best)) this.#progress.otherTabs.tell();
    return { faults, scored };
  }

  /** A grid that was never checked may be the best all the same. */
  async #keepIfBest() {
    if (this.#isSafe) return;
    await this.#judged(this.#grid).catch((error) => {
      if (error.code !== "refused") throw error;
    });
  }

  /** Whether the grid is clean, and still the one that was checked. */
  async #check() {
    const mine = this.#changes;
    const { faults, scored } = await this.#judged(this.#grid);
    if (mine !== this.#changes) return false;
    if (!faults.length) save("puzzle-checked", { ...this.#deal, score: scored.score });
    this.#laying.decorate({ marks: { bad: faults.flatMap((fault) => fault.squares) } });
    this.#show(scored, faults.length ? t.faulty : t.checked);
    this.#visit.say(faults.map((fault) => fault.message).join(" ") || t.clean, faults.length ? "wrong" : "good");
    return !faults.length;
  }

  #askToClear() {
    if (this.#grid.length) confirm(t.clearTitle, t.clearAll, () => this.#clear());
  }

  /** A grid that cannot be judged just now stays. */
  #clear() {
    return this.#visit.attempt(async () => {
      await this.#keepIfBest();
      this.#laying.recall();
      this.#visit.scrollToTop();
    });
  }

  /** Whether the grid can go without a question. */
  get #isSafe() {
    return !this.#grid.length || JSON.stringify(this.#grid) === JSON.stringify(this.#best.kept?.grid);
  }

  #playAgain() {
    if (this.#isSafe) this.#clear();
    else this.#askToClear();
  }

  async #askToRestore() {
    await this.#keepIfBest();
    const { grid } = await this.#ask("/score", this.#best.kept.grid); // which refuses a damaged one
    const restore = () => {
      this.#laying.recall();
      this.#lay(grid);
      this.#visit.scrollToTop();
      this.#visit.attempt(() => this.#changed());
    };
    if (this.#isSafe) restore();
    else if (this.#mayOpenSheet) confirm(t.restoreTitle, t.restoreAnyway, restore);
  }

  async #askName() {
    if (!(await this.#check()) || !this.#mayOpenSheet) return;
    if (!this.#isRanked) return this.#showResult({ ...this.#scored, sentence: t.notRanked });
    const grid = this.#grid;
    let isAnswered = false;
    const name = make("input", { id: "screen-name", value: load("screen-name", ""), required: true, autocomplete: "nickname" });
    const refusal = make("p", { class: "alarm", role: "alert", hidden: true });
    const send = button(t.handIn, null, { type: "submit", class: "primary" });
    // It may be sent again while an answer is lost or late. Only the first to come back counts.
    const onsubmit = async (event) => {
      event.preventDefault();
      try {
        const result = await this.#ask("/hand-in", grid, { name: name.value });
        if (isAnswered) return;
        isAnswered = true;
        save("screen-name", name.value);
        sheet.close();
        if (this.#visit.isShown) this.#showResult(result);
      } catch (error) {
        Object.assign(refusal, { textContent: error.message, hidden: false });
      }
    };
    const sheet = openSheet(t.handIn, make("form", { class: "stack", onsubmit }, make("label", {}, t.screenName, name), refusal, send));
    name.focus();
  }

  #showResult(result) {
    const playAgain = () => {
      sheet.close();
      this.#clear();
    };
    const best = make("h3", {}, t.yourBest(this.#best.kept?.score ?? result.score));
    const sheet = openSheet(
      t.youScored(result.score),
      make("p", {}, result.sentence),
      againstChallenge(this.#visit.choices.challenge, result.score),
      streakLine("free-grid"),
      wordTable(result),
      this.#standings.brief,
      make("div", { class: "field" }, best, button(t.playAgain, playAgain, { class: "primary" })),
      this.#best.challenge(),
    );
    this.#visit.attempt(() => this.#standings.refresh());
  }
}
