// What stands in the advice view while it has no position. No earlier move may be seen here.

import { intake, sendPictures } from "../games/intake.js";
import { common, advice as t } from "../shared/labels.js";
import { action, h, spinner } from "../shared/render.js";
import { GAMES, positionAddress } from "../shell/addresses.js";
import { lastPositionId, state } from "./state.js";
import { think } from "./thinking.js";

export function waiting() {
  return h("section", { id: "waiting", class: "stack" }, state.id ? opening() : reading());
}

const toGames = () => h("a", { href: GAMES, class: "button" }, common.games);

/** @param {string} sentence */
const alert = (sentence) => h("p", { id: "refused", class: "alarm", role: "alert" }, sentence);

function opening() {
  if (state.isGone) return [alert(t.gone), toGames()];
  if (state.thinking) return spinner(t.opening);
  return [action(common.tryAgain, () => think(), { id: "try-again" }), toGames()];
}

function reading() {
  const { awaited, stalled, refusal } = intake;
  if (awaited && !stalled) return [h("div", { class: "empty-board" }), spinner(t.reading)];
  const last = lastPositionId();
  const way = { id: "last-position", class: "button", "data-replace": true };
  return [
    (stalled ?? refusal) && alert(stalled ?? refusal ?? ""),
    stalled && action(common.tryAgain, sendPictures, { id: "try-again" }),
    last && h("a", { href: positionAddress(last), ...way }, t.lastPosition),
    toGames(),
  ];
}
