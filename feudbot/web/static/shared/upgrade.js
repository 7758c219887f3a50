// Earlier releases kept positions and puzzles in the browser. They are handed to the store, and then removed.

import { api } from "./api.js";
import { post } from "./files.js";
import { isLasting, owner } from "./owner.js";
import { amend, everything, isFromLater, load, remove, removeIfStill, save } from "./storage.js";

const OLD = /^(puzzle\.(three-plays|par|hints|free-grid|best)\.|advice\.(positions|undo)$)/;
const LAID = "play-laid"; // the tiles laid in the one game that all browsers shared
const OPTIONS = "advice.options";
const MOST_GAMES = 60; // twice what Wordfeud lets a player have going

/**
 * Call it before anything that reads this browser's games or puzzles.
 * @returns {Promise<string[]>} A warning for each entry that could not be read.
 */
export async function takeInOldEntries() {
  remove("advice.view"); // what was on show, which each tab now keeps for itself
  /** @type {[string, string][]} */
  const entries = Object.entries(everything());
  const old = entries.filter(
    ([name]) => (OLD.test(name) && !isFromLater(name)) || (name === LAID && load(LAID)),
  );
  if (!old.length) return [];
  const [kept, id] = [Object.fromEntries(old), owner()];
  keepLanguages(Object.keys(kept));
  const body = new Blob([JSON.stringify({ kept })], { type: "application/json" });
  const { taken, warnings } = await post("/api/backup/take-in", body, { owner: id });
  // With no lasting id, or a store that lasts only as long as the page, these are the only copy.
  if (!isLasting(id) || document.documentElement.dataset.store === "forbidden") return warnings;
  for (const name of taken) removeIfStill(name, kept[name]);
  const addLaid = (/** @type {unknown[] | null} */ drafts) => [drafts ?? [], load(LAID)].flat();
  if (LAID in kept && amend("play.laid", addLaid)) removeIfStill(LAID, kept[LAID]);
  return warnings;
}

/**
 * "Hints first" hid the answer in every game, so the games that are going on become coached.
 * A restored backup may bring the setting back.
 */
export async function takeInHintsFirst() {
  const { hints, coached } = load(OPTIONS) ?? {};
  if (hints !== true || coached !== undefined) return;
  const whose = { owner: owner() };
  const request = { query: { ...whose, limit: MOST_GAMES } };
  const { games } = await api("/api/games/rows", request);
  for (const { id: game, turn } of games) {
    const change = { body: { ...whose, game, coached: true }, query: {} };
    if (turn !== "over") await api("/api/games/set", change);
  }
  amend(OPTIONS, (/** @type {any} */ { hints: _, ...rest }) => ({ coached: true, ...rest }));
}

/**
 * They may be from before the browser kept each page's language. The newest counts.
 * @param {string[]} names
 */
function keepLanguages(names) {
  const latest = /** @type {any} */ (load("advice.positions"))?.[0]?.position?.language;
  if (latest && !load("game-language.advice")) save("game-language.advice", latest);
  /** @param {string} puzzle */
  const newest = (puzzle) => names.filter((name) => name.startsWith(`puzzle.${puzzle}.`)).at(-1);
  const name = [load("puzzle"), "three-plays", "free-grid"].map(newest).find(Boolean);
  if (name && !load("game-language.puzzles")) save("game-language.puzzles", name.split(".")[3]);
}
