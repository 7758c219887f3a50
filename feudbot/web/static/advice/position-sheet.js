// The sheet about the open position: its language, scores and passes, and its game.

import { gameChoice, gameFields } from "../games/sheet.js";
import { gameLanguages } from "../settings/context.js";
import { make } from "../shared/dom.js";
import { choice, section } from "../shared/fields.js";
import { advice as t } from "../shared/labels.js";
import { rules } from "../shared/rules.js";
import { openSheet } from "../shared/sheet.js";
import { changeLanguage, setPasses, setScores } from "./corrections.js";
import { current } from "./state.js";
import { think } from "./thinking.js";

const HIGHEST_SCORE = 9999;

export function openPositionSheet() {
  const entry = current();
  const { position, game } = entry;
  const setLanguage = (/** @type {string} */ language) => {
    sheet.close(); // so that a refusal can be seen
    changeLanguage(language);
  };
  const onChange = () => think();
  const moved = () => {
    sheet.close(); // its other half is about the game that the position has left
    think();
  };
  const sheet = openSheet(
    t.thisPosition,
    make(
      "section",
      { class: "stack" },
      choice(t.language, gameLanguages(), position.language, setLanguage),
      scoreFields(position.scores ?? entry.one_score),
      passChoice(entry),
      game && gameChoice(entry.id, game, moved),
    ),
    game && section(t.theGame, gameFields(game, { onChange })),
  );
}

/** @param {import("./types.js").Entry} entry */
function passChoice({ position, most_passes: most }) {
  const length = position.rules?.pass_limit ?? rules.pass_limit;
  /** @type {[number | null, string | number][]} */
  const counts = Array.from({ length }, (_, count) => [count, count]);
  const counted = most <= (position.passes ?? 0) ? (position.passes ?? 0) : null;
  if (counted === null) counts.unshift([null, t.notKnown]);
  return choice(t.passes, counts, counted, (count) => count !== null && setPasses(count));
}

/** @param {(number | null)[] | null | undefined} scores */
function scoreFields(scores) {
  const range = { type: "number", min: -HIGHEST_SCORE, max: HIGHEST_SCORE };
  /** @type {HTMLInputElement[]} */
  const inputs = [t.myScore, t.theirScore].map((label, at) =>
    make("input", { ...range, "aria-label": label, value: scores?.[at] }),
  );
  const given = () => inputs.map((input) => (input.value === "" ? null : input.valueAsNumber));
  const lacksOne = () => given().filter((score) => score === null).length === 1;
  const reminder = make("p", { class: "faint", role: "status", hidden: !lacksOne() }, t.oneScore);
  const oninput = () => {
    reminder.hidden = !lacksOne();
  };
  const onchange = () => inputs.every((input) => input.reportValidity()) && setScores(given());
  const pair = make("div", { class: "scores", oninput, onchange }, inputs);
  return [make("div", { class: "field" }, t.scores, pair), reminder];
}
