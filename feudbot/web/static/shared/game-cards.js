// The question that comes with deleting a game: whether its training cards go too.

import { api, Refusal } from "./api.js";
import { make } from "./dom.js";
import { common } from "./labels.js";
import { owner } from "./owner.js";

/**
 * A tick for the question's sheet, or null for a game with no cards. They stay unless it is ticked.
 * @param {{game: string} | {practice: string}} which
 * @returns {Promise<{element: HTMLElement, box: HTMLInputElement} | null>}
 */
export async function cardsChoice(which) {
  const query = { owner: owner(), ...which };
  const { count } = await api("/api/train/cards", { query }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { count: 0 }; // the deletion itself will say what is wrong
  });
  if (!count) return null;
  const box = make("input", { id: "with-cards", type: "checkbox" });
  const tick = make("label", { class: "field" }, common.deleteCards(count), box);
  const element = make("div", {}, tick, make("p", { class: "faint" }, common.cardsStay));
  return { element, box };
}
