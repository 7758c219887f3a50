// There are no accounts: each browser draws a secret id, which owns its games and puzzles.

import { isStored, load, save } from "./storage.js";

const NAME = "play.owner";

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {string} */
export function owner() {
  if (!/^[0-9a-f]{16}$/.test(load(NAME))) save(NAME, randomId());
  else if (!isStored(NAME)) save(NAME, load(NAME)); // there may be room for it by now
  return load(NAME);
}

/**
 * Whether the browser will still have this id after a reload.
 * @param {string} id
 */
export const isLasting = (id) => owner() === id && isStored(NAME);
