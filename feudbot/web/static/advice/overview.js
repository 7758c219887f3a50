// The line above the board: the way back, whom the game is against, the score and the tiles left.

import { gameLabel, leadText } from "../games/label.js";
import { common, advice as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { scorePair } from "../shared/scores.js";
import { GAMES } from "../shell/addresses.js";
import { openPositionSheet } from "./position-sheet.js";
import { openTilesLeft } from "./tiles-left.js";

/** @param {import("./types.js").Entry} entry */
export function overview({ game_name: name, portrait, position, in_bag: inBag }) {
  const { scores } = position;
  const standing = scores
    ? [h("b", {}, scorePair(scores)), " ", h("small", {}, leadText(scores))]
    : h("u", {}, t.noScores);
  const about = [
    (name || portrait) && gameLabel({ name, portrait }),
    " ",
    h("span", { class: "standing" }, standing),
  ];
  const bag = [t.tilesLeft, " ", h("small", {}, inBag ? t.inBag(inBag) : t.bagEmpty)];
  return h(
    "div",
    { id: "title" },
    h("a", { href: GAMES, class: "back", "aria-label": t.backTo(common.games) }, "‹"),
    action(about, openPositionSheet, { id: "overview", title: t.thisPosition }),
    action(bag, openTilesLeft, { id: "tiles-left" }),
  );
}
