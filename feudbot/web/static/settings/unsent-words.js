// Bans and other changes to the player's words, on their way to the service.

import { post } from "../shared/files.js";
import { Outbox } from "../shared/outbox.js";

/** @typedef {{language: string, action: "ban" | "allow" | "undo", words: string[]}} WordChange */

/** @type {Outbox<WordChange>} */
const outbox = new Outbox("advice.unsent-words");
let sending = Promise.resolve();

/** @param {...WordChange} changes They are made in this order, by the next `sendWords`. */
export function enqueueWords(...changes) {
  for (const change of changes) if (change.words.length) outbox.add(change);
}

/** Call it before any question whose answer depends on the words. */
export function sendWords() {
  const send = () =>
    outbox.send(outbox.all(), ({ language, action, words }) =>
      post(`/api/words/${language}/${action}`, { words }),
    );
  sending = sending.then(send, send);
  return sending;
}
