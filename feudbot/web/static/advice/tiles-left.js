// The sheet of the tiles that are in the bag or on the opponent's rack.

import { make } from "../shared/dom.js";
import { advice as t } from "../shared/labels.js";
import { tilesOf } from "../shared/rules.js";
import { openSheet } from "../shared/sheet.js";
import { BLANK } from "../shared/tiles.js";
import { unseenItems } from "../shared/unseen.js";
import { current, state } from "./state.js";

export function openTilesLeft() {
  const { unseen, in_bag: inBag, position } = current();
  const isVowel = (/** @type {string} */ tile) => tilesOf(position).vowels.includes(tile);
  const letters = unseen.filter((tile) => tile !== BLANK);
  const groups = {
    vowels: letters.filter(isVowel),
    consonants: letters.filter((tile) => !isVowel(tile)),
    blanks: unseen.filter((tile) => tile === BLANK),
  };
  const group = (/** @type {[string, string[]]} */ [kind, tiles]) => [
    make("h3", { "data-kind": kind }, t.left[kind](tiles.length)),
    kind !== "blanks" && tiles.length > 0 && make("ul", { class: "tally" }, unseenItems(tiles)),
  ];
  const guess = state.advice?.holdings_note;
  const sheet = openSheet(
    t.tilesLeft,
    make("p", { class: "faint" }, inBag ? t.whereLeft(inBag, unseen.length - inBag) : t.allTheirs),
    make("div", {}, Object.entries(groups).map(group)),
    guess && make("p", { id: "holdings" }, guess.message),
  );
  sheet.id = "unseen";
}
