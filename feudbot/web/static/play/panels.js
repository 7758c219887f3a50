// What is said around the board. Each function takes the game's JSON and gives elements.

import { button, make } from "../shared/dom.js";
import { capitalised, languageName } from "../shared/language.js";
import { Rack } from "../shared/rack.js";
import { scoreText } from "../shared/scores.js";
import { play as t } from "../shared/labels.js";

const WHOLE = { maximumFractionDigits: 0, roundingMode: "halfEven" }; // as in the lesson's sentence

export const called = ({ name, role }) => name || t.roles[role];

/** In a sentence, a level makes a poor name. */
const named = (player) => (player.computer ? t.computer : called(player));

export function scoreboard(game, onBag) {
  const [first, second] = game.players.map((player, seat) =>
    make(
      "div",
      { class: "seat", "aria-current": String(seat === game.to_move) },
      make("span", {}, called(player)),
      make("b", {}, scoreText(player.score)),
    ),
  );
  const language = make("span", { id: "game-language" }, capitalised(languageName(game.position.language)));
  return [first, button([make("b", {}, game.in_bag), t.inBag, language], onBag, { id: "bag" }), second];
}

/** The newest turn first. A misspelt word is shown only with the rack that it came from. */
export function history(game, isCovered) {
  const leftovers = game.players
    .map(({ leftovers: points }, player) => ({ player, kind: "leftovers", points }))
    .filter((line) => line.points);
  const row = ({ player, kind, move, misspelt = [], points }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, named(game.players[player])),
      make("td", {}, move ? move.words.join(", ") : [t.lines[kind], ...(game.players[player].rack && !isCovered ? misspelt : [])].join(" ")),
      make("td", { class: "number" }, scoreText(points)),
    );
  const rows = [...game.turns, ...leftovers].reverse().map(row);
  const caption = make("caption", {}, game.name);
  const none = make("tr", {}, make("td", { class: "faint" }, t.noTurns));
  return make("table", {}, caption, make("tbody", {}, rows.length ? rows : none));
}

export function lessonCard(lesson, onShow) {
  const canShow = lesson.verdict !== "best" && lesson.best.kind === "play";
  return card("lesson", [make("b", {}, `${t.teacher}: `), lesson.sentence, lesson.why.map(reason)], canShow && button(t.showBest, onShow));
}

/** On a phone the lesson lies below the fold. */
export function lessonCue({ verdict, cost }) {
  const show = ({ target }) => target.closest("#game").querySelector(".lesson").scrollIntoView({ block: "center" });
  const mark = verdict !== "better" ? "✓" : cost ? `−${cost.toLocaleString("en", WHOLE)}` : "!";
  return button([make("small", {}, t.teacher), `${mark} ↓`], show, { id: "lesson-cue" });
}

export const hintLine = ({ sentence }) => make("span", {}, make("b", {}, `${t.hint}: `), sentence);

export function hintCard(hint, { onMore, onLay }) {
  const { kind, move, why } = hint;
  return card(
    "hint",
    [hintLine(hint), why.map(reason)],
    onMore && kind !== "pass" && button(kind === "play" ? t.hintMore : t.hintTiles, onMore),
    move?.kind === "play" && button(t.hintLay, onLay),
  );
}

export function strikeCard(words, onStrike) {
  return card("strike", t.strikeWhy, ...words.map((word) => button(t.strike(word), () => onStrike(word))));
}

export function vocabularyCard(lines) {
  return card("vocabulary", lines.join(" "));
}

export function rackCard(player, points) {
  const label = t.rackOf(named(player));
  const rack = new Rack(make("div"), { label });
  rack.show({ rack: player.rack, points });
  return make("div", { class: "card" }, make("p", { class: "faint" }, label), rack.element);
}

export function resultSentence({ result: [result, why] }) {
  return make("span", {}, make("b", {}, result), ` ${why}`);
}

const reason = (line) => make("span", { class: "reason faint" }, line);

function card(kind, text, ...buttons) {
  const row = buttons.some(Boolean) && make("div", { class: "row" }, buttons);
  return make("div", { class: `card note ${kind}` }, make("p", {}, text), row);
}
