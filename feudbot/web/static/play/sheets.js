// The dialogs of the practice page.

import { api } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { button, make } from "../shared/dom.js";
import { capitalised, decimal } from "../shared/language.js";
import { Rack } from "../shared/rack.js";
import { owner } from "../shared/owner.js";
import { confirm, openSheet } from "../shared/sheet.js";
import { common, play as t } from "../shared/labels.js";
import { describeMove, squareName } from "../shared/tiles.js";
import { unseenItems } from "../shared/unseen.js";
import { get } from "./asking.js";
import { called } from "./panels.js";

export function chooseSwap(tiles, points, warning, onSwap) {
  const chosen = new Set();
  const draw = () => {
    rack.show({ rack: tiles, points, marks: { chosen: [...chosen], new: [...chosen] } });
    yes.disabled = !chosen.size;
  };
  const onTap = (slot) => {
    if (!chosen.delete(slot)) chosen.add(slot);
    draw();
  };
  const rack = new Rack(make("div"), { onTap });
  const swap = () => onSwap([...chosen].map((slot) => tiles[slot]));
  const yes = confirm(t.swapTitle, t.swap, swap, rack.element, warning);
  draw();
}

export function showUnseen({ unseen }) {
  const tally = make("ul", { class: "tally" }, unseenItems(unseen));
  openSheet(t.unseen(unseen.length), make("p", { class: "faint" }, t.unseenWhere), tally);
}

export async function showSquare(presence, game, row, column) {
  const square = await presence.attempt(() => get("/square", { game: game.id, at: squareName(row, column) }));
  if (!square || !presence.isShown) return;
  const meaning = ({ word, text, url }) =>
    make(
      "div",
      {},
      make("h3", {}, word),
      text && make("p", {}, text),
      url && make("a", { href: url, target: "_blank", rel: "noreferrer" }, `${t.lookUp}: ${new URL(url).host}`),
    );
  openSheet(
    `${square.at}: ${common.bonusNames[square.bonus] ?? t.plain}`,
    square.tiles.length > 1 && make("p", { class: "faint" }, t.covers(square.tiles.join(", "))),
    square.words.map(meaning),
  );
}

export function showLesson({ position, best }, points) {
  const [board, rack] = [new Board(make("div")), new Rack(make("div"))];
  board.show({ ...position, points, laid: best.placements });
  rack.show({ rack: position.rack, points });
  openSheet(capitalised(describeMove(best)), board.element, rack.element);
}

export async function showStatistics(presence) {
  const address = "/api/play/statistics";
  const reset = button(t.reset, () => {
    dialog.close();
    confirm(t.resetSure, t.reset, () => presence.attempt(() => api(address, { method: "DELETE", query: { owner: owner() } }).then(() => showStatistics(presence))));
  });
  // A damaged result must still leave the way to reset it.
  const { players, problems = [], message } = await get("/statistics").catch((error) => ({ message: error.message }));
  if (!presence.isShown) return;
  const content = players?.length ? recordTable(players) : make("p", {}, message ?? t.noGames);
  const warnings = problems.map((problem) => make("p", { class: "warning" }, problem));
  const dialog = openSheet(t.statistics, warnings, content, (players?.length > 0 || problems.length > 0) && reset);
}

function recordTable(players) {
  const row = (tag, cells) =>
    make("tr", {}, cells.map((cell, at) => make(tag, { class: at > 0 && "number" }, cell)));
  const record = (player) => {
    const best = player.best_word ? `${player.best_word} ${player.best_score}` : "–";
    return row("td", [called(player), player.games, player.wins, decimal(player.mean_score, { digits: 0 }), best]);
  };
  return make("table", { id: "records" }, row("th", t.columns), players.map(record));
}
