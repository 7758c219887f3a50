// Free Grid: arranging the tiles, checking the words, and handing in.

import { api, attempt } from "../shared/api.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { languageName } from "../shared/language.js";
import { Laying } from "../shared/laying.js";
import { confirm, openSheet } from "../shared/sheet.js";
import { load, save } from "../shared/storage.js";
import { BLANK } from "../shared/tiles.js";
import { emptyGrid, faceOf, ROUTE, wordTable } from "./grids.js";
import { challenge, longDate, say, strip } from "./parts.js";
import { Progress } from "./progress.js";
import { Standings } from "./standings.js";
import { puzzles as t } from "../shared/labels.js";

export class FreeGrid {
  #deal;
  #letters;
  #progress;
  #laying;
  #standings;
  #words = make("div", { id: "words", class: "card" });
  #changes = 0;

  constructor(day, letters, today) {
    this.#deal = day;
    this.#letters = letters;
    this.#progress = new Progress(["free-grid", day.date, day.language], () => attempt(() => this.open()));
    this.#standings = new Standings(day, today);
    this.#laying = new Laying(byId("board"), byId("rack"), {
      onChange: () => attempt(() => this.#changed()),
      onSubmit: () => attempt(() => this.#check()),
      onEscape: () => this.#askToClear(),
    });
    fill(
      byId("actions"),
      button(t.clear, () => this.#askToClear()),
      this.#laying.buttons.shuffle,
      button(t.check, () => attempt(() => this.#check())),
      button(t.handIn, () => attempt(() => this.#askName()), { class: "primary" }),
    );
    fill(byId("strip"), make("div", { id: "tally", class: "strip" }), this.#laying.buttons.zoom);
    fill(byId("side"), this.#words, this.#standings.element);
  }

  async open() {
    const [{ tiles }, scored] = await Promise.all([
      api(ROUTE, { query: this.#deal }),
      this.#progress.resume((grid) => this.#ask("/score", grid)),
    ]);
    const laying = this.#laying;
    laying.deal({ board: emptyGrid(scored.size), rack: this.#sorted(tiles).map(faceOf), letters: this.#letters, star: false, forgets: true });
    for (const [row, column, ...tile] of scored.grid) {
      const { letter, points, blank } = faceOf(tile);
      const isIt = ({ tile }) => tile.points === points && (blank ? tile.blank : tile.letter === letter);
      laying.hand.put(laying.hand.pieces.find(isIt), [row, column], letter);
    }
    laying.decorate();
    this.#changes++;
    this.#show(scored);
    say(scored.grid.length ? "" : t.anywhere);
    attempt(() => this.#standings.refresh());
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
    return api(ROUTE + route, { body: { ...this.#deal, grid, ...more } });
  }

  async #changed() {
    const mine = ++this.#changes;
    this.#progress.keep(this.#grid);
    this.#laying.decorate();
    say("");
    const scored = await this.#ask("/score");
    if (mine === this.#changes) this.#show(scored);
  }

  #show(scored, state = t.unchecked) {
    const left = this.#laying.hand.pieces.length - scored.grid.length;
    fill(byId("tally"), strip(scored.score, state, left ? t.tilesLeft(left) : t.allLaid, state === t.checked));
    fill(this.#words, scored.words.length ? wordTable(scored) : make("p", { class: "faint" }, t.noWords));
  }

  /** Whether the grid is clean, and still the one that was checked. */
  async #check() {
    const mine = this.#changes;
    const [{ faults }, scored] = await Promise.all([this.#ask("/check"), this.#ask("/score")]);
    if (mine !== this.#changes) return false;
    this.#laying.decorate({ marks: { bad: faults.flatMap((fault) => fault.squares) } });
    this.#show(scored, faults.length ? t.faulty : t.checked);
    say(faults.map((fault) => fault.message).join(" ") || t.clean, faults.length ? "wrong" : "good");
    return !faults.length;
  }

  #askToClear() {
    if (this.#grid.length) confirm(t.clearTitle, t.clearAll, () => this.#laying.recall());
  }

  async #askName() {
    if (!(await this.#check())) return;
    const name = make("input", { value: load("screen-name", ""), required: true, autocomplete: "nickname" });
    const refusal = make("p", { class: "alarm", role: "alert", hidden: true });
    const send = button(t.handIn, null, { type: "submit", class: "primary" });
    const onsubmit = async (event) => {
      event.preventDefault();
      send.disabled = true;
      try {
        const result = await this.#ask("/hand-in", this.#grid, { name: name.value });
        save("screen-name", name.value);
        sheet.close();
        this.#showResult(result);
      } catch (error) {
        Object.assign(refusal, { textContent: error.message, hidden: false });
        send.disabled = false;
      }
    };
    const sheet = openSheet(t.handIn, make("form", { class: "stack", onsubmit }, make("label", {}, t.screenName, name), refusal, send));
    name.focus();
  }

  #showResult(result) {
    const { date, language } = this.#deal;
    openSheet(
      t.youScored(result.score),
      make("p", {}, result.sentence, " ", t.playAgain),
      wordTable(result),
      challenge(t.freeGridChallenge(result.score, result.grid.length, longDate(date), languageName(language))),
    );
    attempt(() => this.#standings.refresh());
  }
}
