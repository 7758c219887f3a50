// Opening a card. Nothing else changes which card is open, so none is swapped under the player.

import { written } from "../advice/moves.js";
import { Refusal } from "../shared/api.js";
import { askAboutMove } from "./asking.js";
import { isOneGame, isPreparing, keptCard, state, update } from "./state.js";

/** @typedef {import("./state.js").OpenCard} OpenCard */

/** Open the next card, or the one that was open before a reload, if a card is wanted. */
export function deal() {
  if (!state.today || !state.isAsking || (state.open && state.awaited !== "next")) return;
  const { due, done } = state.today;
  const kept = keptCard();
  const stillDue = due.find(({ id }) => id === kept?.card.id);
  // A game's words wait for its positions, since they would give the answers away.
  const wordsWait = isOneGame() && isPreparing();
  const card = stillDue ?? due.find(({ kind }) => kind === "mistake" || !wordsWait);
  const isAsItWas = kept?.answer ? !stillDue : JSON.stringify(kept?.card) === JSON.stringify(card);
  const open = kept && isAsItWas ? kept : card ? untouched(card) : null;
  if (open && !open.answer) open.number = done + 1;
  const hadCard = Boolean(state.open);
  update({ open, awaited: null, objection: null, score: null });
  if (open && !open.answer) preview();
  if (!open && !hadCard) return;
  scrollTo(0, 0);
  document.getElementById("card-title")?.focus();
}

/** @type {(card: import("./types.js").Card) => OpenCard} */
const untouched = (card) => ({
  card,
  number: 1,
  laid: [],
  filled: card.pattern?.filter((tile) => !tile).map(() => null) ?? [],
  order: [...(card.rack ?? []).keys()],
  answer: null,
  role: "best",
  banned: [],
});

/** Have the laid tiles scored. With none, it still makes the service ready for the answer. */
export async function preview() {
  if (!state.open) return;
  const { card, laid } = state.open;
  try {
    const { score } = await askAboutMove("preview", card.id, written(laid) ?? null);
    if (state.open?.laid === laid) update({ score });
  } catch (error) {
    // Half a word is often no move yet. The answer will say what is wrong, if anything still is.
    if (!(error instanceof Refusal)) throw error;
  }
}
