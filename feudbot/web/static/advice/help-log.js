// Telling the game what help the player has had, since their progress counts only their own moves.
// Each note is kept until it is answered, so a reload or a lost connection loses none.

import { askGames } from "../games/filed.js";
import { Refusal } from "../shared/api.js";
import { Outbox } from "../shared/outbox.js";
import { typed } from "./moves.js";

/** @typedef {import("./types.js").Move} Move */

/** @type {Outbox<{route: string, body: object}>} */
const outbox = new Outbox("advice.help");
let sending = Promise.resolve();

/** @type {(id: string, move: Move) => Promise<void>} The review never calls that move a mistake. */
export const tellAdvised = (id, move) => tell("/advised", { id, move: typed(move) });

/** @type {(id: string, move: Move) => Promise<void>} */
export const tellTried = (id, move) => tell("/tried", { id, move: typed(move) });

/** @param {string} id */
export const tellHinted = (id) => tell("/hinted", { id });

/** They go in order, since a try counts only before any help. The advice stands if this fails. */
export function sendHelp() {
  const send = () =>
    outbox.send(outbox.all(), ({ route, body }) => askGames(route, { body })).catch(unlessRefused);
  sending = sending.then(send, send);
  return sending;
}

/** @type {(route: string, body: object) => Promise<void>} */
function tell(route, body) {
  const text = JSON.stringify([route, body]);
  const waits = outbox.all().some((each) => JSON.stringify([each.route, each.body]) === text);
  if (!waits) outbox.add({ route, body });
  return sendHelp();
}

/** @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}
