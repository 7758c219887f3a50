// The question that comes with deleting a game: whether its training cards go too.

import { api, Refusal } from "./api.js";
import { make } from "./dom.js";
import { common } from "./labels.js";
import { owner } from "./owner.js";

/**
 * A tick for the question's sheet, or null if the coach has nothing from the game to delete.
 * @param {{game: string} | {practice: string}} which
 * @returns {Promise<{element: HTMLElement, box: HTMLInputElement} | null>}
 */
export async function cardsChoice(which) {
  const query = { owner: owner(), ...which };
  const { count, in_progress: counts } = await api("/api/train/cards", { query }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { count: 0 }; // the deletion itself will say what is wrong
  });
  if (!(count || counts)) return null;
  const box = make("input", { id: "with-cards", type: "checkbox" });
  const label = count ? common.deleteCards(count) : common.deleteProgress;
  const note = count > 0 && make("p", { class: "faint" }, common.cardsStay);
  return { element: make("div", {}, make("label", { class: "field" }, label, box), note), box };
}
