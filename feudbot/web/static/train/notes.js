// How today's training stands, for the first screen and for the end of the cards.

import { mendButton } from "../shared/api.js";
import { common, train as t } from "../shared/labels.js";
import { action, h, spinner } from "../shared/render.js";
import { refresh } from "./loading.js";
import { isPreparing, state } from "./state.js";

export function summary() {
  const { today } = state;
  if (!today) return spinner(t.opening);
  if (today.left || !today.waiting) return h("p", {}, today.summary.message);
  return isPreparing() ? spinner(today.summary.message) : h("p", {}, t.noMore);
}

export function refusalNote() {
  if (!state.refusal || state.refusal.code === "unstarted") return null; // the app says why above
  const { code, message, answer } = state.refusal;
  const { cause } = /** @type {any} */ (answer);
  const isGone = code === "gone" || ["no_filed_game", "field_refused"].includes(cause);
  const way = mendButton(cause) || action(common.tryAgain, refresh);
  const props = { id: "refused", class: "alarm", role: "alert" };
  return h("div", props, h("p", {}, isGone ? t.gameGone : message), !isGone && way);
}
